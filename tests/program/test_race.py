"""'firenet bench'. No test here depends on a time."""
import csv
import json
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import firenet, firenet_json, refusal
from test_plugin import TRAP, write


def rows_of(words, **options):
    return list(csv.DictReader(firenet(words + " --format csv", **options).stdout.splitlines()))


def words_in(path):
    return [element.text or "" for element in ElementTree.parse(path).iter()]


def test_the_right_solvers_are_ranked_in_every_format():
    words = (f"bench 3 --repetitions 2 --solvers automaton --plugin {write('<a&b>.c')} "
             f"--plugin {write('=wrong.c', FAULT='return 0')}")
    text = firenet(words, code=1).stdout
    assert "in runs of consecutive layouts: all 512 layouts of 3x3" in text
    assert "=wrong is wrong, and not ranked. " + TRAP in text
    rows = {row["solver"]: row for row in rows_of(words, code=1)}
    assert {name: (row["right"], row["boards_timed"]) for name, row in rows.items()} == {
        "automaton": ("true", "512"), "<a&b>": ("true", "512"), "'=wrong": ("false", "512")}
    assert rows["'=wrong"]["ratio"] == ""
    timed = {entry["name"] for entry in firenet_json(words, code=1)["benchmarks"]
             if entry.get("aggregate_name") == "median"}
    assert timed == {f"runs/3x3/{name}/min_time:0.040/manual_time_median"
                     for name in ("automaton", "<a&b>")}
    firenet(words, "-o", "race.svg", code=1)
    assert "<a&b>" in words_in("race.svg")
    assert TRAP in refusal("bench 3 --solvers matching --plugin", write(FAULT="abort()"), code=1)


def test_a_slow_start_hides_no_board():
    Path("slow.c").write_text(
        f'#define firenet_answer later\n#include "{write(FAULT="return 0")}"\nint usleep(int);\n'
        "#undef firenet_answer\nint firenet_answer(int rows, int cols, const char* cells) {\n"
        "static int calls; if (calls++ < 40) usleep(4000); return later(rows, cols, cells); }")
    assert TRAP in firenet("bench 3 --solvers matching --plugin slow.c", code=1).stdout


@pytest.mark.parametrize("space, boards", [
    ("4", 65536), ("5 --sample 65536 --hole-density 0.1", 65536), ("5 --where walls=2", 300),
    ("6", 2**20), ("3x4 --with-holes", None)])
def test_all_solvers_get_the_same_boards_and_a_small_space_whole(space, boards):
    rows = rows_of(f"bench {space} --repetitions 2 --solvers matching,push-relabel")
    assert rows[0]["boards_timed"] == rows[1]["boards_timed"]
    assert boards is None or int(rows[0]["boards_timed"]) == boards


def test_slow_solvers_are_left_out_with_a_note():
    result = firenet("bench 4 --sample 1000000 --repetitions 2")
    assert "naive" in result.stderr and "naive" not in result.stdout


def test_curves_have_a_point_for_each_combination():
    for folder in ("old", "new"):
        Path(folder).mkdir()
        write(f"{folder}/mine.c")
    words = ("bench 10,20,70 --sample 2 --density 0.1,0.3 --repetitions 2 --solvers matching "
             "--plugin old/mine.c --plugin new/mine.c")
    rows = rows_of(words)
    assert {(row["rows"], row["cols"], row["density"], row["solver"]) for row in rows} == {
        (side, side, density, solver) for side in ("10", "20", "70") for density in ("0.1", "0.3")
        for solver in ("matching", "old/mine", "new/mine") if side != "70" or solver == "matching"}
    result = firenet(words, "-o", "curves.svg")
    assert "up to 4096 cells" in result.stderr
    assert sum("exponent" in text for text in words_in("curves.svg")) == 6


def test_each_point_has_its_name_and_its_space_in_json():
    words = "bench 9,12 --family spiral,permutations --sample 3 --solvers matching"
    runs = [entry for entry in firenet_json(words)["benchmarks"]
            if entry["run_type"] == "iteration"]
    assert len({entry["name"] for entry in runs}) == len({entry["label"] for entry in runs}) == 4
    assert all(entry["cpu_time"] == entry["real_time"] for entry in runs)
    assert firenet(words + " --repetitions 2").stdout.count("\n  exponent") == 2


@pytest.mark.parametrize("variable", [
    "FILTER", "FORMAT", "LIST_TESTS", "REPORT_AGGREGATES_ONLY", "DISPLAY_AGGREGATES_ONLY"])
def test_the_variables_of_google_benchmark_hide_nothing(variable):
    output = firenet("bench 2 --solvers matching --repetitions 2 --format json",
                     env={**os.environ, f"BENCHMARK_{variable}": "true"}).stdout
    assert [entry["run_type"] for entry in json.loads(output)["benchmarks"]].count("iteration") == 2


def test_the_functions_that_are_not_timed_are_checked_too():
    Path("mine.c").write_text(
        f'#define firenet_answer right\n#include "{write("right.c", BULK=1)}"\n'
        "#undef firenet_answer\nint firenet_answer(int r, int c, const char* s) { return -1; }")
    assert "in firenet_answer," in firenet("bench 7 --plugin mine.c", code=1).stdout
    rounds_up = write(BULK=1, AFTER_BULK="if (count % 64) answers[count] = 1")
    assert "past the end" in refusal("bench 3 --solvers matching --plugin", rounds_up, code=1)
