"""Random sequences of jobs on one folder lose no record that was not asked away, and mix no two runs.

A dye tells the runs apart: it starts from a multiple of 10,000, and each step adds the `rate` of the job.
"""

import random
import re
import shutil
import subprocess
import time
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from conftest import command, contents, load, run, wait_for_growth

CASE = """
base = "simple"
grid.size = "6x6x1"
initial.state = "rest"
tracers.passive = ["dye"]
time = { stepper = "rk3", step = 1 }
checkpoints.every_steps = 25
streams.each = { fields = ["dye"], every_steps = 1, precision = "f64" }
streams.mean = { fields = ["dye"], every_steps = 7, precision = "f64", mean = true }
"""


def job(case: Path, folder: Path, start: int, rate: int, steps: int) -> list[object]:
    dye = ("--set", f"fields.dye.initial={start}", "--set", f"fields.dye.forcing={rate}")
    return [case, *dye, "--steps", steps, "--output", folder]


def records(path: Path) -> dict[int, float]:
    """The dye, by the step at which its record was complete."""
    if not path.exists():
        return {}
    stream = load(path)
    ends = stream["time_bounds"][:, 1] if "time_bounds" in stream else stream["time"]
    return dict(zip(ends.values.astype(int).tolist(), stream["dye"].values[:, 0, 3, 3].tolist(), strict=True))


def checkpoints(folder: Path) -> dict[int, Path]:
    return {int(path.stem.partition("_")[2]): path for path in sorted(folder.glob("checkpoint_*.nc"))}


def assert_is_one_run(folder: Path) -> None:
    each = records(folder / "each.nc")
    if not each:
        return
    attributes = load(folder / "each.nc").attrs
    rates = np.full(max(each) + 1, float(re.findall(r"forcing = (\d+)", attributes["settings"])[0]))
    for step, rate in re.findall(r"step (\d+): fields.dye.forcing was \d+ and is (\d+)", attributes["history"]):
        rates[int(step) :] = float(rate)
    assert list(each) == list(range(min(each), max(each) + 1))
    np.testing.assert_allclose(np.diff(list(each.values())), rates[min(each) : -1], atol=1e-6)
    for step, path in checkpoints(folder).items():
        assert step < min(each) or load(path)["dye"].values[0, 3, 3] == each[step]


def assert_means_fit(folder: Path) -> None:
    each = records(folder / "each.nc")
    for step, mean in records(folder / "mean.nc").items():
        if step - 7 in each and step in each:
            assert each[step - 7] < mean < each[step]


def play(words: list[object], stream: Path, chance: random.Random, is_killed: bool) -> int:
    size = stream.stat().st_size if stream.exists() else 0
    with subprocess.Popen(command(*words), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        if is_killed and chance.random() < 0.3:
            time.sleep(chance.uniform(0, 0.15))
        elif is_killed:
            wait_for_growth(stream, process, size + chance.randrange(5000))
        if is_killed:
            process.kill()
    return process.returncode


@pytest.mark.parametrize("seed", range(3))
def test_any_sequence_of_jobs_keeps_the_rule(tmp_path: Path, seed: int) -> None:
    chance = random.Random(seed)
    case, folder, aside = tmp_path / "case.toml", tmp_path / "out", tmp_path / "aside"
    case.write_text(CASE)
    folder.mkdir()
    run(*job(case, aside, 90_000, 3, 50))
    start, rate = 0, 1
    outcomes: Counter[int] = Counter()

    for turn in range(40):
        before, old_files = {name: records(folder / name) for name in ("each.nc", "mean.nc")}, contents(folder)
        own, last = checkpoints(folder), max(before["each.nc"], default=0)
        if own and chance.random() < 0.2:
            shutil.copy(own[max(own)], aside)
        kind = chance.choice(["fresh", "branch", "back", "resume", "resume", "resume", "resume"])
        start = 10_000 * chance.randrange(3) if kind == "fresh" else start
        new_rate = chance.choice([1, 2, 4]) if chance.random() < 0.25 else rate
        is_killed, overwrites = chance.random() < 0.4, chance.random() < 0.15
        sources = {"branch": checkpoints(aside), "back": own, "resume": {max(own, default=0): "latest"}}.get(kind)
        first_step, source = chance.choice(list(sources.items())) if sources else (0, None)

        steps = max(first_step, last + (300 if is_killed else chance.randrange(-30, 90)))
        words = job(case, folder, start, new_rate, steps)
        words += (["--restart", source] if source else []) + (["--overwrite"] if overwrites else [])
        status = play(words, folder / "each.nc", chance, is_killed)
        outcomes[status] += 1
        story = f"turn {turn}: {words} gave {status}"

        assert status in (0, 2, -9), story
        assert_is_one_run(folder)
        if status == 0:
            assert_means_fit(folder)
        if status == 2:
            assert not overwrites, story
            assert contents(folder) == old_files, story
            continue
        for name, old in before.items() if not overwrites else ():
            new = records(folder / name)
            assert all(new.get(step) == value for step, value in old.items() if step <= first_step), story
            # Later records are written again, which a kill can prevent only if they were to come out differently.
            is_repeat = old_files[name][8:9000] == (folder / name).read_bytes()[8:9000] if old else True
            assert new.keys() >= old.keys() or (status != 0 and not is_repeat), story
        rate = new_rate
    assert min(outcomes[0], outcomes[2], outcomes[-9]) > 0, outcomes
