"""Files as they are published give the run of a clean one, or an error that names the cause."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest
import xarray as xr
from conftest import attempt, load, run

Change = Callable[[xr.Dataset], xr.Dataset]
OWN_GRID: tuple[str, ...] = ()
OTHER_GRID = ("--size", "26x14x5")


def clean() -> xr.Dataset:
    """All that `global` needs, in values that survive packing."""
    random = np.random.default_rng(1)
    lon, lat, depth = np.arange(10.0, 360, 20), np.arange(-70.0, 71, 20), np.array([50.0, 300, 1500])
    bottom = np.where(random.random((8, 18)) < 0.25, 0.0, -100.0 * random.integers(2, 30, (8, 18)))
    sizes = {"time": 12, "depth": 3, "lat": 8, "lon": 18, "lon_u": 18}

    def field(dims: str, mean: float, step: float, **attrs: str) -> xr.Variable:
        values = mean + step * random.integers(-16, 16, [sizes[name] for name in dims.split()])
        wet = bottom < (-depth[:, None, None] if "depth" in dims else 0)
        return xr.Variable(dims.split(), values if "lon_u" in dims else np.where(wet, values, np.nan), attrs)

    days = {"units": "days since 0001-01-01", "calendar": "360_day"}
    return xr.Dataset(
        {
            "bottom_height": (("lat", "lon"), bottom, {"units": "m"}),
            "temperature": field("depth lat lon", 10, 1 / 8, units="degC"),
            "salinity": field("depth lat lon", 35, 1 / 64, units="1e-3"),
            "sst": field("time lat lon", 10, 1 / 8, units="degC"),
            "sss": field("time lat lon", 35, 1 / 64, units="1e-3"),
            "taux": field("time lat lon_u", 0, 1 / 64, units="N m-2"),
            "tauy": field("time lat lon", 0, 1 / 64, units="N m-2"),
            "qnet": field("time lat lon", 0, 8, units="W m-2"),
            "emp": field("time lat lon", 0, 2.0**-28, units="m s-1"),
        },
        {
            "lon": ("lon", lon, {"units": "degrees_east"}),
            "lon_u": ("lon_u", lon - 10, {"units": "degrees_east"}),
            "lat": ("lat", lat, {"units": "degrees_north"}),
            "depth": ("depth", depth, {"units": "m", "positive": "down"}),
            "time": ("time", np.arange(15.0, 360, 30), days),
        },
    )


def changed(data: xr.Dataset, name: str, values: Callable[[np.ndarray], np.ndarray], **attrs: str) -> xr.Dataset:
    return data.assign({name: (data[name].dims, values(data[name].values), data[name].attrs | attrs)})


def starting_at(west: float) -> Change:
    def change(data: xr.Dataset) -> xr.Dataset:
        for name in ("lon", "lon_u"):
            data = changed(data, name, lambda lon: (lon - west) % 360 + west).sortby(name)
        return data

    return change


def with_repeated_column(data: xr.Dataset) -> xr.Dataset:
    return changed(data.isel(lon=[*range(18), 0]), "lon", lambda lon: np.append(lon[:-1], lon[0] + 360))


def encoded(**encoding: object) -> Change:
    def change(data: xr.Dataset) -> xr.Dataset:
        for name in ("temperature", "salinity", "sst", "qnet"):
            data[name].encoding = encoding
        return data

    return change


def in_time(units: str, values: Callable[[np.ndarray], np.ndarray], calendar: str = "360_day") -> Change:
    return lambda data: changed(data, "time", values, units=units, calendar=calendar)


SAME_BITS: dict[str, Change] = {
    "longitude from -180": starting_at(-180),
    "longitude from 20": starting_at(20),
    "repeated column": with_repeated_column,
    "descending latitude": lambda data: data.isel(lat=slice(None, None, -1)),
    "height, deepest first": lambda data: changed(data, "depth", np.negative, positive="up").sortby("depth"),
    "depth in centimetres": lambda data: changed(data, "depth", lambda z: 100 * z, units="centimeters"),
    "reversed dimensions": lambda data: data.transpose("lon_u", "lon", "lat", "depth", "time"),
    "axes known by units": lambda data: data.rename(lon="A", lat="B", depth="C", time="D", lon_u="E"),
    "a spare dimension": lambda data: data.assign(sst=data["sst"].expand_dims("zlev", 1)),
    "packed shorts": encoded(dtype="int16", scale_factor=1 / 64, add_offset=8.0, _FillValue=-32767),
    "fill value": encoded(dtype="float32", _FillValue=-1e34),
    "missing value": encoded(dtype="float32", _FillValue=None, missing_value=1e20),
    "compressed": encoded(zlib=True, chunksizes=(2, 5, 7)),
    "bottom as a depth": lambda data: changed(data, "bottom_height", np.negative, positive="down"),
    "flux by standard name": lambda data: changed(
        data, "qnet", np.negative, standard_name="surface_downward_heat_flux_in_sea_water"
    ),
    "hours": in_time("hours since 1900-1-1 00:00:0.0", lambda days: 24 * days),
    "months": in_time("months since 0000-01-01", lambda days: days / 30),
    "a year from July": lambda data: changed(data, "time", lambda days: (days - 180) % 360 + 180).sortby("time"),
}

SAME_TO_ROUND_OFF: dict[str, Change] = {
    "kelvin": lambda data: changed(data, "temperature", lambda t: t + 273.15, units="K"),
    "dynes": lambda data: changed(data, "taux", lambda tau: 10 * tau, units="dyne/cm^2"),
    "mass flux": lambda data: changed(data, "emp", lambda emp: 1000 * emp, units="kg m-2 s-1"),
    "no-leap": in_time("days since 2001-01-01", lambda days: days * 365 / 360, "noleap"),
    "Gregorian": in_time("days since 2004-01-01", lambda days: days * 366 / 360, "gregorian"),
}


def run_global(data: xr.Dataset, folder: Path, *options: object, kind: str = "NETCDF4") -> str:
    data.to_netcdf(folder / "input.nc", format=kind)
    options = ("--input", folder / "input.nc", "--steps", 3, "--save", folder / "state.nc", "--overwrite", *options)
    return run("global", *options, settings={"time.calendar": "360_day"})


@pytest.mark.parametrize("grid", [OWN_GRID, OTHER_GRID], ids=["own grid", "regridded"])
def test_conventions_change_no_bit(tmp_path: Path, grid: tuple[str, ...]) -> None:
    expected = run_global(clean(), tmp_path, *grid)
    assert run_global(clean(), tmp_path, *grid, kind="NETCDF3_CLASSIC") == expected
    assert run_global(clean(), tmp_path, *grid, "--partition", "3x1", "--set", "run.join_tiles=false") == expected
    for name, change in SAME_BITS.items():
        assert run_global(change(clean()), tmp_path, *grid) == expected, name


def test_a_map_of_many_blocks_reads_the_same_along_either_axis(tmp_path: Path) -> None:
    fine = clean().reindex(lon=np.arange(0.25, 360, 0.5), lat=np.arange(-78.0, 80, 4), method="nearest")
    transposed = fine.transpose("lon_u", "lon", "lat", "depth", "time")
    assert run_global(transposed, tmp_path, *OTHER_GRID) == run_global(fine, tmp_path, *OTHER_GRID)


@pytest.mark.parametrize("name", SAME_TO_ROUND_OFF)
def test_units_and_calendars_give_the_same_run(tmp_path: Path, name: str) -> None:
    run_global(clean(), tmp_path, *OTHER_GRID)
    expected = load(tmp_path / "state.nc")
    run_global(SAME_TO_ROUND_OFF[name](clean()), tmp_path, *OTHER_GRID)
    xr.testing.assert_allclose(load(tmp_path / "state.nc"), expected, rtol=0, atol=1e-9)


def test_a_file_is_taken_as_it_is_on_its_own_grid(tmp_path: Path) -> None:
    run_global(clean(), tmp_path, "--steps", 0)
    state = load(tmp_path / "state.nc")
    np.testing.assert_array_equal(state["bottom_height"], clean()["bottom_height"])
    np.testing.assert_array_equal(state["T"][::-1], clean()["temperature"].fillna(0))


def test_the_last_of_two_reliefs_wins(tmp_path: Path) -> None:
    for name, height in (("deep", -3000.0), ("shallow", -1000.0)):
        relief = changed(clean(), "bottom_height", lambda bottom, to=height: np.full_like(bottom, to))
        relief[["bottom_height"]].rename(bottom_height=name).to_netcdf(tmp_path / f"{name}.nc")
    run_global(clean(), tmp_path, "--input", tmp_path / "deep.nc", "--input", tmp_path / "shallow.nc")
    np.testing.assert_array_equal(load(tmp_path / "state.nc")["bottom_height"], -1000)


def test_fluxes_have_their_sign_scale_and_time(tmp_path: Path) -> None:
    data = clean()
    settings = {"streams.series.every_steps": 1, "time.start": "2000-03-07"}
    data.to_netcdf(tmp_path / "input.nc")
    run("global", "--input", tmp_path / "input.nc", "--dt", 600, "--steps", 1, "--output", tmp_path, settings=settings)
    series, area = load(tmp_path / "series.nc"), load(tmp_path / "surface.nc")["area_cc"].values
    later = (66 + 300 / 86400 - 45) / 30  # the last stage sees the middle of the step
    upward = {name: np.nansum(area * ((1 - later) * data[name][1] + later * data[name][2])) for name in ("qnet", "emp")}
    assert series["heat_surface_flux"][1] == pytest.approx(-600 * upward["qnet"], rel=1e-9)
    assert series["volume"][1] - series["volume"][0] == pytest.approx(-600 * upward["emp"], rel=1e-6)
    assert series["salt"][1] - series["salt"][0] == pytest.approx(series["salt_restoring"][1].item(), rel=1e-5)


REFUSALS: dict[str, tuple[Change, dict[str, object]]] = {
    "surface.heat_flux.positive must be set": (lambda data: data, {"surface.heat_flux": "{variable = 'qnet'}"}),
    "qnet has records from": (lambda data: data, {"surface.heat_flux.repeat": "false"}),
    "too long to repeat": (in_time("days since 0001-01-01", lambda days: 2 * days), {}),
    "emp is in 'W m-2'": (lambda data: changed(data, "emp", np.positive, units="W m-2"), {}),
    "sst does not give its units": (lambda data: data.assign(sst=data["sst"].drop_attrs(deep=False)), {}),
    "but the grid needs": (lambda data: data.isel(lon=slice(0, 9)), {"grid.size": "26x14x5"}),
    "dimension time that is neither": (lambda data: data.drop_vars("time"), {}),
    "only missing values": (lambda data: changed(data, "sss", lambda values: values * np.nan), {}),
    "not one of CF's": (in_time("days since 0001-01-01", np.positive, "lunar"), {}),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_what_is_ambiguous_is_named_before_the_first_step(tmp_path: Path, cause: str) -> None:
    change, settings = REFUSALS[cause]
    change(clean()).to_netcdf(tmp_path / "input.nc")
    outcome = attempt("global", "--input", tmp_path / "input.nc", settings=settings)
    assert outcome.returncode == 2
    assert cause in outcome.stderr
    assert "ms/step" not in outcome.stdout


def test_the_four_degree_ocean_has_its_published_size_and_keeps_its_budgets(tmp_path: Path, public_data: Path) -> None:
    settings = {"planet.radius": 6370e3, "streams.state.fields": "T"}
    run(
        "global", "--input", public_data / "global_4deg.nc", "--duration", "1d", "--output", tmp_path, settings=settings
    )
    state, series = load(tmp_path / "state.nc").isel(time=0), load(tmp_path / "series.nc")
    assert (state["T"][-1].count(), state["T"].count()) == (2315, 28414)
    assert state["area_cc"].where(state["T"][-1].notnull()).sum() == pytest.approx(3.450614146649764e14, rel=1e-13)
    for name in ("heat", "salt"):
        gained = sum(series[term] for term in series if term.startswith(f"{name}_"))
        np.testing.assert_allclose(series[name] - gained, float(series[name][0]), rtol=1e-14)


@pytest.mark.parametrize("kind", ["latitude_longitude", "tripolar"])
def test_two_published_reliefs_give_the_same_ocean(tmp_path: Path, public_data: Path, kind: str) -> None:
    volumes = []
    for relief in ("etopo60.cdf", "etopo20.cdf"):
        inputs = ("--input", public_data / relief, "--input", public_data / "global_4deg.nc")
        options = ("--size", "120x60x8", "--steps", 2, "--output", tmp_path, "--save", tmp_path / "state.nc")
        run("global", *inputs, *options, "--overwrite", settings={"grid.kind": kind})
        bottom, area = load(tmp_path / "state.nc")["bottom_height"], load(tmp_path / "surface.nc")["area_cc"]
        volumes.append(-(bottom.values * area.values).sum())
    assert volumes[0] == pytest.approx(volumes[1], rel=2e-3)
    assert volumes[0] == pytest.approx(1.335e18, rel=0.03)
