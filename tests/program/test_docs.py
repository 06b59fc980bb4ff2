"""Runs the commands that the docs and the help show."""
import csv
import re
from collections import Counter
from pathlib import Path

import pytest
from conftest import DATA, ROOT, dead_links, firenet, run

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "results" / "README.md"])


def as_pattern(shown):
    """A line "..." stands for any lines, and a time, rate or size for any other."""
    measure = r" *±?[\d.,]+(?: (?:ps|ns|us|ms|s|k|M|G|MiB)\b|x\b|%)"
    parts = ["(?:.*\n)*" if line == "..." else
             measure.join(map(re.escape, re.split(measure, line))) + "\n"
             for line in shown.splitlines()]
    return "".join(parts)


@pytest.mark.parametrize("page", [page for page in PAGES if "```console" in page.read_text()],
                         ids=lambda page: page.name)
def test_console_blocks_print_what_they_show(page):
    """Commands that are slow or need a cluster stand in blocks marked sh."""
    Path("examples").symlink_to(ROOT / "examples")
    for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.S):
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            code = re.search(r"# exits with (\d)$", command)
            printed = run("bash", "-o", "pipefail", "-c", f"exec 2>&1; {command}",
                          code=int(code[1]) if code else 0).stdout
            assert re.fullmatch(as_pattern(shown), printed.rstrip("\n") + "\n" * bool(printed)), (
                f"$ {command}\n{printed}")


def run_examples(command):
    text = firenet(f"{command} --help").stdout
    for example in text.split("\nExamples:\n")[1].splitlines():
        run("bash", "-o", "pipefail", "-c", example, code=1 if "greedy" in example else 0)
    groups = re.findall(r"^Commands[^\n]*:\n(.*?\n)\n", text, re.S | re.M)
    for line in "".join(groups).splitlines():
        run_examples(f"{command} {line.split()[0]}")


def test_every_help_has_examples_that_work():
    run_examples("")
    assert Path("4x4.bin").exists()


def test_links_lead_somewhere():
    assert not dead_links(PAGES)


def test_the_first_walk_through_shows_a_whole_short_plug_in():
    source = (ROOT / "examples" / "search.c").read_text()
    assert source in (ROOT / "docs" / "fix-a-solver.md").read_text() and source.count("\n") < 25


def test_the_stored_results_equal_the_reference():
    reference = set((DATA / "census.csv").read_text().split())
    assert reference <= set((ROOT / "results" / "census" / "answers.csv").read_text().split())
    by_guards = set((ROOT / "results" / "census" / "guards.csv").read_text().split())
    assert {line for line in (DATA / "census-guards.csv").read_text().split()
            if re.match("[4-6],[4-6],", line)} < by_guards
    reference |= set(firenet("census 6x7 --format csv").stdout.split())
    with_holes = set((DATA / "census-holes.csv").read_text().split())
    assert set(firenet("census 5 --with-holes --format csv").stdout.split()) <= with_holes
    for path in (ROOT / "results" / "sweeps").iterdir():
        for line in firenet("merge --format csv", path).stdout.splitlines()[1:]:
            fields = line.split(",")
            if path.name == "4x5-holes.json":  # The reference has no such counts.
                assert (sum(map(int, fields[9].split())), fields[7]) == (3**20, "0")
                continue
            assert {f"{fields[0]},{fields[1]},{answer},{count}" for answer, count in enumerate(
                fields[9].split())} <= (with_holes if "holes" in path.name else reference)


def stored(name):
    return list(csv.DictReader((ROOT / "results" / name).open()))


def test_the_stored_polyominoes_agree_with_oeis_a000105():
    free = Counter()
    for row in stored("surveys/polyominoes.csv"):
        free[int(row["open"])] += int(row["count"])
    assert [free[cells] for cells in (12, *range(14, 21))] == [
        63600, 901971, 3426576, 13079255, 50107909, 192622052, 742624232, 2870671950]


def test_the_stored_census_of_7x7_by_guards_has_all_layouts_and_all_crosses():
    counts = [int(row["count"]) for row in stored("census/7x7-guards.csv")]
    # One guard sees a cross. A straight one has a centre in each of its cells.
    centred = sum((row + 1) * (7 - row) for row in range(7)) ** 2
    again = 2 * 7 * sum((8 - length) * (length - 1) for length in range(1, 8))
    assert (sum(counts), counts[1]) == (2**49, centred - again)


def placements_of(boards):
    printed = firenet("solve --measures complete-placements", stdin="\n".join(boards)).stdout
    return re.findall(r": (\d+)", printed)


def test_the_stored_permutation_grids_have_the_values_that_the_docs_give():
    page = (ROOT / "docs" / "search.md").read_text()
    rows = stored("searches/permutations.csv") + stored("searches/side-17.csv")
    values = [row["complete-placements"] for row in rows]
    assert placements_of(row["board"] for row in rows) == values
    assert [row["proved"] for row in rows] == ["true"] * 16 + ["false"]
    assert [row["complete-placements"] for row in stored("surveys/permutations.csv")] == values[:12]
    assert f"| Most | {' | '.join(values[:16])} |" in page and values[16] in page


def test_layers_of_m_and_ones_and_m_are_best_up_to_side_16_and_not_at_17():
    def layered(side, m):
        walls = [*reversed(range(m)), *range(m, side - m), *reversed(range(side - m, side))]
        return "/".join("." * col + "X" + "." * (side - 1 - col) for col in walls)

    rows = stored("searches/permutations.csv") + stored("searches/side-17.csv")
    for side, row in enumerate(rows[1:], 2):
        best = max(map(int, placements_of(layered(side, m) for m in range(1, side // 2 + 1))))
        assert (best == int(row["complete-placements"])) == (side <= 16), side


def test_every_file_that_states_the_version_agrees():
    version = firenet("--version").stdout.split()[1]
    for name, line in [("pyproject.toml", f'version = "{version}"'),
                       ("CHANGELOG.md", f"## {version}"), ("CITATION.cff", f"version: {version}")]:
        assert line in (ROOT / name).read_text().splitlines()
