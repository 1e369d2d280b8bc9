"""The small version of each experiment agrees with its theory, and the command says so when one does not."""

from pathlib import Path

import pytest
from validation.cli import EXPERIMENTS, main

PROGRAM = str(Path(__file__).resolve().parents[2] / "build" / "ocean-sim")


def validate(name: str, folder: Path, *options: str, program: str = PROGRAM) -> int:
    return main(["--small", f"--only={name}", f"--output={folder}", f"--program={program}", *options])


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_an_experiment_is_within_its_tolerances(name: str, tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> None:
    status = validate(name, tmp_path)
    printed = capsys.readouterr()
    assert status == 0 and "| yes |" in printed.out, printed.out + printed.err


def test_a_coriolis_force_one_percent_off_is_caught(tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> None:
    wrong = tmp_path / "wrong-model"
    wrong.write_text(f'#!/bin/sh\nexec "{PROGRAM}" "$@" --set coriolis.f=1.01e-4\n')
    wrong.chmod(0o755)

    assert validate("ekman", tmp_path, program=str(wrong)) == 1
    first = capsys.readouterr().out
    assert "| NO |" in first and (tmp_path / "ekman.png").exists()

    assert validate("ekman", tmp_path, "--reuse") == 1
    assert capsys.readouterr().out == first


def test_a_missing_program_is_named(tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> None:
    assert validate("jet", tmp_path, program="no-such-model") == 2
    assert "no-such-model" in capsys.readouterr().err
