"""Gathers a study's reports into a CSV, a table and plots."""

from pathlib import Path

from . import UsageError
from .jobs import Report, jobs_in
from .study import read_study
from .table import Row, markdown, write_csv

PHASES = ["startup", "setup", "compile", "first_step", "loop", "second_loop", "output"]
COLUMNS = {
    "ranks": ("Ranks", "d"),
    "size": ("Size", ""),
    "partition": ("Partition", ""),
    "ms_per_step": ("ms a step", ".3f"),
    "cell_steps_per_second": ("Cell steps/s", ".3g"),
    "efficiency": ("Efficiency", ".1%"),
    "packing_ms_per_step": ("Packing, ms", ".3f"),
    "waiting_ms_per_step": ("Waiting, ms", ".3f"),
    "compile_seconds": ("Compile, s", ".3f"),
}


def _row(report: Report, smallest: Report) -> Row:
    copied = ["ranks", "size", "partition", "ms_per_step", "cell_steps_per_second"]
    row = {name: report[name] for name in copied}
    row["efficiency"] = (report["cell_steps_per_second"] / report["ranks"]) / (
        smallest["cell_steps_per_second"] / smallest["ranks"]
    )
    row |= {name: report["halo"][name]["max"] for name in ["packing_ms_per_step", "waiting_ms_per_step"]}
    row |= {f"{phase}_seconds": report["phases"][phase] for phase in PHASES}
    return row | {name: report[name] for name in ["peak_bytes", "state_hash", "backend", "revision"]}


def gather(folder: Path) -> bool:
    """Returns whether every job has its report."""
    study = read_study(folder)
    reports = {job: job.report for job in jobs_in(folder)}
    done = [report for report in reports.values() if report]
    if done:
        rows = [_row(report, done[0]) for report in done]
        title = f"{study.kind.capitalize()} scaling of {Path(study.case).name}, {study.precision}"
        table = f"{title}\n\n{markdown(rows, COLUMNS)}"
        write_csv(folder / "results.csv", rows)
        (folder / "results.md").write_text(table)
        print(table)
        if len({row["revision"] for row in rows}) > 1:
            print("These runs come from different revisions of ocean-sim; results.csv names them.")
        _plot(folder, title, rows)
        print(f"Wrote results.csv, results.md, speed.png, efficiency.png and phases.png in {folder}")
    for job, report in reports.items():
        if not report:
            print(f"{job.folder.name} has no report; see {job.folder / 'job.log'}")
    return bool(done) and len(done) == len(reports)


def _plot(folder: Path, title: str, rows: list[Row]) -> None:
    try:
        from .plots import draw  # submitting jobs must not need Matplotlib
    except ModuleNotFoundError as error:
        raise UsageError(f"the plots need Matplotlib ({error}). Install it and run `scaling gather`") from error
    draw(folder, title, rows)
