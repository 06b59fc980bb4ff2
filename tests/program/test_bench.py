import json
import shutil
import sys
from pathlib import Path

from conftest import ROOT, firenet_json, run


def test_every_benchmark_runs_and_a_wrong_solver_is_never_ranked():
    run("firenet-bench", "--smoke", "--benchmark_min_time=0.0001", "--benchmark_out=raw.json")
    entries = json.loads(Path("raw.json").read_text())["benchmarks"]
    names = [entry["name"].split("/") for entry in entries]
    assert {name[0] for name in names} == {
        path.stem for path in ROOT.glob("results/bench/*.json")} - {"standard"}
    solvers = firenet_json("solvers")["solvers"]
    assert {name[2] for name in names if name[0] == "runs"} > {one["name"] for one in solvers}
    failed = {entry["name"].split("/")[2] for entry in entries if entry.get("error_occurred")}
    assert failed == {one["name"] for one in solvers if not one["exact"]}

    run(sys.executable, "-B", ROOT / "scripts" / "report", "store", "raw.json", "runs.json")
    table = run(sys.executable, "-B", ROOT / "scripts" / "report", "show", ".", "runs").stdout
    assert "| running-sum | wrong answer |" in table


def test_the_figures_in_the_docs_are_those_in_results():
    for folder in ("docs", "results", "scripts"):
        shutil.copytree(ROOT / folder, folder)
    shutil.copy(ROOT / "README.md", ".")
    run(sys.executable, "scripts/report", "docs")
    for page in ("README.md", "docs/performance.md"):
        assert Path(page).read_text() == (ROOT / page).read_text()
