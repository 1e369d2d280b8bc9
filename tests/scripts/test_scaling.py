"""Scaling studies, through the command that users run."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest
from studies.projection import Exchange, Network, Tile, measured_tile, project, project_strong
from studies.site import shipped_names

ROOT = Path(__file__).resolve().parents[2]
SCALING = [sys.executable, str(ROOT / "scripts" / "scaling")]
SMALL = ["--size=12x10x3", "--steps=2"]
AWKWARD = "a b 'c' \"d\" $(touch pwned) `e` %j #f \\g;"
RESULTS = ["results.csv", "results.md", "speed.png", "efficiency.png", "phases.png"]


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def scaling(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([*SCALING, *arguments], capture_output=True, text=True, timeout=120)


def column(folder: str, name: str) -> list[str]:
    with Path(folder, "results.csv").open() as file:
        return [row[name] for row in csv.DictReader(file)]


def test_a_study_runs_again_only_what_failed() -> None:
    Path("site.toml").write_text(
        'launcher = ["mpirun", "-n", "{ranks}"]\nsetup = ["test -e ../../ok -o ${PWD##*-} = 1"]'
    )
    study = ["strong", AWKWARD, "--site=site.toml", "--gpus=1,2", *SMALL]

    first = scaling(*study)
    assert first.returncode == 1 and "ranks-2 has no report" in first.stdout
    assert column(AWKWARD, "ranks") == ["1"]

    Path("ok").touch()
    second = scaling(*study)
    assert second.returncode == 0 and "ranks-1: done earlier" in second.stdout
    assert column(AWKWARD, "ranks") == ["1", "2"]
    assert len(set(column(AWKWARD, "state_hash"))) == 1
    assert not list(Path().rglob("pwned"))

    model = scaling("project", f"{AWKWARD}/ranks-2/report.json")
    assert "A model, not a measurement" in model.stdout and "8,192" in model.stdout


def test_a_study_through_real_slurm_ends_in_its_table_and_plots() -> None:
    Path("site.toml").write_text(
        'ranks_per_node = 4\nsbatch = []\nlauncher = ["srun", "--mpi=pmix"]\n'
        'environment = { OMPI_MCA_mpi_yield_when_idle = "1" }\nsetup = ["squeue -j $SLURM_JOB_ID -h -o %k > comment"]'
    )
    study = ["weak", AWKWARD, "--site=site.toml", "--gpus=1,2,4", f"--sbatch=--comment={AWKWARD}", *SMALL]
    with_slurm = ["timeout", "--signal=KILL", "120", ROOT / "tests" / "cluster" / "with-slurm"]

    run = subprocess.run([*with_slurm, *SCALING, *study], capture_output=True, text=True)

    if run.returncode == 77:
        pytest.skip(run.stdout)
    assert run.returncode == 0, run.stdout + run.stderr + "".join(log.read_text() for log in Path().rglob("*.log"))
    assert column(AWKWARD, "ranks") == ["1", "2", "4"]
    assert column(AWKWARD, "size") == ["12x10x3", "24x10x3", "24x20x3"]
    assert all(Path(AWKWARD, name).stat().st_size > 0 for name in RESULTS)
    assert Path(AWKWARD, "ranks-1", "comment").read_text() == AWKWARD + "\n"
    assert not list(Path().rglob("pwned"))


@pytest.mark.parametrize("site", sorted(set(shipped_names()) - {"local"}))
def test_shipped_sites_let_every_rank_see_its_nodes_gpus(site: str) -> None:
    assert scaling("weak", "study", f"--site={site}", "--gpus=2,512", "--dry-run").returncode == 0
    small, large = (Path(f"study/ranks-{ranks}/job.sh").read_text() for ranks in (2, 512))
    assert "--nodes=1\n" in small and "--ntasks-per-node=2\n" in small
    assert "--nodes=128\n" in large and "--size=24576x12288x64 --partition=32x16" in large
    assert "--gpu-bind=none" in large and "{" not in large
    assert ("boost_qos_bprod" in large) == (site == "leonardo") and "boost_qos_bprod" not in small
    assert ("export FI_MR_CACHE_MONITOR=disabled\n" in large) == (site == "alps")


def test_ranks_at_perlmutter_take_its_gpus_in_reverse() -> None:
    assert scaling("weak", "study", "--site=perlmutter", "--gpus=2", "--dry-run").returncode == 0
    script = Path("study/ranks-2/job.sh").read_text()
    assert "--gpus-per-node=4\n" in script  # or the first of the list would not exist, which hides them all
    assert " env CUDA_VISIBLE_DEVICES=3,2,1,0 " in script.partition("\nsrun ")[2]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["study", "--site=alpz"], "alps"),
        (["study", "--site=typo.toml"], "'ranks_per_nod'"),
        (["study", "--site=alps", "--size=8x8x8"], "size is 768x768x64"),
        (["study", "--site=alps", "--account=a\nb"], "control character"),
        (["study", "--site=alps", "--gpus=0"], "--gpus"),
        (["study", "--site=alps", "--gpus=1-4"], "such as 1,4,16"),
        (["new", "--site=alps", "--case=baroclinc"], "Did you mean baroclinic?"),
        (["new", "--site=alps", "--set=time.stepper=rk4"], '"ab2" or "rk3"'),
        ([".", "--site=alps"], "other files"),
    ],
)
def test_bad_input_is_named(arguments: list[str], named: str) -> None:
    Path("typo.toml").write_text('launcher = ["srun"]\nranks_per_nod = 4')
    assert scaling("weak", "study", "--site=alps", "--dry-run").returncode == 0
    refused = scaling("weak", *arguments, "--dry-run")
    assert refused.returncode == 2 and named in refused.stderr
    assert not Path("new").exists()


def test_the_projection_charges_what_overlap_cannot_hide() -> None:
    # 400 edge cells of 1 kB take 4 ms, and 8 messages 0.8 ms; 3 ms of that are hidden.
    tile = Tile(100, 100, compute=10e-3, exchanges=[Exchange(1, 1000, packing_per_edge_cell=0, overlap=3e-3)])
    one, many = project(tile, Network(latency=1e-4, bandwidth=1e8), [1, 8192])
    assert one["efficiency"] == 1
    assert many["ms_per_step"] == pytest.approx(11.8)
    assert many["efficiency_without_overlap"] == pytest.approx(10 / 14.8)


def test_strong_scaling_follows_the_measured_tiles_and_goes_no_further() -> None:
    measured = [Tile(400, 400, 16e-3, []), Tile(100, 100, 4e-3, [])]
    rows = project_strong(measured, Network(latency=1e-4, bandwidth=1e8), [1, 4, 16, 64])
    assert [row["ms_per_step"] for row in rows] == pytest.approx([16, 8, 4])
    assert [row["efficiency"] for row in rows] == pytest.approx([1, 0.5, 0.25])


def test_the_projection_finds_the_same_messages_from_any_partition() -> None:
    def edge_bytes(size: str, partition: str, *options: str) -> float:
        bench = [ROOT / "build" / "ocean-sim", "bench", "baroclinic", "--steps=1", "--report=r.json", "--overwrite"]
        subprocess.run(
            [*bench, f"--size={size}", f"--partition={partition}", *options], check=True, capture_output=True
        )
        tile = measured_tile(json.loads(Path("r.json").read_text()))
        return sum(exchange.calls * exchange.bytes_per_edge_cell for exchange in tile.exchanges)

    one_tile = edge_bytes("96x96x32", "1x1")
    for joins in ("true", "false"):  # the two differ by the corners
        assert one_tile == pytest.approx(edge_bytes("192x192x32", "2x2", f"--set=run.join_tiles={joins}"), rel=0.1)
