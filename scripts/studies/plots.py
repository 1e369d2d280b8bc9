"""A study's three pictures."""

from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .table import Row

PHASES = {
    "start-up and set-up": ["startup", "setup"],
    "compile": ["compile"],
    "first step": ["first_step"],
    "run (both loops)": ["loop", "second_loop"],
}


def _over_ranks(axes: Axes, rows: list[Row], values: list[float], ideal: list[float]) -> None:
    ranks = [row["ranks"] for row in rows]
    axes.plot(ranks, ideal, "--", color="grey", label="ideal")
    axes.plot(ranks, values, "o-", label="measured")
    axes.set_xscale("log")
    axes.set_xticks(ranks, [str(count) for count in ranks])
    axes.set_xticks([], minor=True)


def _speed(axes: Axes, rows: list[Row]) -> None:
    rates = [row["cell_steps_per_second"] for row in rows]
    _over_ranks(axes, rows, rates, [rate / row["efficiency"] for rate, row in zip(rates, rows, strict=True)])
    axes.set(yscale="log", ylabel="cell steps a second")


def _efficiency(axes: Axes, rows: list[Row]) -> None:
    percents = [100 * row["efficiency"] for row in rows]
    _over_ranks(axes, rows, percents, [100.0] * len(rows))
    axes.set(ylim=(0, 1.1 * max(percents)), ylabel="speed of a rank, % of that in the smallest run")


def _phases(axes: Axes, rows: list[Row]) -> None:
    width = 0.8 / len(PHASES)
    for place, (label, phases) in enumerate(PHASES.items()):
        seconds = [sum(row[f"{phase}_seconds"] for phase in phases) for row in rows]
        bars = axes.bar([n - 0.4 + (place + 0.5) * width for n in range(len(rows))], seconds, width, label=label)
        axes.bar_label(bars, fmt="%.2g", fontsize="x-small", rotation=90, padding=2)
    axes.set_xticks(range(len(rows)), [str(row["ranks"]) for row in rows])
    axes.margins(y=0.2)
    axes.set_ylabel("seconds")


def draw(folder: Path, title: str, rows: list[Row]) -> None:
    for name, fill in {"speed": _speed, "efficiency": _efficiency, "phases": _phases}.items():
        figure = Figure(figsize=(7, 4.5), layout="constrained")
        axes = figure.add_subplot()
        fill(axes, rows)
        axes.set_title(title, parse_math=False)
        axes.set_xlabel("ranks")
        axes.legend()
        figure.savefig(folder / f"{name}.png", dpi=130)
