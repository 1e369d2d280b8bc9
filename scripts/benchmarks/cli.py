"""Runs the benchmark table, and prints it beside the figures of Oceananigans and JAX."""

import argparse
import math
import subprocess
import sys
from pathlib import Path

from .results import NAMES, Results, compile_times, draw_roofline, speeds, stage_table
from .rows import Report, Row, bench, limits, read_groups


def parse(groups: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benchmark", description=__doc__)
    parser.add_argument("--group", action="append", choices=groups, help="repeatable; by default all for this device")
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build's folder (%(default)s)")
    parser.add_argument("--program", help="if not that build's ocean-sim")
    parser.add_argument("--steps", type=int, help="of each loop; by default up to 256, and fewer on a large grid")
    parser.add_argument("--stages", action="store_true", help="show every row's stages")
    parser.add_argument("--roofline", type=Path, metavar="FILE.png", help="draw the first row's")
    return parser.parse_args()


def default_steps(row: Row, on_gpu: bool) -> int:
    cells = math.prod(map(int, row.size.split("x")))
    return max(4, min(256, int((2.5e9 if on_gpu else 2e7) / cells)))


def run_group(rows: list[Row], program: str, steps: int | None, on_gpu: bool) -> tuple[Results, bool]:
    """Also says whether every run succeeded. One that fails is reported, and the rest go on."""
    results: Results = []
    all_ran = True
    for row in rows:
        reports: dict[str, Report] = {}
        for precision in row.precisions:
            try:
                reports[precision] = bench(program, row, precision, steps or default_steps(row, on_gpu))
            except subprocess.CalledProcessError as error:
                print(f"{row.label}, {precision}: {error.stderr.strip()}", file=sys.stderr)
                all_ran = False
        results.append((row, reports))
    return results, all_ran


def main() -> int:
    groups = read_groups()
    options = parse(list(groups))
    program = options.program or str(options.build.resolve() / "ocean-sim")
    try:
        device = limits(program)
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"benchmark: {program} does not run here; build it, and ask `ocean-sim doctor`. {error}", file=sys.stderr)
        return 2

    on_gpu = device["backend"] == "CUDA"
    rates = (f"{rate / 1e9:.0f} G/s in {NAMES[name]}" for name, rate in device["multiply_adds_per_second"].items())
    print(f"Limits: copy {device['copy_bytes_per_second'] / 1e9:.0f} GB/s; multiply-adds {', '.join(rates)}.")
    if (options.build / ".ninja_log").exists():
        print(compile_times(options.build))

    status = 0
    for name in options.group or [name for name in groups if (name != "cpu") == on_gpu]:
        results, all_ran = run_group(groups[name], program, options.steps, on_gpu)
        status |= not all_ran
        print(f"\n## {name}\n\n{speeds(results)}", end="", flush=True)
        for row, reports in results:
            for precision, report in reports.items() if row.work or options.stages else ():
                print(f"\n{row.label}, {NAMES[precision]}:\n\n{stage_table(row, report, device)}", end="")
            if options.roofline and row.work and reports:
                draw_roofline(options.roofline, row, reports, device)
                options.roofline = None
    return status
