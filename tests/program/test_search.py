import csv
import re
import signal
from pathlib import Path

import pytest
from conftest import ROOT, firenet, firenet_json, refusal, start, wait_until


def found(words, *more):
    text = firenet(f"search {words} --format csv", *more).stdout
    return [(int(value), board) for value, board, _ in list(csv.reader(text.splitlines()))[1:]]


def surveyed(words):
    return int(firenet(f"survey {words} --format csv").stdout.split()[1].split(",")[0])


@pytest.mark.parametrize("words", [
    "4 --max guards", "4x5 --walls 3 --min best-placements", "3 --with-holes --max best-placements",
    "3 --with-holes --walls 1-2 --max components", "4 --answer 6 --min walls",
    "4x5 --where convex=1 --where open=9 --max answer", "1 --family permutations --max answer",
    "7 --family permutations --max complete-placements"])
def test_it_finds_what_a_survey_does_and_stays_in_the_space(words):
    (value, board), = found(f"{words} --tries 30000 --save best.txt")
    assert value == surveyed(words)
    assert found(f"{words} --tries 1 --from best.txt") == [(value, board)]


def test_it_finds_the_extremes_of_spaces_too_large_to_visit():
    assert found("9 --max answer --tries 250000")[0][0] == 41
    (most, _), = found("11 --family permutations --max complete-placements --tries 20000")
    assert most == 3316625


@pytest.mark.parametrize("words", ["20 --max answer --tries 3000", "4,5 --max guards --tries 40000",
                                   "9 --family permutations --min best-placements --tries 6000"])
def test_the_seed_and_the_tries_alone_fix_the_result(words):
    results = [found(f"{words} --seed 5 --threads {threads}") for threads in (1, 2, 7)]
    assert results[0] == results[1] == results[2]
    if "answer" in words:
        assert results[0] != found(f"{words} --seed 6")


def test_a_solver_s_worst_board_beats_a_sample_and_goes_into_bench_and_judge():
    plugin = f"--plugin {ROOT / 'examples' / 'kuhn.cpp'}"
    report = firenet_json(f"search 12 {plugin} --max steps:kuhn --tries 4000 --save worst.txt")
    assert report["rows"][0]["steps:kuhn"] > 1.3 * surveyed(
        f"12 {plugin} --max steps:kuhn --sample 4000 --density 0-0.5")
    assert report["tries"] == [4000] and "no proof" in report["verdict"]
    assert "-O3" in report["counted_with"]["steps:kuhn"]
    assert "-O3" in firenet(f"search 2 {plugin} --max open --caption steps:kuhn --tries 1 "
                            "--where steps:kuhn=0-").stderr
    firenet("bench --input worst.txt --repetitions 2")
    firenet("judge --input worst.txt -- firenet solve")


def test_a_large_sample_does_not_use_up_the_tries():
    assert found("9 --max answer --sample 100000 --tries 50000")[0][0] > 35


def test_an_interrupt_keeps_the_best():
    Path("mark.c").write_text("""#include <stdio.h>
        int firenet_answer(int rows, int cols, const char* cells) {
          static int calls;
          if (++calls == 100) fclose(fopen("begun", "w"));
          return cells[0] == 'X'; }""")
    search = start("search 9 --plugin mark.c --max mark --tries 9000000000 --save best.txt")
    wait_until(Path("begun").exists)
    search.send_signal(signal.SIGINT)
    assert "before the search was interrupted" in search.communicate()[0]
    assert search.returncode == -signal.SIGINT and Path("best.txt").read_text().startswith("9\nX")


@pytest.mark.parametrize("words, cause", [
    ("9", "one of --max M and --min M"), ("9 --max rook-polynomial", "polynomials"),
    ("9 --max open --family polyominoes", "--family permutations"),
    ("--max open", "SIZE is missing"), ("4 --max open --unique", "leave it out"),
    ("--max open --input start.txt", "--from FILE"), ("30 --max guards", "narrow side"),
    ("3 --max open --from start.txt", "it is 2x2"), ("2 --max open --walls 9", "no board"),
    ("2 --max open --from start.txt --where answer=1", "it has answer=2"),
    ("--max open --from start.txt --family permutations", "no permutation"),
    ("3 --max open --answer 6 --tries 99", "does not show that there is none")])
def test_refusals(words, cause):
    Path("start.txt").write_text("../.X\n")
    assert cause in refusal(f"search {words}")


def test_the_help_and_the_advice_of_search_can_be_followed():
    assert not re.search("--(unique|limit|input|assume)", firenet("search --help").stdout)
    assert "write steps:kuhn for" in refusal("search 5 --max steps --plugin",
                                             ROOT / "examples" / "kuhn.cpp")


def test_a_stop_does_not_wait_for_a_slow_board():
    Path("slow.c").write_text("""#include <stdio.h>
        #include <unistd.h>
        int firenet_answer(int rows, int cols, const char* cells) {
          static int calls;
          if (++calls == 50) fclose(fopen("here", "w")), sleep(3000);
          return cells[0] == 'X';
        }""")
    process = start("search 5 --plugin slow.c --max slow --time-limit 3000 --threads 1")
    wait_until(Path("here").exists)
    process.terminate()
    assert "before the search was interrupted" in process.communicate(timeout=300)[0]
    assert process.returncode == -signal.SIGTERM


def test_a_search_ends_at_a_bound_of_its_measure_whatever_the_threads():
    words = "search 10 --walls 20-30 --min best-placements --tries 1000000000000 --threads"
    one, other = (firenet_json(words, threads) for threads in (1, 3))
    assert one == other and "optimal" in one["verdict"]
    assert [(row["best-placements"], row["proved"]) for row in one["rows"]] == [("1", True)]
    mixed = firenet_json("search 2,30 --max answer --tries 500")
    assert [row["proved"] for row in mixed["rows"]] == [True, False]
    assert "no proof" in mixed["verdict"]
    for measure, most in [("row-segments", 9), ("column-segments", 10)]:
        [row] = firenet_json("search 3x5 --max", measure)["rows"]
        assert (row[measure], row["proved"]) == (most, True)


EXACT = "--family permutations --max complete-placements --exact"


@pytest.mark.parametrize("start", ["", "--tries 1", "--tries 1 --seed 5 --threads 3"])
def test_an_exact_search_finds_what_a_survey_finds_from_any_start(start):
    surveys = csv.DictReader((ROOT / "results" / "surveys" / "permutations.csv").open())
    report = firenet_json(f"search 12 --up-to {EXACT} {start}")
    assert [(row["complete-placements"], row["proved"]) for row in report["rows"]] == [
        (row["complete-placements"], True) for row in surveys]
    assert report["rows"] == firenet_json(f"search 12 --up-to {EXACT} --threads 1")["rows"]
    assert "12! = 479,001,600 permutation grids" in report["verdict"]


@pytest.mark.parametrize("words, cause", [
    ("5 --max complete-placements --exact", "survey --max complete-placements"),
    ("5 --family permutations --min complete-placements --exact", "survey --min"),
    ("5 --family permutations --max answer --exact", "survey"),
    (f"5 {EXACT} --where guards=4", "survey"), (f"19 {EXACT}", "up to 18")])
def test_any_other_question_has_no_exact_search(words, cause):
    assert cause in refusal("search " + words)
