"""The table's rows, and running one."""

import json
import subprocess
import tempfile
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Report = dict[str, Any]
BYTES = {"f64": 8, "f32": 4}


@dataclass(frozen=True)
class Row:
    case: str = "baroclinic"
    size: str = "768x768x64"
    note: str = ""
    set: list[str] = field(default_factory=list)
    precisions: list[str] = field(default_factory=lambda: list(BYTES))
    oceananigans: dict[str, float] = field(default_factory=dict)
    jax: dict[str, float] = field(default_factory=dict)
    work: dict[str, dict[str, int]] = field(default_factory=dict)

    @property
    def label(self) -> str:
        return f"`{self.case}` {self.size}" + (f", {self.note}" if self.note else "")


def read_groups() -> dict[str, list[Row]]:
    groups = tomllib.loads(Path(__file__).with_name("rows.toml").read_text())
    work = groups.pop("work")
    return {
        name: [Row(**row | {"work": work.get(row.get("work"), {})}) for row in rows] for name, rows in groups.items()
    }


def bench(program: str, row: Row, precision: str, steps: int) -> Report:
    """Raises CalledProcessError if the run fails, as when the grid is too large for the device."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        options = ["--size", row.size, "--precision", precision, "--steps", str(steps), "--report", str(report)]
        settings = [word for setting in row.set for word in ("--set", setting)]
        subprocess.run([program, "bench", row.case, *options, *settings], check=True, capture_output=True, text=True)
        return dict(json.loads(report.read_text()))


def limits(program: str) -> Report:
    """The device's copy and multiply-add rates. Raises CalledProcessError if the build does not fit the node."""
    doctor = subprocess.run([program, "doctor", "--json"], check=True, capture_output=True, text=True)
    return dict(json.loads(doctor.stdout)["trial"])
