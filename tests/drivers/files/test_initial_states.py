"""Where an initial state has no data, and states from streams and from other models' grids."""

from pathlib import Path

import numpy as np
import pytest
import xarray as xr
from published import (
    ABSOLUTE,
    CALM,
    CONSERVATIVE,
    GLOBE,
    TILES,
    box,
    in_scratch,  # noqa: F401
    maps,
    plain_case,
    record,
    refusal,
    start,
    write,
)
from test_reading import clean

TWO_SEAS = {"depth": np.arange(250.0, 3000, 500), "lat": np.arange(30.5, 40), "lon": np.arange(0.5, 20)}
POLES_ON_LAND = "lat > 35 && lat < 72 && (abs(lon - 70) < 30 || abs(lon - 250) < 30) ? 0 : -4000"
TRIPOLAR = {"grid.kind": "tripolar", "grid.bottom_height": POLES_ON_LAND}


def two_seas(east_ends: float) -> str:
    def field(west: float, east: float) -> np.ndarray:
        depth, _, lon = np.meshgrid(*TWO_SEAS.values(), indexing="ij")
        is_missing = (abs(lon - 10) < 2) | ((lon > 10) & (depth > east_ends))
        return np.where(is_missing, np.nan, np.where(lon < 10, west, east))

    return write(maps(TWO_SEAS, t=(field(3, 13), CONSERVATIVE), s=(field(34.9, 38.4), ABSOLUTE)), "atlas.nc")


@pytest.mark.parametrize("size", ["20x10x6", "47x23x9"])
@pytest.mark.parametrize("ridge", [10, -1500])
def test_a_gap_is_filled_from_connected_water_and_then_from_above(size: str, ridge: float) -> None:
    settings = box(0, 20, 30, 40) | {"grid.depth": 3000, "grid.bottom_height": f"abs(lon - 10) < 1 ? {ridge} : -3000"}
    state = start("baroclinic", "--input", two_seas(2000), "--size", size, settings=settings)
    east = state.sel(lon_c=slice(12, None))
    np.testing.assert_array_equal(east["T"], 13)
    np.testing.assert_array_equal(east["S"], 38.4)
    np.testing.assert_array_equal(state["T"].sel(lon_c=slice(None, 8)), 3)
    assert "km away through water, and 1" in state.summary
    tiled = start("baroclinic", "--input", "atlas.nc", "--size", size, settings=settings | TILES)
    xr.testing.assert_equal(tiled["T"], state["T"])


def test_a_sea_without_data_takes_that_of_its_strait_or_is_refused() -> None:
    arguments = ("baroclinic", "--input", two_seas(0))
    strait = {"grid.bottom_height": "abs(lon - 10) < 2 && lat > 31 ? 10 : -3000"}
    np.testing.assert_array_equal(start(*arguments, settings=strait)["T"].sel(lon_c=slice(12, None)), 3)
    alone = box(11, 20, 30, 40) | {"grid.size": "18x20x3", "grid.bottom_height": -3000, "grid.depth": 3000}
    assert "has no value in this grid's waters" in refusal(*arguments, settings=alone)


def test_the_mediterranean_is_not_in_the_four_degree_file(public_data: Path) -> None:
    inputs = ("--input", public_data / "etopo20.cdf", "--input", public_data / "global_4deg.nc")
    message = refusal("global", *inputs, "--size", "42x16x5", settings=box(-6, 36, 30, 46))
    assert "has no value in this grid's waters" in message


def test_a_shallow_atlas_is_not_continued_to_the_floor_unasked() -> None:
    arguments = (plain_case("24x12x8"), "--input")
    atlas = maps({"depth": [0, 500, 1500], **GLOBE}, t=(lambda depth, **_: 20 - depth / 100, CONSERVATIVE))
    assert "fields.T.initial.extend_down = true" in refusal(
        *arguments, write(atlas, "atlas.nc"), settings={"grid.depth": 4000}
    )
    allowed = start(*arguments, "atlas.nc", settings={"grid.depth": 4000, "fields.T.initial.extend_down": "true"})
    np.testing.assert_array_equal(allowed["T"][0], 5)
    assert "continued below 2000 m, through 50% of the water" in allowed.summary
    flat = start(*arguments, write(atlas.isel(depth=0, drop=True), "flat.nc"))
    np.testing.assert_array_equal(flat["T"], 20)


def test_missing_values_give_the_land() -> None:
    state = start("baroclinic", "--input", two_seas(2000))
    np.testing.assert_array_equal(state["bottom_height"][0], [-3000] * 8 + [0] * 4 + [-2000] * 8)
    assert "the land is where fields.T.initial has no values" in state.summary


@pytest.mark.parametrize("grid", [{}, TRIPOLAR], ids=["latitude-longitude", "tripolar"])
def test_a_saved_states_land_is_not_data(grid: dict) -> None:
    shelf = {"grid.bottom_height": f"abs(lat + 30) < 15 ? (lon < 180 ? 0 : -1000) : ({POLES_ON_LAND})"}
    start(plain_case("24x16x4"), settings=CALM | grid | shelf)
    Path("start.nc").rename("saved.nc")
    deeper = start(plain_case("24x16x4"), "--input", "saved.nc", settings={"grid.bottom_height": POLES_ON_LAND})
    np.testing.assert_array_equal(deeper["S"].where(deeper["bottom_height"] < 0, 35), 35)


@pytest.mark.parametrize("grid", [{}, TRIPOLAR], ids=["latitude-longitude", "tripolar"])
def test_a_stream_gives_the_record_of_the_start_date_or_its_last(grid: dict) -> None:
    case = plain_case("24x16x3")
    moving = {"fields.T.initial": "15 + 10 * cosd(lat) + z / 1000", "grid.bottom_height": POLES_ON_LAND}
    stream = record("u,v,T,S,eta", case, "--steps", 3, "--dt", 600, settings=CALM | moving | grid)
    for settings, index in (({}, 3), ({"time.start": "2000-01-01 00:10"}, 1), ({"time.start": "1958-01-01"}, 3)):
        state = start(case, "--input", "recorded/record.nc", settings=settings)
        for name in ("u", "v", "T", "S", "eta"):
            np.testing.assert_allclose(state[name], stream[name][index].fillna(0), atol=1e-12, err_msg=name)
    assert abs(state["u"]).max() > 1e-5


def test_a_surface_stream_is_no_initial_state() -> None:
    record("T,S", plain_case(), "--steps", 0, settings=CALM | {"streams.record.depth": 0, "grid.size": "12x6x10"})
    assert "of the water lies below" in refusal(plain_case("12x6x10"), "--input", "recorded/record.nc")


def test_a_later_file_replaces_the_state_of_a_case() -> None:
    axes = {"depth": [50, 300, 1500], **GLOBE}
    glorys = write(maps(axes, thetao=(7, CONSERVATIVE), so=(36, ABSOLUTE)), "glorys.nc")
    state = start("global", "--input", write(clean(), "ocean.nc"), "--input", glorys)
    assert set(np.unique(state["T"])) - {0} == {7}
    assert set(np.unique(state["S"])) - {0} == {36}


def smooth(lon: np.ndarray, lat: np.ndarray) -> np.ndarray:
    return 15 + 10 * np.cos(np.radians(lat)) * np.sin(np.radians(lon))


def test_our_tripolar_output_is_regridded_with_its_flow() -> None:
    # A turn about an axis through the equator, which crosses the North Pole and the fold.
    fine = {"depth": [1000, 3000], "lat": np.arange(-90.0, 91), "lon": np.arange(0.0, 360)}
    flow = {"units": "m s-1"}
    atlas = maps(
        fine,
        t=(lambda lon, lat, **_: smooth(lon, lat), CONSERVATIVE),
        s=(35, ABSOLUTE),
        u=(
            lambda lon, lat, **_: np.sin(np.radians(lat)) * np.cos(np.radians(lon)),
            flow | {"standard_name": "eastward_sea_water_velocity"},
        ),
        v=(lambda lon, **_: -np.sin(np.radians(lon)), flow | {"standard_name": "northward_sea_water_velocity"}),
    )
    write(atlas, "atlas.nc")
    record(
        "u,v,T,S", plain_case("120x60x2"), "--input", "atlas.nc", "--steps", 0, "--save", "saved.nc", settings=TRIPOLAR
    )
    other = box(0, 360, -70, 86) | {"grid.bottom_height": "abs(lat - 54) < 24 ? 0 : -4000", "grid.basins": 2}
    for file in ("recorded/record.nc", "saved.nc"):
        state = start(plain_case(), "--size", "50x39x2", "--input", file, settings=other)
        right = start(plain_case(), "--size", "50x39x2", "--input", "atlas.nc", settings=other)
        for name in ("T", "u", "v"):
            assert abs(state[name] - right[name]).max() < 0.02, (file, name)
        assert abs(right["u"].sel(lat_c=slice(80, None))).max() > 0.9


def turned_mesh(x: str, y: str) -> tuple[xr.Dataset, np.ndarray, np.ndarray]:
    """A mesh whose lines are turned by 30 degrees from the parallels."""
    i, j = np.meshgrid(np.arange(-24.0, 25), np.arange(-24.0, 25))
    lon, lat = (i * np.sqrt(3) - j) / 4, (i + j * np.sqrt(3)) / 4
    dimensions = ("z", y, x)
    data = xr.Dataset(
        {
            "thetao": (dimensions, [smooth(lon, lat)] * 2, CONSERVATIVE),
            "uo": (dimensions, np.ones((2, 49, 49)), {"units": "m/s", "standard_name": "sea_water_x_velocity"}),
        },
        {"z": ("z", [1000.0, 3000], {"units": "m"})},
    )
    return data, lon, lat


def check_turned_mesh(state: xr.Dataset) -> None:
    np.testing.assert_allclose(state["T"][0], smooth(*np.meshgrid(state["lon_c"], state["lat_c"])), atol=1e-3)
    np.testing.assert_allclose(state["u"][:, :, 1:-1], np.sqrt(3) / 2, atol=5e-3)
    np.testing.assert_allclose(state["v"][:, 1:-1], 1 / 2, atol=5e-3)


def test_nemos_grid_is_regridded() -> None:
    data, lon, lat = turned_mesh("x", "y")
    lon[:4, :4] = lat[:4, :4] = -1  # a tile of land that was left out
    data = data.assign_coords(
        nav_lon=(("y", "x"), lon, {"units": "degrees_east"}), nav_lat=(("y", "x"), lat, {"units": "degrees_north"})
    )
    arguments = (plain_case("14x10x2"), "--input", write(data, "nemo.nc"))
    check_turned_mesh(start(*arguments, settings=box(-6, 6, -5, 5)))
    assert "of the grid" in refusal(*arguments, settings=box(0, 60, -5, 5))


def test_mom6s_grid_is_regridded_from_its_static_file() -> None:
    data, lon, lat = turned_mesh("xh", "yh")
    data = data.assign_coords(
        xh=("xh", np.arange(49.0), {"units": "degrees_east", "long_name": "h point nominal longitude"}),
        yh=("yh", np.arange(40.0, 89), {"units": "degrees_north", "long_name": "h point nominal latitude"}),
    )
    static = xr.Dataset(
        {
            "geolon": (("yh", "xh"), lon, {"units": "degrees_east"}),
            "geolat": (("yh", "xh"), lat, {"units": "degrees_north"}),
        }
    )
    arguments = (plain_case("14x10x2"), "--input", write(data, "mom6.nc"))
    assert "grid_file" in refusal(*arguments, settings=box(-6, 6, -5, 5))
    files = {f"fields.{name}.initial.grid_file": write(static, "static.nc") for name in ("T", "u")}
    check_turned_mesh(start(*arguments, settings=box(-6, 6, -5, 5) | files))
    check_turned_mesh(start(*arguments, "--input", "static.nc", settings=box(-6, 6, -5, 5)))


def test_a_global_mesh_may_repeat_its_columns_and_its_fold() -> None:
    own = start(plain_case("90x46x1"), settings=CALM | TRIPOLAR)

    def as_orca(values: xr.DataArray) -> np.ndarray:
        return np.pad(np.vstack([values, values[-2, ::-1]]), ((0, 0), (1, 1)), "wrap").astype("f4")

    lon, lat = (as_orca(own["lon_cc"]) + 180) % 360 - 180, as_orca(own["lat_cc"])
    positions = {"nav_lon": (("y", "x"), lon, {"units": "degrees_east"}), "nav_lat": (("y", "x"), lat)}
    orca = xr.Dataset({"t": (("y", "x"), smooth(lon, lat), CONSERVATIVE)}, positions)
    state = start(plain_case("200x100x1"), "--input", write(orca, "orca.nc"), settings=box(0, 360, -78, 89.5))
    assert abs(state["T"][0] - smooth(*np.meshgrid(state["lon_c"], state["lat_c"]))).max() < 0.02
