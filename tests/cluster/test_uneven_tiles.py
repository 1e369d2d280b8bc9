"""With much land, `auto` makes tiles that do not line up and that end right at the coast."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BASIN = [
    ROOT / "tests" / "drivers" / "files" / "restart.toml",
    "--size=60x36x4",
    "--set=grid.bottom_height=lon > 60 && lon < 200 && lat > -30 && lat < 20 + lon / 10 ? -3000 : 30",
    "--set=closures.catke.enabled=true",
    "--set=closures.isopycnal.skew=500",
    "--set=run.share_gpus=true",
    "--restart=latest",
]


def files_after(folder: Path, ranks: int) -> dict[str, bytes]:
    """Of two jobs, the first of which ends within a mean."""
    folder.mkdir()
    for options in (["--steps=3"], ["--steps=5", "--save=state.nc"]):
        words = ["mpirun", "-n", str(ranks), ROOT / "build" / "ocean-sim", *BASIN, "--output=run", *options]
        subprocess.run(words, cwd=folder, check=True, timeout=120)
    return {path.name: path.read_bytes() for path in folder.rglob("*.nc")}


def test_they_write_and_restart_to_the_bytes_of_one_tile(tmp_path: Path) -> None:
    whole, cut = files_after(tmp_path / "whole", 1), files_after(tmp_path / "cut", 5)
    assert whole.keys() == cut.keys() >= {"state.nc", "mean.nc", "checkpoint_000000000005.nc"}
    assert [name for name in whole if whole[name] != cut[name]] == []
