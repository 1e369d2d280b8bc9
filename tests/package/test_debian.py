"""The Debian package of build/, unpacked outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

BUILD = Path(__file__).parents[2] / "build"


def attempt(*words: object, folder: Path) -> subprocess.CompletedProcess[str]:
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"  # this Python has Matplotlib
    command = [str(word) for word in words]
    settings = {"PATH": path}
    return subprocess.run(command, cwd=folder, env=os.environ | settings, capture_output=True, text=True, check=False)


def run(*words: object, folder: Path) -> str:
    outcome = attempt(*words, folder=folder)
    assert outcome.returncode == 0, outcome.stdout + outcome.stderr
    return outcome.stdout


def pack(folder: Path, *options: str) -> subprocess.CompletedProcess[str]:
    return attempt("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder, *options, folder=folder)


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory: pytest.TempPathFactory) -> Path:
    if (
        not shutil.which("dpkg-shlibdeps")
        or "netcdf_PREFIX:INTERNAL=/usr\n" not in (BUILD / "CMakeCache.txt").read_text()
    ):
        pytest.skip("only a build with Debian's libraries makes a Debian package")
    folder = tmp_path_factory.mktemp("package")
    outcome = pack(folder, "-D", "OCEAN_ALLOW_NATIVE=ON")
    assert outcome.returncode == 0, outcome.stderr
    (package,) = folder.glob("*.deb")
    run("dpkg-deb", "--raw-extract", package, "root", folder=folder)
    return folder / "root"


def test_a_native_build_is_refused(tmp_path: Path) -> None:
    outcome = pack(tmp_path, "-D", "CPACK_OCEAN_CPU=-march=native")
    assert outcome.returncode != 0
    assert "OCEAN_ALLOW_NATIVE" in outcome.stderr
    assert not list(tmp_path.glob("*.deb"))


def test_it_depends_on_the_libraries_that_it_loads(unpacked: Path) -> None:
    control = (unpacked / "DEBIAN" / "control").read_text().splitlines()
    (depends,) = (line for line in control if line.startswith("Depends:"))
    assert "libnetcdf" in depends
    assert "libudunits2" in depends


def test_it_runs_on_four_tiles_and_plots_the_state(unpacked: Path, tmp_path: Path) -> None:
    commands = unpacked / "usr" / "bin"
    options = ["--partition", "2x2", "--size", "48x24x8", "--steps", 3, "--save", "state.nc"]
    assert "state hash" in run(commands / "ocean-sim", *options, folder=tmp_path)
    run(commands / "ocean-sim-plot", "map", "state.nc", "u", "-o", "u.png", folder=tmp_path)
    assert (tmp_path / "u.png").read_bytes().startswith(b"\x89PNG")


def test_its_scaling_command_finds_the_program(unpacked: Path, tmp_path: Path) -> None:
    options = ["--site", "local", "--gpus", 1, "--size", "24x24x4"]
    run(unpacked / "usr" / "bin" / "ocean-sim-scaling", "weak", "trial", *options, folder=tmp_path)
    assert list((tmp_path / "trial").glob("*.png"))
