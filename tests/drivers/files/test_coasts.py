"""Land, straits and lakes, and the water that crosses the surface and the coast."""

import re
import shutil
from pathlib import Path

import numpy as np
import pytest
import xarray as xr
from conftest import command, launch, run
from published import (
    CALM,
    GLOBE,
    RADIUS,
    TILES,
    box,
    cell_areas,
    in_scratch,  # noqa: F401
    maps,
    plain_case,
    record,
    refusal,
    source,
    start,
    summary,
    write,
)
from scipy import ndimage

HERE = Path(__file__).parent
FINE = {"lat": np.arange(0.125, 24, 0.25), "lon": np.arange(0.125, 24, 0.25)}
SQUARE = CALM | box(0, 24, 0, 24)
REAL_WATER = {"grid.vertical_coordinate": "z_star", "time.stepper": "rk3"}


def relief(heights: object) -> str:
    return write(maps(FINE, elevation=(heights, {"units": "m"})), "relief.nc")


def bodies(state: xr.Dataset) -> np.ndarray:
    return ndimage.label(state["bottom_height"] < state["z_c"][-1])[0]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("crest", [50, -5])
def test_a_thin_isthmus_parts_two_seas_unless_it_has_a_gap(seed: int, crest: float) -> None:
    random = np.random.default_rng(seed)
    slope, middle = random.uniform(-0.6, 0.6), random.uniform(10, 14)
    for gap, count in ((0, 2), (3, 1)):
        file = relief(
            lambda lon, lat, gap=gap: np.where(
                (abs(lon - middle - slope * (lat - 12)) < 0.3) & (abs(lat - 12) >= gap), crest, -3000
            )
        )
        state = start(plain_case("7x6x4"), "--input", file, settings=SQUARE | {"grid.basins": 2})
        assert bodies(state).max() == count
        assert (state["bottom_height"] == 0).sum() <= 12


def test_straits_are_opened_and_closed_and_lost_seas_are_listed() -> None:
    arguments = (plain_case("24x24x8"), "--input", relief(lambda lon, lat: np.where(abs(lon - 16) < 1.2, 50, -3000)))
    alone = start(*arguments, settings=SQUARE)
    assert (alone["bottom_height"].sel(lon_c=slice(16, None)) == 0).all()
    assert re.search(r"1 sea or lake removed.*km2 at 2\dE", alone.summary)

    strait = {"grid.straits.gap": "{from = [13.5, 5.5], to = [18.5, 8.5], depth = 600}"}
    joined = start(*arguments, settings=SQUARE | strait)
    assert bodies(joined).max() == 1
    assert "from 14E 6N to 18E 8N" in joined.summary
    assert joined["bottom_height"].sel(lon_c=15.5).min() == -600
    assert joined["bottom_height"][0, -1] == -3000

    dam = {"grid.straits.dam": "{from = [3, 0.1], to = [5, 23.9], depth = 0}", "grid.basins": 3}
    assert bodies(start(*arguments, settings=SQUARE | dam)).max() == 3
    assert "outside the grid" in refusal(*arguments, settings=SQUARE | strait | {"grid.straits.gap.to": "[40, 8]"})


def test_films_of_water_go_and_a_cut_floor_is_reported() -> None:
    file = relief(lambda lon, lat: np.select([lon < 4, lon < 14], [-4, -3000], -5000))
    settings = SQUARE | {"grid.z_faces": "[0, -2, -100, -4000]"}
    state = start(plain_case("12x12x3"), "--input", file, settings=settings)
    assert state["bottom_height"][0, 0] == 0
    assert "24 columns shallower than 10 m" in state.summary
    assert "50% of the floor is cut off" in state.summary
    kept = start(plain_case("12x12x3"), "--input", file, settings=settings | {"grid.minimum_depth": 0})
    assert kept["bottom_height"][0, 0] == -4


@pytest.mark.parametrize("grid", [{"grid.size": "90x40x15"}, {"grid.size": "120x60x15", "grid.kind": "tripolar"}])
@pytest.mark.parametrize("etopo", ["etopo20.cdf", "etopo60.cdf"])
def test_panama_is_closed_and_the_oceans_are_joined(public_data: Path, grid: dict, etopo: str) -> None:
    inputs = ("--input", public_data / "global_4deg.nc", "--input", public_data / etopo)
    state = start("global", *inputs, settings=grid)
    lon, lat = (state["lon_cc"], state["lat_cc"]) if "lon_cc" in state else (state["lon_c"], state["lat_c"])
    wet = state["bottom_height"] < state["z_c"][-1]

    def are_joined(a: tuple, b: tuple, region: xr.DataArray) -> bool:
        labels = ndimage.label((wet & region).values)[0]
        ends = [labels.flat[np.argmin((0 * wet + abs(lon - x) + abs(lat - y)).values)] for x, y in (a, b)]
        assert all(ends)
        return ends[0] == ends[1]

    assert not are_joined((265, 0), (310, 25), (abs(lon - 285) < 40) & (abs(lat - 10) < 30))
    assert are_joined((270, -58), (320, -55), (abs(lon - 295) < 40) & (lat < -40))  # Drake Passage


def test_a_run_begun_without_isthmuses_keeps_its_bottom() -> None:
    """The checkpoint is that of revision 0091892 after two of these steps, on a bottom with a leak."""
    file = relief(lambda lon, lat: np.where((abs(lon - 13) < 0.3) | (lat < 4), 50, -3000))
    arguments = (plain_case("6x6x2"), "--input", file, "--dt", 600, "--output", "run", "--restart", "latest")
    settings = SQUARE | {"fields.T.initial": "15 + lon / 10"}
    Path("run").mkdir()
    shutil.copy(HERE / "regridded_bottom_1.nc", "run/checkpoint_000000000002.nc")
    assert "as it was when the run began" in summary(*arguments, "--steps", 3, settings=settings)
    relief(-1000)
    summary(*arguments, "--steps", 4, "--save", "later.nc", settings=settings)
    bottom = xr.load_dataset("later.nc")["bottom_height"]
    np.testing.assert_allclose(bottom[1:], np.tile([-3000, -3000, -3000, -2618.75, -3000, -3000], (5, 1)))


@pytest.mark.parametrize(
    "change",
    [{"grid.straits.dam": "{from = [3, 1], to = [5, 23], depth = 0}"}, {"grid.basins": 2}, {"grid.minimum_depth": 50}],
)
def test_a_restart_cannot_change_the_coasts(change: dict) -> None:
    case = (plain_case("6x6x2"), "--dt", 600, "--restart", "latest")
    job = (*case, "--input", relief(-3000), "--output", "run")
    run(*job, "--steps", 1, settings=SQUARE)
    assert "keeps its bottom" in refusal(*job, "--steps", 2, settings=SQUARE | change)
    flat = SQUARE | {"grid.bottom_height": -4000}
    assert "its bottom differs" in refusal(*case, "--output", "run", "--steps", 2, settings=flat)


CONTINENTS = "abs(lon - 70) < 35 || (abs(lon - 260) < 45 && lat > -50) ? 100 : -3000"
GRIDS = {
    "4 degrees": {"grid.size": "90x40x1"},
    "1 degree": {"grid.size": "360x160x1"},
    "tripolar": {"grid.size": "90x46x1", "grid.kind": "tripolar"},
}


def inflow(settings: dict, *arguments: object) -> tuple[float, xr.DataArray]:
    """The rate [m3 s-1] of one step that is too short for waves, and the rise of the surface [m s-1]."""
    shallow = {"grid.depth": 1, "grid.bottom_height": CONTINENTS}
    found = record(
        "eta", plain_case(), "--steps", 1, "--dt", 1, *arguments, settings=CALM | REAL_WATER | shallow | settings
    )
    rise = found["eta"][1].fillna(0)
    if "lon_cc" in found:
        rise[-1, rise.shape[1] // 2 :] = 0  # images across the fold
    return float((rise * found["area_cc"]).sum()), rise


@pytest.mark.parametrize("grid", GRIDS)
def test_all_runoff_arrives_and_is_spread(grid: str) -> None:
    axes = {"lat": np.arange(-89.875, 90, 0.25), "lon": np.arange(0.125, 360, 0.25)}
    rivers = maps(axes, friver=(0, {"units": "Kg/m^2/s"}))
    for lon, lat in ((310.1, 0.4), (12.1, -6.1), (90.6, 22.4), (200, 85), (170, -88), (359.9, 0)):
        place = rivers.sel(lon=lon, lat=lat, method="nearest").coords
        rivers["friver"].loc[place] = 1e8 / cell_areas(rivers).loc[place]
    rivers["friver"].encoding = {"zlib": True}
    total, rise = inflow(GRIDS[grid], "--input", write(rivers, "rivers.nc"))
    assert total == pytest.approx(6e5, rel=1e-9)
    assert (rise > rise.max() / 1000).sum() >= 25
    assert rise.max() < 2.1e-6
    xr.testing.assert_equal(inflow(GRIDS[grid] | TILES, "--input", "rivers.nc")[1], rise)


@pytest.mark.parametrize("axis", ["even, in Float32", "uneven, with bounds"])
def test_a_rivers_cell_has_its_true_area(axis: str) -> None:
    edges = np.arange(601) / 10 if axis.startswith("even") else np.cumsum([0] + [0.5, 1, 1.5] * 20)
    axes = {"lat": (edges[1:] + edges[:-1]) / 2, "lon": np.arange(300.05, 310, 0.1)}
    rivers = maps(axes, friver=(0, {"units": "m s-1"}))
    rivers["friver"][-3, 7] = 1e-4
    if axis.startswith("even"):
        rivers["lon"].encoding = rivers["lat"].encoding = {"dtype": "f4"}
    else:
        rivers["lat"].attrs["bounds"] = "lat_bnds"
        rivers["lat_bnds"] = ("lat", "bnds"), np.stack([edges[:-1], edges[1:]], 1)
    area = RADIUS**2 * np.radians(0.1) * np.diff(np.sin(np.radians(edges)))[-3]
    assert inflow(GRIDS["4 degrees"], "--input", write(rivers, "rivers.nc"))[0] == pytest.approx(1e-4 * area, rel=5e-6)


def test_a_regional_grid_takes_only_its_own_rivers() -> None:
    rivers = maps(
        FINE, flow=(lambda lon, lat: 1000.0 * (lat == 5.125) * np.isin(lon, [2.125, 20.125]), {"units": "m3/s"})
    )
    region = box(0, 12, 0, 12) | {"grid.size": "12x12x1", "grid.bottom_height": "lon < 4 ? 10 : -100"}
    total, rise = inflow(region | {"surface.runoff": source(rivers, "flow")})
    assert total == pytest.approx(1000, rel=1e-9)
    assert rise.sel(lon_c=4.5, lat_c=5.5).item() == pytest.approx(rise.max().item(), rel=1e-3)
    land = RADIUS**2 * np.radians(4) * np.sin(np.radians(12))
    assert inflow(region | {"surface.runoff": "lon < 4 ? 1e-8 : 0"})[0] == pytest.approx(1e-8 * land, rel=1e-9)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"grid.kind": "tripolar"},
        {"time.formula_interval": 25},
        {"time.formula_interval": 1500},
    ],
)
def test_ranks_share_a_formula_of_runoff_without_changing_a_bit(options: dict) -> None:
    rain = maps({"time": [0, 1], **GLOBE}, "days since 2000-01-01", rain=(1e-8, {"units": "m s-1"}))
    settings = (
        CALM
        | options
        | {
            "grid.bottom_height": CONTINENTS,
            "surface.runoff": "noise < 0.1 ? 1e-7 * (1 + t / 600) : 0",
            "surface.calving": "lat < -60 ? 1e-8 * noise : 0",
            "surface.freshwater_flux": source(rain, "rain", "positive = 'down'"),
        }
    )
    case = (plain_case("140x70x1"), "--steps", 8, "--dt", 600)
    shared = launch("mpiexec", "-n", 2, *command(*case, settings=settings))
    assert f"state hash {run(*case, settings=settings)}" in shared.stdout, shared.stderr


@pytest.mark.parametrize("spacing", [0.5, 7.5])
@pytest.mark.parametrize("grid", GRIDS)
def test_a_flux_keeps_its_integral(grid: str, spacing: float) -> None:
    axes = {"lat": np.arange(-90 + spacing / 2, 90, spacing), "lon": np.arange(spacing / 2, 360, spacing)}
    noise = np.random.default_rng(1).random([len(points) for points in axes.values()]) ** 20
    north = 90 if grid == "tripolar" else 75

    def at_sea(lon: np.ndarray, lat: np.ndarray) -> np.ndarray:
        return ((abs(lon - 160) < 30) | (lon > 330) | (lon < 15) | (lat > 82)) & (lat > -60) & (lat < north)

    rain = maps(axes, rain=(lambda lon, lat: 1e-6 * noise * at_sea(lon, lat), {"units": "m s-1"}))
    polar_sea = {"grid.bottom_height": f"lat > 70 ? -3000 : ({CONTINENTS})"}
    total, _ = inflow(GRIDS[grid] | polar_sea | {"surface.freshwater_flux": source(rain, "rain", "positive = 'down'")})
    assert total == pytest.approx(
        float((rain["rain"] * cell_areas(rain)).sum()), rel=1e-4 if grid == "tripolar" else 1e-9
    )


def test_fresh_water_can_be_balanced() -> None:
    settings = {"grid.size": "30x20x1", "surface.freshwater_flux": "1e-7 * (1 + sind(lat))", "surface.runoff": 1e-8}
    unbalanced, _ = inflow(settings)
    balanced, rise = inflow(settings | {"surface.balance_fresh_water": "true"})
    assert abs(balanced) < 1e-9 * unbalanced
    assert rise.max() > 1e-8


@pytest.mark.parametrize(("levels", "total"), [(REAL_WATER, "volume"), ({}, "salt")])
def test_the_balance_counts_the_atmosphere_and_has_the_same_bits_on_any_partition(levels: dict, total: str) -> None:
    air = {"atmosphere.temperature": 10, "atmosphere.dew_point": 0, "atmosphere.longwave": 300}
    settings = CALM | levels | air | {"surface.runoff": 1e-7, "grid.bottom_height": CONTINENTS}
    balanced = settings | {"surface.balance_fresh_water": "true"}
    arguments = (plain_case("30x20x2"), "--steps", 3, "--dt", 600)
    drift, kept = (record("volume,salt", *arguments, settings=each)[total].values for each in (settings, balanced))
    assert abs(kept[-1] - kept[0]) < 1e-6 * abs(drift[-1] - drift[0])
    assert run(*arguments, settings=balanced) == run(*arguments, settings=balanced | TILES)
