"""What many ranks ask of the file system grows with the bytes, and not with the rows or the ranks."""

import re
from pathlib import Path

import pytest
from conftest import SMALL_OCEAN, command, contents, launch, run

CALLS = "read,pread64,readv,preadv,write,pwrite64,writev,pwritev"


def traffic(log: Path, ranks: int, *arguments: object) -> list[tuple[str, str, int]]:
    """The call, the file's name and the bytes, for each read and write of a NetCDF file."""
    log.mkdir()
    tracer = ("strace", "-ff", "--seccomp-bpf", "-y", "-s", 0, "-e", f"trace={CALLS}", "-o", log / "calls")
    outcome = launch("mpiexec", "-n", ranks, *tracer, *command(*arguments))
    assert outcome.returncode == 0, outcome.stderr
    text = "".join(path.read_text() for path in log.iterdir())
    calls = re.findall(r"^p?(read|write)\w*\(\d+<[^>]*/([^/>]*\.nc)[^/>]*>.* = (\d+)$", text, re.MULTILINE)
    return [(call, name, int(size)) for call, name, size in calls]


def share_read(log: Path, ranks: int, checkpoint: Path, *case: object) -> float:
    calls = traffic(log, ranks, *case, "--restart", checkpoint)
    return (
        sum(size for call, name, size in calls if (call, name) == ("read", checkpoint.name)) / checkpoint.stat().st_size
    )


def test_sixteen_ranks_read_a_checkpoint_once_and_write_in_long_runs(tmp_path: Path) -> None:
    case = ("islands", "--size", "480x224x30", "--partition", "8x2", "--steps", 0)
    checkpoint = tmp_path / "a" / "checkpoint_000000000000.nc"
    outputs = ("--output", checkpoint.parent, "--save", tmp_path / "state.nc", "--set", "streams.s.fields=u,T")
    written = traffic(tmp_path / "writes", 16, *case, *outputs)
    assert checkpoint.stat().st_size > 200e6
    for name in (checkpoint.name, "state.nc", "s.nc"):
        assert 0 < sum(call[:2] == ("write", name) for call in written) < 200  # the tiles have 53,760 rows a field

    assert 0.9 < share_read(tmp_path / "reads", 16, checkpoint, *case) < 1.05


def test_ranks_read_a_checkpoint_once_without_mpi_io(tmp_path: Path) -> None:
    case = ("islands", "--size", "240x40x10", "--partition", "4x1", "--steps", 0, "--set", "run.writers=one")
    run(*case, "--output", tmp_path)
    assert 0.9 < share_read(tmp_path / "reads", 4, tmp_path / "checkpoint_000000000000.nc", *case) < 1.2


@pytest.mark.parametrize("writers", ["auto", "one"])
def test_the_number_of_writes_does_not_grow_with_the_rows(tmp_path: Path, writers: str) -> None:
    def writes(size: str) -> int:
        options = ("--size", size, "--partition", "2x1", "--steps", 0, "--set", f"run.writers={writers}")
        calls = traffic(tmp_path / f"log{size}", 2, "islands", *options, "--output", tmp_path / size)
        return sum(call == "write" for call, _, _ in calls)

    assert writes("20x160x4") <= writes("20x20x4") + 2


def test_ranks_that_share_no_disk_still_save(tmp_path: Path) -> None:
    # Each rank has a folder of its own under the one name.
    job = command(SMALL_OCEAN, "--steps", 2, "--output", "out", "--save", "out/state.nc")
    for name in ("first", "second"):
        (tmp_path / name).mkdir()
    first, second = (("-n", 1, "-wdir", tmp_path / name, *job) for name in ("first", "second"))
    outcome = launch("mpiexec", *first, ":", *second)
    assert outcome.returncode == 0, outcome.stderr
    run(SMALL_OCEAN, "--steps", 2, "--output", tmp_path / "alone", "--save", tmp_path / "alone" / "state.nc")
    assert contents(tmp_path / "first" / "out") == contents(tmp_path / "alone")


@pytest.mark.parametrize("name", ["2030-01-01T12:00", "long" * 60 + "/" + "name" * 60], ids=["colon", "long"])
def test_ranks_write_the_bytes_of_one_under_any_name(tmp_path: Path, name: str) -> None:
    def job(folder: Path, steps: int) -> tuple[object, ...]:
        files = ("--output", folder, "--restart", "latest", "--save", folder / f"{steps}.nc")
        return (SMALL_OCEAN, "--size", "24x20x3", "--steps", steps, *files)

    for steps in (3, 6):
        run(*job(tmp_path / "alone", steps))
        outcome = launch("mpiexec", "-n", 3, *command(*job(tmp_path / name, steps)))
        assert outcome.returncode == 0, outcome.stderr
    assert contents(tmp_path / name) == contents(tmp_path / "alone")
