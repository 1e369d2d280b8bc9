"""Streams hold what their names say, and open in users' tools."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import xarray as xr
from conftest import ROOT, SMALL_OCEAN, load, run
from PIL import Image

RADIUS, DENSITY = 6.371e6, 1020
EVERYTHING = (
    "u, v, w, T, S, eta, u_east, v_north, vorticity, mixed_layer_depth, barotropic_streamfunction, "
    "overturning_streamfunction, volume, heat, salt, kinetic_energy"
)
TRIPOLAR = {"grid.kind": "tripolar", "grid.bottom_height": "lat > 30 && abs(sind(lon - 70)) < 0.8 ? 0 : -4000"}


def write(folder: Path, more: dict[str, object]) -> Path:
    settings = {"streams.all.fields": EVERYTHING, "streams.all.every_steps": 1, "streams.all.precision": "f64"}
    settings |= {"streams.mean.sgrid": "false", "run.join_tiles": "false"}
    options = ("--steps", 8, "--partition", "2x2", "--output", folder, "--save", folder / "state.nc")
    run(SMALL_OCEAN, *options, settings=settings | more)
    return folder


@pytest.fixture(scope="module")
def output(tmp_path_factory: pytest.TempPathFactory) -> Path:
    section = {"streams.section.fields": "T", "streams.section.latitude": -30, "streams.section.every_steps": 8}
    return write(tmp_path_factory.mktemp("regular"), section | {"buoyancy.equation_of_state": "linear"})


@pytest.fixture(scope="module")
def tripolar(tmp_path_factory: pytest.TempPathFactory) -> Path:
    wind = {"surface.stress_x": 1, "coriolis.f": 0, "fields.T.initial": 10, "fields.S.initial": 35, "time.step": 1}
    return write(tmp_path_factory.mktemp("tripolar"), TRIPOLAR | wind | {"grid.size": "48x40x3"})


@pytest.fixture
def last(output: Path) -> xr.Dataset:
    return load(output / "all.nc").isel(time=-1)


def test_snapshots_are_the_state_with_land_masked(output: Path, last: xr.Dataset) -> None:
    state = load(output / "state.nc")
    for name in ("u", "v", "w", "T", "eta"):
        np.testing.assert_array_equal(last[name].fillna(0), state[name])
    np.testing.assert_array_equal(last["T"].isnull(), state["z_c"] <= state["bottom_height"])


def test_times_decode(output: Path) -> None:
    mean = xr.load_dataset(output / "mean.nc")
    assert mean["time"][1] == np.datetime64("2000-01-01T02:00")
    assert list(mean["time_bounds"][1]) == [np.datetime64("2000-01-01T01:20"), np.datetime64("2000-01-01T02:40")]


def test_means_are_those_of_the_steps(output: Path) -> None:
    mean, steps = load(output / "mean.nc").isel(time=1), load(output / "all.nc").isel(time=slice(4, 9))
    names = [name for name, field in mean.items() if field.attrs.get("cell_methods") == "time: mean"]
    assert len(names) == 7
    for name in names:
        round_off = 1e-13 * abs(mean[name]).max().item()
        np.testing.assert_allclose(mean[name], steps[name].integrate("time") / 4800, rtol=0, atol=round_off)


@pytest.mark.parametrize("step", ["1h", "5h", "1d"])
def test_the_mean_of_an_age_is_that_of_its_interval(tmp_path: Path, step: str) -> None:
    age = {"initial.state": "rest", "tracers.passive": "age", "fields.age.forcing": "1 / 86400"}
    stream = {"free_surface.substeps": "auto", "streams.m": "{fields='age', mean=true}"}
    run("simple", "--size", "6x6x1", "--dt", step, "--duration", "1d", "--output", tmp_path, settings=age | stream)
    np.testing.assert_allclose(load(tmp_path / "m.nc")["age"], 0.5, rtol=1e-6)


def test_regions_and_sections_are_cut_from_the_whole(output: Path) -> None:
    whole, region = load(output / "all.nc"), load(output / "region.nc")
    assert list(region["lon_c"]) == [-75, -45, -15, 15, 45]
    assert list(region["time"] / 1200) == [0, 2, 3, 5, 6, 8]
    cut = whole["S"].sel(time=region["time"], lon_c=region["lon_c"].values % 360)[:, -1:]
    np.testing.assert_array_equal(region["S"], cut.astype("f4"))
    np.testing.assert_array_equal(load(output / "section.nc")["T"][-1], whole["T"][-1].sel(lat_c=[-24]).astype("f4"))


def test_monthly_records_follow_the_calendar(tmp_path: Path) -> None:
    settings = {"streams.m.fields": "volume", "streams.m.every": "month", "time.start": "2004-02-28 23:00"}
    run(SMALL_OCEAN, "--duration", "2d", "--output", tmp_path, settings=settings)
    assert list(xr.load_dataset(tmp_path / "m.nc")["time"][1:]) == [np.datetime64("2004-03-01")]


def test_totals_are_volume_integrals(last: xr.Dataset) -> None:
    volumes = (np.diff(last["z_f"])[:, None, None] * last["area_cc"].values) * last["T"].notnull().values
    u2, v2 = last["u"].fillna(0).values ** 2, last["v"].fillna(0).values ** 2
    energy = (u2 + np.roll(u2, -1, 2) + v2[:, 1:] + v2[:, :-1]) / 4
    assert last["volume"] == pytest.approx(volumes.sum() + (last["eta"] * last["area_cc"]).sum().item(), rel=1e-14)
    assert last["heat"] == pytest.approx(DENSITY * 3991.86795711963 * (volumes * last["T"]).sum().item(), rel=1e-14)
    assert last["salt"] == pytest.approx(DENSITY / 1000 * (volumes * last["S"]).sum().item(), rel=1e-14)
    assert last["kinetic_energy"] == pytest.approx(DENSITY * (volumes * energy).sum(), rel=1e-13)


def assert_matches_in_water(found: xr.DataArray, expected: np.ndarray) -> None:
    assert found.count() > found.size / 5
    np.testing.assert_allclose(found.fillna(0), found.notnull() * expected, rtol=0, atol=1e-12 * np.abs(expected).max())


def test_vorticity_and_streamfunctions_follow_from_the_velocity(last: xr.Dataset) -> None:
    u, v = last["u"].fillna(0).values, last["v"].fillna(0).values
    dy, dz = RADIUS * np.radians(16), np.diff(last["z_f"])[:, None, None]
    dx_c, dx_f = (RADIUS * np.radians(30) * np.cos(np.radians(last[y].values))[:, None] for y in ("lat_c", "lat_f"))
    corner_area = RADIUS**2 * np.radians(30) * np.diff(np.sin(np.radians(last["lat_c"].values)))[:, None]
    circulation = dy * (v - np.roll(v, 1, 2))[:, 1:-1] - np.diff(dx_c * u, axis=1)
    assert_matches_in_water(last["vorticity"][:, 1:-1], circulation / corner_area)
    assert_matches_in_water(last["barotropic_streamfunction"][1:], -np.cumsum((u * dy * dz).sum(0), 0))
    assert_matches_in_water(last["overturning_streamfunction"][1:], -np.cumsum((v * dx_f * dz).sum(2), 0))


def test_mixed_layer_ends_at_the_density_threshold(last: xr.Dataset) -> None:
    column = last.isel(lon_c=0, lat_c=3, z_c=slice(None, None, -1))
    density = DENSITY * (7.8e-4 * column["S"] - 1.67e-4 * column["T"])
    assert column["mixed_layer_depth"] == pytest.approx(np.interp(0.03, density - density[0], -column["z_c"]), rel=1e-9)


def test_an_eastward_wind_drives_an_eastward_current_on_the_tripolar_grid(tripolar: Path) -> None:
    top = load(tripolar / "all.nc").isel(time=-1, z_c=-1)
    inner = top["vorticity"].notnull().values
    offshore = inner[:-1] & inner[1:] & np.roll(inner[:-1] & inner[1:], -1, 1) & (top["lat_cc"].values < 78)
    expected = 8 / DENSITY / (4000 / 3)
    assert np.nanmax(np.abs(top["v"])) > expected / 3
    np.testing.assert_allclose(top["u_east"].values[offshore], expected, rtol=0.03)
    np.testing.assert_allclose(top["v_north"].values[offshore], 0, atol=0.03 * expected)


def test_a_cf_checker_objects_to_nothing_but_the_role_that_sgrid_needs(output: Path, tripolar: Path) -> None:
    def findings(*paths: Path) -> list[str]:
        words = ["compliance-checker", "--test", "cf:1.8", *paths]
        report = subprocess.run(words, capture_output=True, text=True, check=False).stdout
        assert report.count("Compliance Checker Report") == len(paths)
        return [line for line in report.splitlines() if line.startswith("* ")]

    assert findings(output / "mean.nc", output / "series.nc", tripolar / "mean.nc") == []
    assert [line.split()[1] for line in findings(output / "all.nc", tripolar / "all.nc")] == ["grid_topology"] * 2


PICTURES = ["map T --depth 1500", "section overturning_streamfunction", "section T --longitude -20", "series"]


def plot(arguments: str, stream: Path, picture: Path) -> subprocess.CompletedProcess[str]:
    kind, *rest = arguments.split()
    words = [sys.executable, ROOT / "scripts" / "plot", kind, stream, *rest, "-o", picture, "--dpi", "30"]
    return subprocess.run(words, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("arguments", PICTURES)
def test_plot_draws(output: Path, tmp_path: Path, arguments: str) -> None:
    outcome = plot(arguments, output / "all.nc", tmp_path / "picture.png")
    assert outcome.returncode == 0, outcome.stderr
    assert (tmp_path / "picture.png").read_bytes().startswith(b"\x89PNG")


def test_plot_animates_a_tripolar_map_and_keeps_an_old_picture(tripolar: Path, tmp_path: Path) -> None:
    assert plot("animation speed", tripolar / "all.nc", tmp_path / "film.gif").returncode == 0
    assert Image.open(tmp_path / "film.gif").n_frames == 9
    assert "--overwrite" in plot("animation speed", tripolar / "all.nc", tmp_path / "film.gif").stderr
