"""The program as users run it, and what they open its output with."""

import os
import re
import subprocess
import time
from pathlib import Path

import pytest
import xarray as xr

ROOT = Path(__file__).parents[3]
PROGRAM = ROOT / "build" / "ocean-sim"
SMALL_OCEAN = Path(__file__).with_name("restart.toml")


def command(*arguments: object, settings: dict[str, object] | None = None) -> list[str]:
    assignments = [word for key, value in (settings or {}).items() for word in ("--set", f"{key}={value}")]
    return [str(word) for word in (PROGRAM, *arguments, *assignments)]


def attempt(*arguments: object, settings: dict[str, object] | None = None) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command(*arguments, settings=settings), capture_output=True, text=True, check=False)


def run(*arguments: object, settings: dict[str, object] | None = None) -> str:
    """Returns the hash of the final state."""
    outcome = attempt(*arguments, settings=settings)
    assert outcome.returncode == 0, outcome.stderr
    return re.findall(r"state hash (\w+)", outcome.stdout)[0]


def launch(*words: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([*map(str, words)], capture_output=True, text=True, check=False, timeout=300)


def contents(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def wait_for_growth(path: Path, process: subprocess.Popen[bytes], size: int) -> None:
    while process.poll() is None and not (path.exists() and path.stat().st_size > size):
        time.sleep(0.001)


def load(path: Path) -> xr.Dataset:
    return xr.load_dataset(path, decode_times=False)


@pytest.fixture
def public_data() -> Path:
    if "OCEAN_SIM_DATA" not in os.environ:
        pytest.skip("OCEAN_SIM_DATA does not name the folder of the public data files")
    return Path(os.environ["OCEAN_SIM_DATA"])
