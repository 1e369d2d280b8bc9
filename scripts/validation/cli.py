"""Runs the experiments of validation/, prints each result beside its expected value, and draws the figures."""

import argparse
import io
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from matplotlib.figure import Figure
from PIL import Image

from . import convergence, eady, ekman, jet, lock_exchange, mitgcm_gyre, munk, precision, waves
from .lab import Check, Lab

EXPERIMENTS: dict[str, Callable[[Lab, Figure], list[Check]]] = {
    "convergence": convergence.run,
    "waves": waves.run,
    "jet": jet.run,
    "ekman": ekman.run,
    "munk": munk.run,
    "lock-exchange": lock_exchange.run,
    "mitgcm-gyre": mitgcm_gyre.run,
    "eady": eady.run,
    "precision": precision.run,
}


def parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="validate", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=EXPERIMENTS, default=list(EXPERIMENTS), help="by default, all")
    parser.add_argument("--program", default="build/ocean-sim", help="the model (%(default)s)")
    parser.add_argument("--output", type=Path, default=Path("build/validation"), help="replaces runs in (%(default)s)")
    parser.add_argument("--figures", type=Path, metavar="FOLDER", help="if not that of --output")
    parser.add_argument("--small", action="store_true", help="coarse or short versions, with tolerances to match")
    parser.add_argument("--reuse", action="store_true", help="run nothing, and analyse the runs in --output")
    return parser.parse_args(arguments)


def table(checks: list[Check]) -> str:
    lines = ["| Quantity | Result | Expected | Tolerance | Holds |", "| --- | --- | --- | --- | --- |"]
    for check in checks:
        tolerance = "none" if check.tolerance is None else f"{check.tolerance:.2g}"
        verdict = "NO" if not check.holds else "" if check.tolerance is None else "yes"
        lines.append(f"| {check.name} | {check.value:.5g} | {check.expected:.5g} | {tolerance} | {verdict} |")
    return "\n".join(lines)


def save(figure: Figure, path: Path) -> None:
    """With a palette, which makes the file a third of the size."""
    picture = io.BytesIO()
    figure.savefig(picture, dpi=90)
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.open(picture).convert("RGB").quantize(128, Image.Quantize.FASTOCTREE).save(path, optimize=True)


def main(arguments: list[str] | None = None) -> int:
    """Returns 1 if a run fails or a result is out of tolerance. The other experiments still go on."""
    options = parse(arguments)
    lab = Lab(options.program, options.output, options.small, options.reuse)
    status = 0
    for name in options.only:
        figure = Figure(figsize=(10, 3.4), layout="constrained")
        try:
            checks = EXPERIMENTS[name](lab, figure)
        except subprocess.CalledProcessError as error:
            print(f"validate: {name} failed: {error.stderr.strip()}", file=sys.stderr)
            status = 1
            continue
        except OSError as error:
            print(f"validate: {name}: {error}. Check --program, or with --reuse, --output.", file=sys.stderr)
            return 2
        print(f"## {name}\n\n{table(checks)}\n", flush=True)
        if figure.axes:
            save(figure, (options.figures or options.output) / f"{name}.png")
        status |= not all(check.holds for check in checks)
    return status
