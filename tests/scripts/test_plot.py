"""What scripts/plot does to the files around it."""

import subprocess
import sys
from pathlib import Path

import pytest
import xarray as xr

PLOT = Path(__file__).resolve().parents[2] / "scripts" / "plot"


@pytest.fixture(autouse=True)
def beside_a_map(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    temperature = (("lat_c", "lon_c"), [[1.0, 2.0], [3.0, 4.0]])
    xr.Dataset({"T": temperature}, {"lat_c": [0.0, 1.0], "lon_c": [0.0, 1.0]}).to_netcdf("map.nc")


def plot(kind: str, *options: str) -> subprocess.CompletedProcess[str]:
    words = [sys.executable, PLOT, kind, "map.nc", "T", "--dpi=20", *options]
    return subprocess.run(words, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("kind", "name", "written", "start"),
    [
        ("map", "name", "name.png", b"\x89PNG"),
        ("map", "name.", "name.png", b"\x89PNG"),
        ("animation", "a", "a.gif", b"GIF"),
    ],
)
def test_a_name_without_an_ending_replaces_nothing_unasked(kind: str, name: str, written: str, start: bytes) -> None:
    Path(written).write_text("kept")
    refused = plot(kind, "-o", name)
    assert refused.returncode == 2 and f"{written} exists" in refused.stderr
    assert Path(written).read_text() == "kept"
    assert plot(kind, "-o", name, "--overwrite").returncode == 0
    assert Path(written).read_bytes().startswith(start)


def test_the_input_is_never_the_destination() -> None:
    before = Path("map.nc").read_bytes()
    Path("link.png").symlink_to("map.nc")
    assert plot("map", "-o", "link.png", "--overwrite").returncode == 2
    assert Path("map.nc").read_bytes() == before
