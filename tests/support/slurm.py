"""scripts/chain.sbatch under a one-node Slurm that the test starts."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CHAIN = ROOT / "scripts" / "chain.sbatch"

# Spares the wait before a requeued job may start.
UNTIL_IT_ENDS = """
until scontrol show job "$job" | grep -qE "JobState=(COMPLETED|FAILED|CANCELLED)"; do
  if scontrol show job "$job" | grep -q JobState=PENDING; then
    sleep 1.1  # a launch in the same second as the requeue can fail
    scontrol update "JobId=$job" StartTime=now
  fi
  sleep 0.2
done
scontrol show job "$job"
"""


def run_chain(
    submit: str, program: Path, arguments: Sequence[str], folder: Path, seconds: int
) -> subprocess.CompletedProcess[str]:
    """`submit` is shell that sets `job` from `sbatch "$@"`. The output ends with Slurm's account of that job."""
    with_slurm = ["timeout", "--signal=KILL", str(seconds), ROOT / "tests" / "cluster" / "with-slurm"]
    words = [*with_slurm, "bash", "-c", submit + UNTIL_IT_ENDS, "-", CHAIN, *arguments]
    environment = os.environ | {"OCEAN_SIM": str(program)}
    outcome = subprocess.run(words, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    if outcome.returncode == 77:
        pytest.skip(outcome.stdout)
    return outcome
