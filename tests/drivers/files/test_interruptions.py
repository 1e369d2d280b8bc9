"""However a run ends, its streams open, and it resumes to the state and output of an unbroken one."""

import os
import random
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
import xarray as xr
from conftest import PROGRAM, SMALL_OCEAN, attempt, command, launch, load, run, wait_for_growth
from slurm import run_chain

STEPS = 1500
STREAMS = ("mean.nc", "region.nc", "series.nc")


def job(folder: Path, checkpoint_every: int = 7) -> tuple[object, ...]:
    """The one command of a chain."""
    settings = ("--set", f"checkpoints.every_steps={checkpoint_every}", "--set", "surface.stress_x=0.1")
    return (SMALL_OCEAN, "--steps", STEPS, "--output", folder, "--restart", "latest", *settings)


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory: pytest.TempPathFactory) -> tuple[Path, str]:
    folder = tmp_path_factory.mktemp("unbroken")
    return folder, run(*job(folder, STEPS))


def assert_streams_are_beginnings_of(whole: Path, folder: Path) -> None:
    for stream in (name for name in STREAMS if (folder / name).exists()):
        found = load(folder / stream)
        xr.testing.assert_equal(found, load(whole / stream).isel(time=slice(found.sizes["time"])))


def assert_resumes(unbroken: tuple[Path, str], folder: Path) -> None:
    assert_streams_are_beginnings_of(unbroken[0], folder)
    assert run(*job(folder, STEPS)) == unbroken[1]
    for stream in STREAMS:
        xr.testing.assert_equal(load(folder / stream), load(unbroken[0] / stream))
    assert not list(folder.glob("*.part"))


def test_fifty_kills_lose_nothing(unbroken: tuple[Path, str], tmp_path: Path) -> None:
    chance = random.Random(1)
    final_size = (unbroken[0] / "series.nc").stat().st_size
    kills = 0
    while kills < 50:
        folder = tmp_path / str(kills)
        for _ in range(10):
            with subprocess.Popen(command(*job(folder)), stdout=subprocess.DEVNULL) as process:
                if chance.random() < 0.3:  # perhaps while it starts or restarts
                    time.sleep(chance.uniform(0, 0.15))
                else:
                    series = folder / "series.nc"
                    size = series.stat().st_size if series.exists() else 0
                    wait_for_growth(series, process, size + chance.randrange(final_size // 20))
                    time.sleep(chance.uniform(0, 0.002))
                process.kill()
            assert process.returncode in (0, -signal.SIGKILL)
            kills += process.returncode != 0
            assert_streams_are_beginnings_of(unbroken[0], folder)
        assert_resumes(unbroken, folder)


@pytest.mark.parametrize("room", [1000, 30_000, 200_000], ids=["in a header", "in a checkpoint", "in a record"])
def test_a_full_disk_loses_nothing(unbroken: tuple[Path, str], tmp_path: Path, room: int) -> None:
    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    words = command(*job(tmp_path, 2 if room < 40_000 else 7))
    outcome = subprocess.run(words, preexec_fn=limit, capture_output=True, text=True, check=False)
    assert outcome.returncode == 1
    assert str(tmp_path) in outcome.stderr
    assert_resumes(unbroken, tmp_path)


@pytest.mark.parametrize("room", [30_000, 200_000], ids=["in a checkpoint", "in a record"])
def test_a_full_disk_loses_nothing_on_many_ranks(unbroken: tuple[Path, str], tmp_path: Path, room: int) -> None:
    # Without shared memory, whose files the limit would refuse.
    launcher = ("env", "OMPI_MCA_btl=self,tcp", "OMPI_MCA_btl_tcp_if_include=lo", "mpiexec", "-n", 3)
    words = command(*job(tmp_path, 2 if room < 40_000 else 7), "--partition", "2x2")
    outcome = launch(*launcher, "prlimit", f"--fsize={room}", *words)
    assert outcome.returncode == 1
    assert f"{tmp_path}/" in outcome.stderr
    assert_resumes(unbroken, tmp_path)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGUSR1, signal.SIGHUP])
def test_a_signal_stops_at_a_checkpoint(unbroken: tuple[Path, str], tmp_path: Path, stop: signal.Signals) -> None:
    # The tests themselves may run under nohup.
    endless = ["env", "--default-signal", *command(*job(tmp_path, STEPS), "--steps", 10**9)]
    with subprocess.Popen(endless, stdout=subprocess.PIPE) as process:
        wait_for_growth(tmp_path / "series.nc", process, 0)
        process.send_signal(stop)
        assert f"Stopped by {stop.name}".encode() in process.communicate()[0]
    assert process.returncode == 3
    assert len(list(tmp_path.glob("checkpoint_*.nc"))) == 1
    assert_resumes(unbroken, tmp_path)


def test_a_closed_pipe_stops_at_a_checkpoint(unbroken: tuple[Path, str], tmp_path: Path) -> None:
    with subprocess.Popen(command(*job(tmp_path, STEPS), "--steps", 10**9), stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        process.stdout.readline()
        process.stdout.close()
    assert process.returncode == 3
    assert len(list(tmp_path.glob("checkpoint_*.nc"))) == 1
    assert_resumes(unbroken, tmp_path)


def test_a_run_under_nohup_outlasts_its_terminal(tmp_path: Path) -> None:
    with subprocess.Popen(["nohup", *command(*job(tmp_path, STEPS))], stdout=subprocess.DEVNULL) as process:
        wait_for_growth(tmp_path / "series.nc", process, 0)
        process.send_signal(signal.SIGHUP)
    assert process.returncode == 0


def test_checkpoints_come_by_wall_time_unless_turned_off(tmp_path: Path) -> None:
    endless = ("gyre", "--size", "20x20x5", "--duration", "100000y", "--set", "streams.s.fields=volume", "--output")
    off = subprocess.Popen(
        command(*endless, tmp_path / "off", "--set", "checkpoints.every=never"), stdout=subprocess.PIPE
    )
    wait_for_growth(tmp_path / "off" / "s.nc", off, 0)
    on = subprocess.Popen(command(*endless, tmp_path / "on"), stdout=subprocess.PIPE)
    with off, on:
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline and not list(tmp_path.glob("on/checkpoint_*.nc")):
            time.sleep(0.05)
        off.kill()
        on.kill()
    assert not list(tmp_path.glob("off/checkpoint_*.nc"))
    assert "Restarting from" in attempt(*endless, tmp_path / "on", "--restart", "latest", "--wall-time", "1ms").stdout


def test_a_kill_before_any_checkpoint_loses_no_record(tmp_path: Path) -> None:
    endless = (*job(tmp_path, 10**9), "--steps", 10**9)
    with subprocess.Popen(command(*endless), stdout=subprocess.DEVNULL) as process:
        wait_for_growth(tmp_path / "series.nc", process, 30_000)
        process.kill()
    assert not list(tmp_path.glob("checkpoint_*.nc"))
    written = load(tmp_path / "series.nc")

    assert "Make the run longer" in attempt(*endless, "--steps", 20).stderr
    assert "other settings" in attempt(*endless, "--set", "surface.stress_x=0.2").stderr
    assert attempt(*endless, "--wall-time", "1ms").returncode == 3
    xr.testing.assert_identical(load(tmp_path / "series.nc"), written)


def test_the_wall_time_stops_at_a_checkpoint(unbroken: tuple[Path, str], tmp_path: Path) -> None:
    assert attempt(*job(tmp_path, STEPS), "--wall-time", "1ms").returncode == 3
    assert_resumes(unbroken, tmp_path)


def test_a_running_job_can_be_read_but_not_joined(unbroken: tuple[Path, str], tmp_path: Path) -> None:
    with subprocess.Popen(command(*job(tmp_path)), stdout=subprocess.DEVNULL) as process:
        wait_for_growth(tmp_path / "series.nc", process, 25_000)
        os.kill(process.pid, signal.SIGSTOP)
        second = attempt(*job(tmp_path))
        os.kill(process.pid, signal.SIGCONT)
        assert_streams_are_beginnings_of(unbroken[0], tmp_path)
    assert (process.returncode, second.returncode) == (0, 2)
    assert "another run" in second.stderr


# Sends the signal that Slurm sends before the time limit.
SUBMIT_AND_WARN = """
job=$(sbatch --parsable "$@")
until [ -e out/series.nc ]; do sleep 0.01; done
scancel --signal=USR1 "$job"
"""


def test_slurm_chains_jobs_until_the_run_is_done(unbroken: tuple[Path, str], tmp_path: Path) -> None:
    arguments = [str(word) for word in job(Path("out")) if word not in ("--restart", "latest")]
    outcome = run_chain(SUBMIT_AND_WARN, PROGRAM, arguments, tmp_path, seconds=200)
    log = (tmp_path / "slurm-1.out").read_text()
    assert "Restarts=1" in outcome.stdout
    assert "Stopped by SIGUSR1" in log
    assert f"state hash {unbroken[1]}" in log.partition("Restarting from")[2], outcome.stdout
