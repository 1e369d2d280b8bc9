"""What a file's names, units and attributes mean, and what the settings' formulas do."""

from pathlib import Path

import gsw
import netCDF4
import numpy as np
import pytest
import xarray as xr
from published import (
    ABSOLUTE,
    CALM,
    CONSERVATIVE,
    GLOBE,
    box,
    in_scratch,  # noqa: F401
    maps,
    plain_case,
    record,
    refusal,
    source,
    start,
    write,
)
from test_reading import clean


@pytest.mark.parametrize(("west", "east"), [(-80, 0), (0, 80), (-1, 40), (100, 180), (170, 250)])
def test_a_sector_reads_the_same_in_any_convention(west: int, east: int) -> None:
    axes = {"lat": np.arange(20.0, 61, 10), "lon": np.arange(west, east + 1.0)}
    data = maps(axes, sst=(lambda lat, lon: 10 + 5 * np.sin(np.radians(12 * lon)), {"units": "degC"}))
    states = []
    for first in (west, 0, -180):
        turned = data.assign_coords(lon=data["lon"].copy(data=(axes["lon"] - first) % 360 + first)).sortby("lon")
        settings = CALM | box(west, east, 20, 60) | {"fields.T.initial": source(turned, "sst")}
        states.append(start(plain_case("40x8x1"), settings=settings)["T"])
    np.testing.assert_allclose(states[0][0, 0], np.interp(states[0]["lon_c"], axes["lon"], data["sst"][0]), atol=1e-12)
    np.testing.assert_array_equal(states[1:], [states[0]] * 2)


PACKINGS = {
    "valid_range": ("f4", 10, -999, {"valid_range": np.array([-5, 45], "f4")}),
    "valid_max": ("f4", 10, 9999, {"valid_max": np.float32(45)}),
    "packed range": ("i2", 1000, 9000, {"scale_factor": 0.01, "valid_range": np.array([-500, 4500], "i2")}),
    "unpacked range": ("i2", 1000, 9000, {"scale_factor": 0.01, "valid_range": np.array([-5, 45], "f4")}),
    "default short": ("i2", 1000, -32767, {"scale_factor": 0.01}),
    "default int": ("i4", 1000, -2147483647, {"scale_factor": 0.01}),
    "text": ("i2", 1000, -999, {"scale_factor": "0.01", "missing_value": "-999"}),
    "unsigned": ("i1", -56, -1, {"scale_factor": 0.05, "_Unsigned": "true", "missing_value": np.int8(-1)}),
}


@pytest.mark.parametrize("packing", PACKINGS)
def test_odd_attributes_in_a_group(packing: str) -> None:
    kind, value, gap, attributes = PACKINGS[packing]
    write(maps(GLOBE), "sea.nc")
    with netCDF4.Dataset("sea.nc", "a") as file:
        variable = file.createGroup("ocean").createVariable("t", kind, ("lat", "lon"))
        variable.set_auto_maskandscale(False)
        variable[:] = np.where(np.arange(72).reshape(6, 12) == 27, gap, value).astype(kind)
        variable.setncatts(attributes | {"units": "degC"})
    for name in ("t", "ocean/t", "/ocean/t"):
        state = start(plain_case(), settings=CALM | {"fields.T.initial": f"{{file = 'sea.nc', variable = '{name}'}}"})
        np.testing.assert_allclose(state["T"], 10, atol=1e-12)


@pytest.mark.parametrize("encoding", [{"dtype": "f4"}, {"dtype": "f8", "shuffle": False}, {"dtype": "i2"}])
@pytest.mark.parametrize("chunk", [(1, 90, 180), (1, 64, 150), (2, 90, 180)])
def test_compression_changes_no_bit(encoding: dict, chunk: tuple[int, ...]) -> None:
    axes = {"depth": [500, 3500], "lat": np.arange(-89.0, 90, 2), "lon": np.arange(1.0, 360, 2)}
    data = maps(axes, t=(np.random.default_rng(1).integers(0, 30, (2, 90, 180)), CONSERVATIVE))
    settings = CALM | {"fields.T.initial": source(data, "t")}
    expected = start(plain_case("50x30x2"), settings=settings)["T"]
    data.to_netcdf("t.nc", encoding={"t": encoding | {"zlib": True, "chunksizes": chunk, "_FillValue": -99}})
    np.testing.assert_array_equal(start(plain_case("50x30x2"), settings=settings)["T"], expected)


@pytest.mark.parametrize("by_setting", [False, True])
@pytest.mark.parametrize("kind", ["in_situ", "potential"])
@pytest.mark.parametrize(("lon", "lat", "salinity"), [(180, 30, 34.7), (320, 10, 37.0), (20, 58, 7.0)])
def test_temperature_and_salinity_become_those_of_teos10(
    lon: float, lat: float, salinity: float, kind: str, by_setting: bool
) -> None:
    depth = np.arange(500.0, 6000, 1000) * (0.05 if salinity < 30 else 1)
    temperature = np.array([25, 13, 4, 2, 1.5, -0.5])[:, None, None]
    standard_name = "sea_water_temperature" if kind == "in_situ" else "sea_water_potential_temperature"
    axes = {"depth": depth, "lat": lat + np.arange(-1, 1.1, 0.4), "lon": lon + np.arange(-1, 1.1, 0.4)}
    t = (temperature, CONSERVATIVE if by_setting else {"units": "degC", "standard_name": standard_name})
    s = (salinity, ABSOLUTE if by_setting else {"units": "1", "standard_name": "sea_water_practical_salinity"})
    settings = {"fields.T.initial.kind": kind, "fields.S.initial.kind": "practical"} if by_setting else {}
    state = start("baroclinic", "--input", write(maps(axes, t=t, s=s), "atlas.nc"), settings=settings)
    pressure = gsw.p_from_z(-depth, lat)[:, None, None]
    absolute = gsw.SA_from_SP(salinity, pressure, lon, lat)
    right = (
        gsw.CT_from_t(absolute, temperature, pressure) if kind == "in_situ" else gsw.CT_from_pt(absolute, temperature)
    )
    assert abs(state["S"].values[::-1] - absolute).max() < 0.03
    assert abs(state["T"].values[::-1] - right).max() < 0.01
    assert "to Conservative Temperature" in state.summary
    assert "to Absolute Salinity" in state.summary


@pytest.mark.parametrize(
    "setting",
    [
        {"fields.T.initial": 288},
        {"fields.T.initial": -273},
        {"fields.S.initial": -35},
        {"fields.T.initial": "lon > 100 && lon < 102 && lat > 0 && lat < 2 ? 288 : 15"},
        {"fields.T.restoring": "{velocity = 1e-5, target = 288}"},
    ],
)
def test_impossible_water_is_refused(setting: dict) -> None:
    assert "Check its units" in refusal(plain_case("180x80x1"), settings=CALM | setting)


def test_a_sign_belongs_to_the_variable_that_it_was_written_for() -> None:
    arguments = ("global", "--input", write(clean(), "ocean.nc"), "--steps", 1, "--dt", 600)
    write(maps(GLOBE, net=(100, {"units": "W/M2"})), "mine.nc")
    settings = {"surface.heat_flux.file": "mine.nc", "surface.heat_flux.variable": "net"}
    assert "surface.heat_flux.positive must be set" in refusal(*arguments, settings=settings)
    heat = record("heat_budget", *arguments, settings={"surface.heat_flux.positive": "down"} | settings)
    assert heat["heat_surface_flux"][1] > 0


def test_ecmwfs_turbulent_fluxes_are_downward_totals() -> None:
    attributes = {"units": "J m**-2", "standard_name": "surface_upward_sensible_heat_flux"}
    data = maps({"time": [0, 1, 2], **GLOBE}, "hours since 2020-01-01", sshf=(-50 * 3600, attributes))
    settings = CALM | {"surface.heat_flux": source(data, "sshf")}
    found = record("heat_budget,eta", plain_case(), "--steps", 1, "--dt", 60, settings=settings)
    assert found["heat_surface_flux"][1] / found["area_cc"].sum() / 60 == pytest.approx(-50)
    relabelled = settings | {"surface.heat_flux.units": "W m-2"}
    assert "Check its units" in refusal(plain_case(), "--steps", 1, settings=relabelled)


@pytest.mark.parametrize(
    ("name", "attributes"),
    [
        ("mld", {}),
        ("mlotst", {"standard_name": "ocean_mixed_layer_thickness_defined_by_sigma_t"}),
        ("h", {"long_name": "Mixed Layer Depth"}),
        ("d20", {"long_name": "depth of the 20 degC isotherm"}),
        ("swh", {"long_name": "Significant height of combined wind waves and swell"}),
    ],
)
def test_a_lone_map_of_other_lengths_is_no_bottom(name: str, attributes: dict) -> None:
    file = write(maps(GLOBE, **{name: (-3000, attributes | {"units": "m"})}), "lone.nc")
    assert "holds nothing that this run uses" in refusal(plain_case(), "--input", file)


def test_a_relief_is_found_and_depths_are_not_taken_for_heights() -> None:
    heights = np.where(GLOBE["lon"] < 90, 500.0, -3000.0)
    gebco = {"standard_name": "height_above_mean_sea_level", "long_name": "Elevation relative to sea level"}
    for name, attributes in (("elevation", gebco), ("ROSE", {"long_name": "RELIEF OF THE SURFACE OF THE EARTH"})):
        file = write(maps(GLOBE, **{name: (heights, attributes | {"units": "m"})}), "relief.nc")
        expected = start(plain_case(), "--input", file)["bottom_height"]
        np.testing.assert_array_equal(expected[0], np.minimum(heights, 0))
    for name in ("depth", "Bathymetry", "h"):
        file = write(maps(GLOBE, **{name: (-heights, {"units": "m"})}), "depths.nc")
        assert "grid.bottom_height.positive must be set" in refusal(plain_case(), "--input", file)
        found = start(plain_case(), "--input", file, settings={"grid.bottom_height.positive": "down"})
        xr.testing.assert_equal(found["bottom_height"], expected)
    small_sea = maps(GLOBE, depth=(np.where(GLOBE["lon"] < 90, 3000, -200), {"units": "m"}))
    assert "positive must be set" in refusal(plain_case(), "--input", write(small_sea, "depths.nc"))


def test_formulas_have_constants_and_ranges_of_longitude() -> None:
    Path("case.toml").write_text(
        'grid.size = "36x8x1"\nconstants = { warm = 20, west = -80 }\nfields.S.initial = 35\n'
        'fields.T.initial = "lon_between(lon, west, 0) ? warm : 5"\n'
    )
    state = start("case.toml", settings={"constants.warm": 25})
    np.testing.assert_array_equal(state["T"][0, 0], np.where(state["lon_c"] > 280, 25, 5))
    assert "same everywhere" not in state.summary
    never = start("case.toml", settings={"fields.T.initial": "lon > -80 && lon < 0 ? 20 : 5"})
    assert "fields.T.initial: a formula of position that is the same everywhere" in never.summary
    spot = {"fields.T.initial": "lon > 100 && lon < 102 && lat > 0 && lat < 2 ? 20 : 5", "grid.size": "180x80x1"}
    assert "same everywhere" not in start("case.toml", settings=spot).summary
    assert "already use" in refusal("case.toml", settings={"constants.depth": 3})
    assert "with &&" in refusal("case.toml", settings={"fields.T.initial": "30 < lat < 60 ? 1 : 0"})
    assert "is not a number at" in refusal("case.toml", settings={"grid.bottom_height": "-4000 * sqrt(lat / 80)"})
