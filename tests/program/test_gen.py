import hashlib
import json
import re
import signal
from pathlib import Path

import pytest
from conftest import firenet, firenet_json, refusal, start


def test_layouts_come_in_index_order_with_a_closing_zero():
    assert firenet("gen 1x2 --up-to").stdout.split("\n") == [
        "1", ".", "1", "X", "1 2", "..", "1 2", "X.", "1 2", ".X", "1 2", "XX", "0", ""]


@pytest.mark.parametrize("words, count", [
    ("4 --up-to --squares", 66066), ("3 --unique", 102), ("8 --walls 2", 2016),
    ("4 --answer 7", 296), ("4 --answer 8 --walls 6 --unique", 1), ("2 --walls 5", 0),
    ("40x70 --sample 5 --density 0.1", 5), ("2 --up-to --sample 3", 12)])
def test_solve_gives_what_gen_expects(words, count):
    boards = firenet(f"gen {words} --expected answers").stdout
    answers = firenet("solve --solver matching", stdin=boards).stdout
    assert answers == Path("answers").read_text()
    assert answers.count("\n") == count == int(firenet(f"gen {words} --count").stdout)


def test_counts_need_no_visit():
    assert int(firenet("gen 8 --count").stdout) == 2**64
    assert int(firenet("gen 8 --answer 32 --count").stdout) == 8


def test_a_sample_is_the_one_that_a_sweep_draws():
    firenet("gen 6 --sample 500 --seed 3 --expected answers")
    answers = [int(word) for word in Path("answers").read_text().split()]
    histogram = firenet_json("sweep 6 --sample 500 --seed 3")["spaces"][0]["answers"]
    assert histogram == [answers.count(k) for k in range(len(histogram))]


def test_a_seed_gives_the_same_boards_everywhere():
    boards = firenet("gen 2x9 --sample 1 --seed 4 --density 0.3").stdout
    assert boards == "2 9\n....XX.XX\nX.....X..\n0\n"


def test_a_seed_gives_the_boards_of_release_1_past_64_cells():
    assert firenet("gen 3x23 --sample 1 --seed 2").stdout.split()[2:5] == [
        ".XXXX.X.X...X....XXXX..", "X.XXX.X.XX..X.X.....X.X", "....X.X...X.....X.XXX.."]
    boards = firenet("gen 70x130 --sample 3 --seed 9 --density 0.15").stdout
    assert hashlib.sha256(boards.encode()).hexdigest() == (
        "ab7efca2c95471226c7a14b709b775a54ad6a2cf50ed677c56f6d69ba47ce2ed")


@pytest.mark.parametrize("words, answer, count", [
    ("8", 32, 8), ("7", 25, 1), ("6", 18, 8), ("8 --sample 1000", 28, 1000),
    ("8 --walls 13 --limit 5", 20, 5), ("5x30 --sample 20", 60, 20), ("30x5 --limit 20", 60, 20)])
def test_the_boards_behind_a_count_are_certified(words, answer, count):
    boards = firenet(f"gen {words} --answer {answer}").stdout
    solved = map(json.loads, firenet("solve --format json", stdin=boards).stdout.splitlines())
    assert [(one["answer"], len(one["cover"])) for one in solved] == [(answer, answer)] * count
    assert len(set(re.split(r"\d+", boards)[1:])) >= min(count, 20)


@pytest.mark.parametrize("words", ["4", "3x5", "3 --with-holes", "2x4 --with-holes --up-to"])
def test_the_formula_for_symmetry_classes_equals_a_visit(words):
    assert (firenet(f"gen {words} --unique --count").stdout
            == firenet(f"gen {words} --unique --walls 0-99 --count").stdout)


def test_symmetry_classes_are_counted_without_a_visit():
    assert int(firenet("gen 8 --unique --count").stdout) == 2305843028004192256  # OEIS A054247


def test_a_search_prints_boards_as_it_finds_them_and_obeys_ctrl_c():
    with start("gen 5 --with-holes --answer 5 --limit 1000000000000") as process:
        assert [process.stdout.readline() for _ in range(2)] == ["5\n", ".....\n"]
        process.send_signal(signal.SIGINT)
        process.communicate()
        assert process.returncode == -signal.SIGINT


def test_a_search_of_too_many_cells_is_refused():
    assert "2^46 cells" in refusal("gen 100 --walls 3 --answer 104 --count")


@pytest.mark.parametrize("words", ["gen 10 --answer 12 --limit 1",
                                   "gen 7 --with-holes --answer 1 --limit 1"])
def test_the_advice_for_a_search_works(words):
    message = refusal(words)
    assert "--sample" not in message
    assert "." in firenet(words + " " + re.search(r"--walls \d+-\d+", message)[0]).stdout


def test_no_advice_names_walls_that_cannot_give_the_answer():
    assert refusal("gen 10 --answer 50 --limit 1").count("so take a smaller shape. ") == 1


def test_a_limit_keeps_the_check_of_the_disk_and_the_searches_of_release_2():
    assert "the disk has" in refusal("gen 8 --answer 16 --limit 1000000000000 -o large.in")
    assert firenet("gen 100 --walls 3 --answer 100 --limit 1").stdout.count("X") == 3


def test_an_input_past_the_bounds_of_its_problem_is_noted():
    words = "--family empty --problem poj2226"
    assert "go up to 50, and those of these boards up to 60" in firenet(f"gen 60 {words}").stderr
    assert firenet(f"gen 50 {words}").stderr == firenet("gen 60 --family empty").stderr == ""


def test_it_says_how_many_boards_a_limit_found():
    for words, found in [("2 --where guards=3", "0 boards"), ("2 --answer 2", "7 boards"),
                         ("--input -", "1 board")]:
        assert firenet(f"gen {words} --limit 20", stdin="../..").stderr == (
            f"note: found {found}, fewer than --limit 20\n")
    assert firenet("gen 2 --answer 2 --limit 7").stderr == ""
