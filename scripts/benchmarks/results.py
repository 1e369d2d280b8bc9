"""Reports as tables, and as points under the roofline."""

from dataclasses import dataclass
from pathlib import Path

from studies.table import markdown

from .rows import BYTES, Report, Row

Results = list[tuple[Row, dict[str, Report]]]
NAMES = {"f64": "Float64", "f32": "Float32"}


def _table(lines: list[dict[str, str]]) -> str:
    return markdown(lines, {name: (name, "") for name in lines[0] if any(line[name] for line in lines)})


def speeds(results: Results) -> str:
    lines = []
    for row, reports in results:
        line = {"Case": row.label}
        for precision, name in NAMES.items():
            report = reports.get(precision)
            line[f"{name} ms"] = f"{report['ms_per_step']:#.3g}".rstrip(".") if report else ""
            for peer, times in (("Oceananigans", row.oceananigans), ("JAX", row.jax)):
                theirs = times.get(precision)
                gain = f"{theirs / report['ms_per_step']:.1f}x of {theirs:g}" if report and theirs else ""
                line[f"{name} over {peer}"] = gain

        def both(values: list[float], spec: str) -> str:
            return " / ".join(format(value, spec) for value in values)

        runs = list(reports.values())
        line["ns a cell"] = both([1e9 / run["cell_steps_per_second"] for run in runs], "#.3g")
        line["Bytes a cell"] = both([run["peak_bytes"] / run["cells"] for run in runs], ".0f")
        starts = [sum(run["phases"][name] for name in ("startup", "setup", "compile", "first_step")) for run in runs]
        line["Start, s"] = both(starts, ".2f")
        lines.append(line)
    return _table(lines)


@dataclass(frozen=True)
class Stage:
    """A kernel's share of a step. Its bytes and operations are the least that it needs, or 0 if not counted."""

    name: str
    launches: float
    seconds: float
    bytes: float
    operations: float


def stages_of(row: Row, report: Report) -> list[Stage]:
    precision, cells = report["precision"], report["cells"]
    stages = []
    for stage in report["stages"]:
        work = row.work.get(stage["name"], {})
        traffic = work.get("arrays", 0) * BYTES[precision] * cells
        seconds = stage["ms_per_step"] / 1e3
        stages.append(Stage(stage["name"], stage["launches"], seconds, traffic, work.get(precision, 0) * cells))
    return stages


def stage_table(row: Row, report: Report, limits: Report) -> str:
    def share(amount: float, rate: float, stage: Stage) -> str:
        return f"{amount / rate / stage.seconds:.0%}" if amount else ""

    arithmetic = limits["multiply_adds_per_second"][report["precision"]]
    return _table(
        [
            {
                "Stage": stage.name,
                "Launches": f"{stage.launches:g}",
                "ms": f"{1e3 * stage.seconds:.3f}",
                "MB": f"{stage.bytes / 1e6:.0f}" if stage.bytes else "",
                "Of memory limit": share(stage.bytes, limits["copy_bytes_per_second"], stage),
                "Of arithmetic limit": share(stage.operations, arithmetic, stage),
            }
            for stage in stages_of(row, report)
        ]
    )


def compile_times(build: Path) -> str:
    """From Ninja's log of the latest time that it made each object."""
    entries = (line.split("\t") for line in (build / ".ninja_log").read_text().splitlines()[1:])
    seconds = {target: (int(end) - int(start)) / 1e3 for start, end, _, target, _ in entries if target.endswith(".o")}
    kernels = sum(time for target, time in seconds.items() if target.startswith("kernels/"))
    program = sum(time for target, time in seconds.items() if not target.startswith("tests/"))
    return f"Compiled ahead of time in {program:.0f} s of one core, {kernels:.0f} s of it for the kernels."


def draw_roofline(path: Path, row: Row, reports: dict[str, Report], limits: Report) -> None:
    from matplotlib.figure import Figure  # only this needs it

    figure = Figure(figsize=(6.4, 4), layout="constrained")
    axes = figure.subplots()
    bandwidth = limits["copy_bytes_per_second"] / 1e12
    for (precision, report), colour in zip(reports.items(), ("C0", "C1"), strict=False):
        peak = limits["multiply_adds_per_second"][precision] / 1e12
        axes.plot([1, peak / bandwidth, 32], [bandwidth, peak, peak], colour, label=NAMES[precision])
        for stage in stages_of(row, report):
            if stage.bytes:
                point = (stage.operations / stage.bytes, stage.operations / stage.seconds / 1e12)
                axes.plot(*point, "o", color=colour)
                axes.annotate(
                    stage.name,
                    point,
                    (6, -11 if stage.name != "pressure" else 3),
                    textcoords="offset points",
                    color=colour,
                )
    axes.set_xscale("log", base=2)
    axes.set_yscale("log", base=2)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:g}")
    axes.set_xlabel("Floating-point instructions for each byte")
    axes.set_ylabel("$10^{12}$ instructions a second")
    axes.set_title(f"{row.case} {row.size}, {next(iter(reports.values()))['rank_details'][0]['device']}")
    axes.legend()
    figure.savefig(path, dpi=110)
