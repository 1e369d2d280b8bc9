"""A run removes or replaces nothing that it will not write again, unless asked, and no stream mixes two runs."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import xarray as xr
from conftest import SMALL_OCEAN, attempt, command, contents, launch, load, run, wait_for_growth

GYRE = ("gyre", "--size", "12x12x3", "--dt", "1h", "--set", "streams.s={fields=['T', 'u'], every_steps=1}")
RELEASED = Path(__file__).with_name("released")


def checkpoint(folder: Path, step: int) -> Path:
    return folder / f"checkpoint_{step:012}.nc"


def assert_refused(folder: Path, cause: str, *arguments: object, status: int = 2) -> None:
    before = contents(folder)
    outcome = attempt(*arguments)
    assert (outcome.returncode, cause in outcome.stderr) == (status, True), outcome.stderr
    assert contents(folder) == before


@pytest.fixture
def done(tmp_path: Path) -> Path:
    """The folder of a run of six steps, with checkpoints at the third and the sixth."""
    run(*GYRE, "--steps", 6, "--output", tmp_path / "done", "--set", "checkpoints.every_steps=3")
    return tmp_path / "done"


def test_a_branch_into_another_runs_folder_is_refused(done: Path, tmp_path: Path) -> None:
    other = tmp_path / "other"
    run(*GYRE, "--steps", 5, "--output", other, "--set", "fields.T.initial=5")
    branch = (*GYRE, "--steps", 9, "--restart", checkpoint(done, 6), "--output", other)
    assert_refused(other, "of another run", *branch)
    checkpoint(other, 5).unlink()
    assert_refused(other, "of another run", *branch)

    run(*branch, "--overwrite")
    assert list(load(other / "s.nc")["time"] / 3600) == [7, 8, 9]


def test_runs_that_differ_only_in_the_values_of_their_forcing_are_told_apart(tmp_path: Path) -> None:
    run(*GYRE, "--steps", 0, "--save", tmp_path / "state.nc")
    state, job = load(tmp_path / "state.nc"), (*GYRE, "--input", tmp_path / "in.nc", "--steps")
    for name, stress in (("a", 1e-4), ("b", 2e-4)):
        state.assign(taux=xr.full_like(state["U"], stress).assign_attrs(units="m2 s-2")).to_netcdf(tmp_path / "in.nc")
        run(*job, 3, "--output", tmp_path / name)
    splice = ("--restart", checkpoint(tmp_path / "a", 3), "--output", tmp_path / "b")
    assert_refused(tmp_path / "b", "of another run", *job, 6, *splice)
    assert "the input was" in attempt(*job, 6, "--restart", "latest", "--output", tmp_path / "a").stdout


def test_two_branches_and_two_copies_are_told_apart(done: Path, tmp_path: Path) -> None:
    shutil.copytree(done, tmp_path / "copy")
    for folder, wind in (("b", 0.1), ("c", 0.2), ("copy", 0.3), ("done", 0.4)):
        options = ("--restart", checkpoint(done, 6), "--output", tmp_path / folder)
        run(*GYRE, "--steps", 8, *options, "--set", f"surface.stress_x={wind}")
    for source, folder in (("b", "c"), ("copy", "done")):
        options = ("--restart", checkpoint(tmp_path / source, 8), "--output", tmp_path / folder)
        assert_refused(tmp_path / folder, "of another run", *GYRE, "--steps", 10, *options)


def test_going_back_to_a_checkpoint_that_was_put_aside_keeps_the_earlier_records(done: Path, tmp_path: Path) -> None:
    whole = load(done / "s.nc")
    back = (*GYRE, "--steps", 4, "--restart", shutil.move(checkpoint(done, 3), tmp_path / "aside.nc"), "--output", done)
    assert_refused(done, "--overwrite", *back)
    run(*back, "--overwrite")
    xr.testing.assert_identical(load(done / "s.nc"), whole.isel(time=slice(5)))


@pytest.mark.parametrize(
    ("setting", "cause", "status"),
    [
        ("fields.T.initial=sqrt(z)", "T", 2),
        ("streams.s.fields=vorticty", "vorticity", 2),
        ("fields.T.forcing=1e200 * 1e200 * (1 + t)", "T", None),
        ("fields.u.forcing=1", "impossible", 1),
    ],
)
def test_overwrite_touches_nothing_until_the_first_step_is_certain(
    done: Path, setting: str, cause: str, status: int | None
) -> None:
    before = contents(done)
    outcome = attempt(*GYRE, "--steps", 6, "--output", done, "--overwrite", "--set", setting)
    assert outcome.returncode in ((status,) if status else (1, 2))
    assert cause in outcome.stderr
    assert contents(done) == before


def test_an_input_is_never_a_destination(done: Path, tmp_path: Path) -> None:
    state, link = done / "state.nc", tmp_path / "link.nc"
    run(*GYRE, "--steps", 1, "--save", state)
    link.symlink_to(state)
    case = done / "case.toml"
    case.write_text('base = "gyre"')
    named = ("--set", f"fields.T.initial={{file='{state}', variable='T'}}")
    for options in (
        (*GYRE, "--input", state, "--output", done, "--set", "streams.state.fields=T"),
        (*GYRE, *named, "--output", done, "--set", "streams.state.fields=T"),
        (*GYRE, "--input", link, "--save", state),
        (*GYRE, "--input", state, "--report", link),
        (*GYRE, "--restart", checkpoint(done, 6), "--save", checkpoint(done, 6)),
        (case, "--save", case),
    ):
        assert_refused(done, "the run reads this file", *options, "--steps", 7, "--overwrite")


def test_no_two_destinations_share_a_name(tmp_path: Path) -> None:
    new = tmp_path / "new"
    for options in (
        ("--output", new, "--save", new / "s.nc"),
        ("--output", new, "--report", new / ".." / "new" / "s.nc"),
        ("--output", new, "--save", checkpoint(new, 1)),
        ("--save", tmp_path / "a", "--report", tmp_path / "a"),
    ):
        assert_refused(tmp_path, "name the same file", *GYRE, "--steps", 1, *options)
    run(*GYRE, "--steps", 1, "--output", new, "--save", new / "final.nc")
    assert sorted(contents(new)) == [checkpoint(new, 1).name, "final.nc", "s.nc"]


def test_two_runs_at_once_cannot_share_a_save(tmp_path: Path) -> None:
    save = ("--save", tmp_path / "state.nc", "--overwrite")
    with subprocess.Popen(command(*GYRE, "--steps", 10**9, *save), stdout=subprocess.PIPE) as first:
        wait_for_growth(tmp_path / ".state.nc.lock", first, -1)
        assert first.stdout is not None
        first.stdout.readline()
        second = attempt(*GYRE, "--steps", 1, *save)
        first.kill()
    assert (second.returncode, "another run" in second.stderr) == (2, True)
    run(*GYRE, "--steps", 1, *save)
    assert list(contents(tmp_path)) == ["state.nc"]


def test_an_impossible_flow_fails_and_the_last_sound_checkpoint_stays(tmp_path: Path) -> None:
    # The current gains 3.6 m/s at each step, without crossing a cell in one.
    case = ("simple", "--size", "12x8x2", "--dt", "1h", "--steps", 40, "--output", tmp_path)
    settings = {"initial.state": "rest", "coriolis.f": 0, "fields.u.forcing": "1e-3 * cosd(lat)"}
    outcome = attempt(*case, settings=settings | {"checkpoints.every_steps": 1, "free_surface.substeps": "auto"})
    assert (outcome.returncode, "impossible" in outcome.stderr) == (1, True), outcome.stderr
    speeds = [abs(load(path)["u"]).max().item() for path in sorted(tmp_path.glob("checkpoint_*.nc"))]
    assert len(speeds) == 3
    assert 5 < speeds[0] < 10 < speeds[1] < speeds[2] < 100


def test_an_unstable_step_fails_before_it_ruins_a_checkpoint(tmp_path: Path) -> None:
    case = ("gyre", "--size", "30x30x8", "--dt", "1h", "--duration", "40d", "--output", tmp_path)
    assert attempt(*case, settings={"checkpoints.every": "6h"}).returncode == 1
    speeds = [abs(load(path)["u"]).max().item() for path in tmp_path.glob("checkpoint_*.nc")]
    assert min(speeds) < 10
    assert max(speeds) < 100


def test_a_restart_prints_and_records_what_differs(done: Path) -> None:
    resume = (*GYRE, "--output", done, "--restart", "latest")
    assert "changed" not in attempt(*resume, "--steps", 7, "--partition", "2x2").stdout
    changed = attempt(*resume, "--steps", 8, "--set", "boundaries.linear_drag=0.00123")
    forgotten = attempt(*resume, "--steps", 9)
    assert "and is 0.00123" in changed.stdout
    assert "boundaries.linear_drag was 0.00123" in forgotten.stdout

    history = load(done / "s.nc").attrs["history"].splitlines()
    assert [line.partition(" was ")[0] for line in history[1:]] == [
        "25200 s, step 7: boundaries.linear_drag",
        "28800 s, step 8: boundaries.linear_drag",
    ]
    assert load(checkpoint(done, 9)).attrs["changes"].splitlines() == history[1:]


def test_a_long_history_moves_no_value(done: Path) -> None:
    before = load(done / "s.nc")
    run(*GYRE, "--output", done, "--restart", "latest", "--steps", 7, "--set", "description=" + "long " * 2000)
    after = load(done / "s.nc")
    xr.testing.assert_equal(after.isel(time=slice(7)), before)
    assert after.sizes["time"] == 8
    assert after.attrs["history"].count("long") == 2000


def test_a_tracer_or_precision_is_dropped_only_in_a_branch(tmp_path: Path) -> None:
    folder, dye = tmp_path / "a", ("--set", "tracers.passive=dye")
    run(*GYRE, *dye, "--steps", 2, "--output", folder)
    for name, options in (("the tracer dye", ()), ("Float64", (*dye, "--precision", "f32"))):
        assert_refused(folder, name, *GYRE, *options, "--steps", 4, "--output", folder, "--restart", "latest")
        run(*GYRE, *options, "--steps", 4, "--output", tmp_path / name, "--restart", checkpoint(folder, 2))


def daily_wind(path: Path, since: str, stresses: list[float]) -> tuple[str, ...]:
    """Returns the options that use it. A day's record is all missing if its stress is NaN."""
    lon, lat = np.arange(0.0, 360, 10), np.arange(-85.0, 90, 10)
    values = np.array(stresses)[:, None, None] * np.ones((lat.size, lon.size))
    days = {"units": f"days since {since}", "calendar": "noleap"}
    xr.Dataset(
        {"wind": (("time", "lat", "lon"), values, {"units": "N m-2", "standard_name": "surface_downward_x_stress"})},
        {
            "time": ("time", np.arange(len(stresses), dtype=float), days),
            "lat": ("lat", lat, {"units": "degrees_north"}),
            "lon": ("lon", lon, {"units": "degrees_east"}),
        },
    ).to_netcdf(path)
    return ("--set", f"surface.stress_x={{file='{path}', variable='wind'}}")


def test_a_branch_takes_its_dates_from_the_checkpoint(tmp_path: Path) -> None:
    early, late = (daily_wind(tmp_path / f"{day}.nc", f"1958-01-{day}", [0.1] * 3) for day in ("01", "03"))
    run(*GYRE, *early, "--duration", "2d", "--output", tmp_path / "spin")
    branch = ("--restart", checkpoint(tmp_path / "spin", 48), "--output", tmp_path / "branch")
    outcome = attempt(*GYRE, *late, "--duration", "3d", *branch)
    assert "from 1958-01-01 00:00:00, noleap calendar; this job begins at 1958-01-03" in outcome.stdout, outcome.stderr
    assert str(xr.load_dataset(tmp_path / "branch" / "s.nc")["time"].values[-1]) == "1958-01-04 00:00:00"


def test_a_year_has_a_yearly_mean(tmp_path: Path) -> None:
    case = ("gyre", "--size", "8x8x1", "--duration", "1y", "--output", tmp_path)
    run(*case, settings={"streams.y": "{fields='volume', every='year', mean=true}"})
    assert load(tmp_path / "y.nc")["time_bounds"].values.tolist() == [[0, 366 * 86400]]


@pytest.mark.parametrize("ranks", [1, 2])
def test_a_missing_record_ends_the_run_at_a_checkpoint(tmp_path: Path, ranks: int) -> None:
    folder, path = tmp_path / "out", tmp_path / "wind.nc"
    case = (*GYRE, "--set", "time.stepper=rk3", "--duration", "4d")
    job = (*case, *daily_wind(path, "1958-01-01", [0.1, 0.2, 0.1, np.nan, 0.1]), "--output", folder)
    outcome = launch("mpiexec", "-n", ranks, *command(*job))
    assert (outcome.returncode, outcome.stderr.count("only missing values")) == (1, 1), outcome.stderr
    assert list(folder.glob("checkpoint_*.nc"))[0] in (checkpoint(folder, 47), checkpoint(folder, 48))

    mended = daily_wind(path, "1958-01-01", [0.1, 0.2, 0.1, 0.3, 0.1])
    assert run(*job, "--restart", "latest") == run(*case, *mended)


@pytest.mark.parametrize("error", [524, 37])
def test_a_file_system_without_locks_works(tmp_path: Path, error: int) -> None:
    run(*GYRE, "--steps", 1, "--save", tmp_path / "classic.nc")
    load(tmp_path / "classic.nc").to_netcdf(tmp_path / "in.nc", format="NETCDF4")
    job = command(*GYRE, "--steps", 1, "--input", tmp_path / "in.nc", "--save", tmp_path / "a.nc", "--output", tmp_path)
    outcome = launch("strace", "-f", "-e", "trace=flock", "-e", f"inject=flock:error={error}", *job)
    assert (outcome.returncode, "INJECTED" in outcome.stderr) == (0, True), outcome.stderr
    assert load(tmp_path / "a.nc").attrs["step"] == 1


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (("--steps", 3), "time.steps was 2 and is 3"),
        (("--set", "coriolis.f=0"), "coriolis.f"),
        (("--save", "a"), "--save"),
    ],
)
def test_ranks_that_differ_are_refused(tmp_path: Path, other: tuple[object, ...], cause: str) -> None:
    job = command(*GYRE, "--steps", 2, "--output", tmp_path / "out")
    outcome = launch("mpiexec", "-n", 1, *job, ":", "-n", 1, *job, *other)
    assert (outcome.returncode, outcome.stderr.count(cause) > 0) == (2, True), outcome.stderr
    assert not contents(tmp_path)


@pytest.fixture
def released(tmp_path: Path) -> Path:
    """Revision 0091892 wrote it for restart.toml: records up to step 7, and a checkpoint at step 6, in mid-mean."""
    return shutil.copytree(RELEASED, tmp_path / "released")


@pytest.mark.parametrize("change", [(), ("--set", "boundaries.linear_drag=1e-9")], ids=["same", "changed"])
def test_a_released_folder_goes_on_in_mid_mean(released: Path, tmp_path: Path, change: tuple[str, ...]) -> None:
    job = (SMALL_OCEAN, "--restart", "latest", "--set", "checkpoints.every_steps=6", *change, "--output")
    run(*job, released, "--steps", 9)
    run(*job, released, "--steps", 12)
    run(*job, tmp_path / "new", "--steps", 12)
    for name in ("mean.nc", "region.nc", "series.nc"):
        old, found = load(RELEASED / name).sel(time=slice(6 * 1200)), load(released / name)
        xr.testing.assert_equal(found.isel(time=slice(old.sizes["time"])), old)
        xr.testing.assert_equal(found["time"], load(tmp_path / "new" / name)["time"])
        assert ("linear_drag" in found.attrs["history"]) == bool(change)
        assert "atmosphere" not in found.attrs["history"]
    # Half of the second mean was summed by that revision, whose numerics differ slightly.
    np.testing.assert_allclose(load(released / "mean.nc")["T"], load(tmp_path / "new" / "mean.nc")["T"], rtol=2e-3)


def test_a_released_folder_is_not_spliced(released: Path, tmp_path: Path) -> None:
    run(SMALL_OCEAN, "--steps", 6, "--output", tmp_path / "other", "--set", "fields.S.initial=30")
    for source, folder in ((tmp_path / "other", released), (released, tmp_path / "other")):
        assert_refused(folder, "of another run", SMALL_OCEAN, "--restart", checkpoint(source, 6), "--output", folder)


def test_a_released_checkpoint_has_the_dates_of_its_streams(released: Path) -> None:
    for stream in released.glob("[mrs]*.nc"):
        stream.write_bytes(stream.read_bytes().replace(b"2000-01-01", b"1958-01-01"))
    assert "from 1958-01-01" in attempt(SMALL_OCEAN, "--steps", 7, "--restart", checkpoint(released, 6)).stdout
