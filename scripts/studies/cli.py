"""The command line."""

import argparse
import math
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

from . import BAD_INPUT, UsageError
from .jobs import Job, in_queue, read_report
from .projection import Network, describe
from .results import gather
from .site import load_site, shipped_names
from .study import DEFAULT_SIZES, Study, counts

MOST_RANKS = 2**20
LONGEST_PAUSE = 60  # [s] between two looks at the queue


def rank_counts(text: str) -> list[int]:
    parts = text.replace(",", " ").split()
    if not parts or not all(part.isdecimal() and 1 <= int(part) <= MOST_RANKS for part in parts):
        raise argparse.ArgumentTypeError(f"{text!r} is not a list of numbers from 1 to {MOST_RANKS}, such as 1,4,16")
    return sorted(set(map(int, parts)))


def size(text: str) -> str:
    if not re.fullmatch(r"[1-9]\d*([xX][1-9]\d*){2}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not NXxNYxNZ, such as 768x768x64")
    return "x".join(map(str, counts(text)))


def positive(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive number")
    return float(text)


def _add_study_options(parser: argparse.ArgumentParser, kind: str) -> None:
    add = parser.add_argument
    add("folder", type=Path, help="for scripts, logs and results; the same command again repeats what failed")
    add("--site", required=True, help=f"{', '.join(shipped_names())}, or a site file")
    add("--gpus", type=rank_counts, default="1,2,4,8,16", help="numbers of ranks (default: %(default)s)")
    add("--case", default="baroclinic", help="a built-in case or a settings file (default: %(default)s)")
    what = "of each rank's tile" if kind == "weak" else "of the whole grid"
    add("--size", type=size, default=DEFAULT_SIZES[kind], help=f"{what} (default: %(default)s)")
    add("--precision", choices=["f64", "f32"], default="f64")
    add("--steps", type=int, default=256, help="in each of the two loops (default: %(default)s)")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="passed on to ocean-sim")
    add("--program", help="the ocean-sim to run (default: this checkout's build, or else the one on PATH)")
    add("--account", help="the Slurm account to charge")
    add("--time", default="15:00", help="Slurm's limit for each job (default: %(default)s)")
    add("--sbatch", action="append", default=[], metavar="OPTION", help="one more, written as --sbatch=--qos=debug")
    add("--no-wait", action="store_true", help="submit and return; `scaling gather` collects the results later")
    add("--dry-run", action="store_true", help="only write the scripts")
    parser.set_defaults(run=_run_study, kind=kind)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description="Scaling studies for ocean-sim.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    _add_study_options(commands.add_parser("weak", help="the same tile on each of more and more GPUs"), "weak")
    _add_study_options(commands.add_parser("strong", help="one grid over more and more GPUs"), "strong")

    collect = commands.add_parser("gather", help="make the table and plots of the jobs that have finished")
    collect.add_argument("folder", type=Path)
    collect.set_defaults(run=lambda options: gather(options.folder))

    model = commands.add_parser("project", help="model weak scaling from one report, or strong scaling from several")
    model.add_argument(
        "report",
        type=Path,
        nargs="+",
        help="from ocean-sim bench --report; for strong scaling, the whole grid and smaller ones",
    )
    model.add_argument("--latency", type=positive, default=10, help="us a message (default: %(default)s)")
    model.add_argument("--bandwidth", type=positive, default=20, help="GB/s a GPU, each way (default: %(default)s)")
    model.add_argument("--gpus", type=rank_counts, default="1,2,4,16,128,1024,8192", help="(default: %(default)s)")
    model.set_defaults(run=_run_projection)
    return parser


def _find_program(name: str | None) -> str:
    checkout = Path(__file__).resolve().parents[2]
    # Installed, the command is a link that lies beside the program.
    folders = [checkout / "build", Path(sys.argv[0]).absolute().parent, *os.get_exec_path()]
    program = shutil.which(name) if name else shutil.which("ocean-sim", path=os.pathsep.join(map(str, folders)))
    if not program:
        raise UsageError(f"cannot find the program {name or 'ocean-sim'}. Build it, or name it with --program")
    return str(Path(program).absolute())


def _wait_for(jobs: list[Job]) -> None:
    print("Waiting for the jobs. Ctrl-C leaves them queued; the same command picks them up again.", flush=True)
    pause = 1.0
    while in_queue(jobs):
        time.sleep(pause)
        pause = min(1.2 * pause, LONGEST_PAUSE)


def _run_study(options: argparse.Namespace) -> bool:
    site = load_site(options.site)
    program = _find_program(options.program)
    uses_slurm = site.sbatch is not None
    if uses_slurm and not options.dry_run and not shutil.which("sbatch"):
        raise UsageError("there is no sbatch here. Use --site local, or --dry-run to see the scripts")
    if options.steps < 1:
        raise UsageError(f"--steps is {options.steps}, but must be at least 1")
    study = Study(options.kind, options.case, options.size, options.precision, options.steps, options.set)
    study.check(program, options.gpus[0])
    study.claim(options.folder)
    account = [f"--account={options.account}"] if options.account else []
    sbatch_options = [f"--time={options.time}", *account, *options.sbatch]

    jobs = [Job(options.folder, ranks) for ranks in options.gpus]
    queued = in_queue(jobs) if uses_slurm else []
    all_accepted = True
    for job in jobs:
        print(f"{job.folder.name}: ", end="", flush=True)
        if job.report or job in queued:
            print("done earlier" if job.report else f"still in the queue as job {job.slurm_id}")
            continue
        job.write_script(site, sbatch_options, [program, *study.bench_arguments(job.ranks)])
        if options.dry_run:
            print(f"wrote {job.folder / 'job.sh'}")
        elif uses_slurm:
            refusal = job.submit()
            all_accepted &= not refusal
            print(refusal or f"submitted as job {job.slurm_id}")
        else:
            job.run_here()
            print("done" if job.report else "failed")
    if options.dry_run or (uses_slurm and options.no_wait):
        return all_accepted
    if uses_slurm and in_queue(jobs):
        _wait_for(jobs)
    return gather(options.folder)


def _run_projection(options: argparse.Namespace) -> bool:
    reports = []
    for path in options.report:
        report = read_report(path)
        if not report or "halo" not in report:
            raise UsageError(f"{path} is missing, or is not a report of ocean-sim")
        if report["steps"] < 1:
            raise UsageError(f"{path} is of a run that took no steps")
        reports.append(report)
    print(describe(reports, Network(options.latency / 1e6, options.bandwidth * 1e9), options.gpus), end="")
    return True


def main() -> int:
    options = _parser().parse_args()
    try:
        return 0 if options.run(options) else 1
    except (UsageError, OSError, subprocess.CalledProcessError) as error:
        print(f"scaling: {error}", file=sys.stderr)
        return BAD_INPUT if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        return 130
