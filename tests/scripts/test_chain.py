"""scripts/chain.sbatch under a real Slurm, with a stand-in for the program that notes its arguments."""

import os
import subprocess
from pathlib import Path

import pytest
from slurm import CHAIN, run_chain

# The first job stops at a checkpoint, with one rank later than the other. The second finishes.
PROGRAM = """#!/bin/bash
if [ "$SLURM_PROCID" = 0 ]; then (IFS='|'; echo "$*" >> calls); fi
if [ "${SLURM_RESTART_COUNT:-0}" != 0 ]; then exit 0; fi
mkdir -p "a branch" && touch "a branch/checkpoint_000000000007.nc"
sleep "$SLURM_PROCID"
exit 3
"""


def script(path: Path, text: str) -> Path:
    path.write_text(text)
    path.chmod(0o755)
    return path


def test_a_branch_is_requeued_although_a_rank_ends_late(tmp_path: Path) -> None:
    program = script(tmp_path / "program", PROGRAM)
    arguments = ["gyre", "--restart", "spin up.nc", "--output", "a branch"]

    outcome = run_chain('job=$(sbatch --parsable --ntasks=2 "$@")', program, arguments, tmp_path, seconds=120)

    assert "JobState=COMPLETED" in outcome.stdout and "Restarts=1" in outcome.stdout, outcome.stdout + outcome.stderr
    assert (tmp_path / "calls").read_text().splitlines() == [
        "gyre|--output|a branch|--restart|spin up.nc",
        "gyre|--output|a branch|--restart|latest",
    ]


@pytest.mark.parametrize(
    ("arguments", "requeued", "restart"),
    [
        (["--output", "new"], 0, "latest"),
        (["--output=held", "--restart=a=b.nc"], 0, "a=b.nc"),  # the program decides whether that folder may be used
        (["--output=held", "--restart=a=b.nc"], 2, "latest"),
        (["--restart", "spin.nc", "--output", "new"], 1, "spin.nc"),  # its node failed before the first checkpoint
    ],
)
def test_a_job_starts_where_the_chain_stands(tmp_path: Path, arguments: list[str], requeued: int, restart: str) -> None:
    (tmp_path / "held").mkdir()
    (tmp_path / "held" / "checkpoint_000000000001.nc").touch()
    script(tmp_path / "srun", '#!/bin/bash\necho "$*"')
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "SLURM_RESTART_COUNT": str(requeued)}
    call = subprocess.run(
        [CHAIN, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True, check=True
    )
    assert call.stdout.split()[-2:] == ["--restart", restart] and call.stdout.count("--restart") == 1
