import csv
import json
import os
import re
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import DATA, firenet, firenet_json, refusal, run, start

SAMPLE = "4\n.X..\n....\nXX..\n....\n2\nXX\n.X\n3\n.X.\nX.X\n.X.\n3\n...\n.XX\n.XX\n0\n"
INPUTS = DATA / "inputs"

# What standard error must say, where cases.tsv describes it in words.
MESSAGES = {
    "title.txt": r":1:1: note: skipped line 1 ",
    "fenced.txt": r":1:1: note: skipped line 1 ",
    "numbered-header.csv": r":1:1: note: skipped line 1 as a header",
    "bad-empty-cells.txt": r":1:1: line 1 has empty cells",
    "bad-encoding.txt": r":1:1: line 1 is not UTF-8",
    "bad-zero-grid.txt": r":1:1: .*digit symbols need flags and a size line",
    "bad-short-row.txt": r":6:3: line 6 has 2 cells, not 3",
    "bad-long-row.txt": r":2:3: line 2 has 3 cells, not 2",
    "bad-symbol.txt": r":2:2: unknown symbol '.'.*--open, --wall or --hole",
    "bad-truncated.txt": r":1:1: the board at line 1 ends after 2 of 4 rows",
    "bad-case-count.txt": r":1:1: 3 boards announced, 2 found",
    "bad-negative-size.txt": r":1:1: ",
    "bad-huge-size.txt": r":1:1: .*10000",
}


@pytest.mark.parametrize(
    "case", csv.DictReader((INPUTS / "cases.tsv").read_text().splitlines(), delimiter="\t"),
    ids=lambda case: case["file"])
def test_files_as_people_save_them(case):
    result = firenet("solve " + case["flags"], INPUTS / case["file"],
                     code=2 if "error" in case["result"] else 0)
    assert result.stdout.split() == re.match(r"[\d ]*", case["result"])[0].split()
    assert re.search(MESSAGES.get(case["file"], r"\A\Z"), result.stderr)


def test_files_and_standard_input_are_read_in_turn():
    result = firenet("solve", INPUTS / "clean.txt", "-", stdin=SAMPLE)
    assert result.stdout.split() == "7 1 3 5 1 5 2".split()


def test_each_answer_comes_before_the_next_board_is_needed():
    with start("solve") as process:
        for board, answer in [("2\n..\n..\n", "2\n"), ("1\nX\n", "0\n")]:
            process.stdin.write(board)
            process.stdin.flush()
            assert process.stdout.readline() == answer


def test_json_has_the_placement_and_the_cover():
    lines = firenet("solve --format json --hole o", stdin="2\nXX\n.X\n1 2\no.\n").stdout
    layout, with_hole = map(json.loads, lines.splitlines())
    assert layout == {"rows": 2, "cols": 2, "index": "11", "board": "XX/.X", "answer": 1,
                      "blockhouses": [[1, 0]],
                      "cover": [{"axis": "row", "row": 1, "col": 0, "length": 1}]}
    assert "index" not in with_hole and with_hole["blockhouses"] == [[0, 1]]


def test_svg_is_one_document_with_a_mark_for_each_blockhouse():
    picture = ElementTree.fromstring(firenet("solve --format svg", stdin=SAMPLE).stdout)
    assert len(picture.findall(".//{*}circle")) == 5 + 1 + 5 + 2


def test_a_wrong_answer_is_never_drawn():
    words = "solve --shape 4 --index 1 --solver running-sum"
    assert firenet(words).stdout == "5\n"
    assert "certified answer is 4" in refusal(words + " --show", code=1)


def test_a_board_past_a_solver_names_its_place_and_a_way_out():
    result = firenet("solve --solver bitsliced", stdin="1\n.\n1 65\n" + "." * 65, code=2)
    assert result.stdout == "1\n"
    assert re.search(r"<stdin>:3:1: .*up to 64 cells.*matching", result.stderr)


def test_bad_input_leaves_the_old_output():
    Path("out").write_text("old")
    refusal("solve -o out", stdin="1\n.\n2\n..\n")
    assert [path.read_text() for path in Path().iterdir()] == ["old"]


def test_count_gives_the_placements_of_each_size():
    assert firenet("solve --count", stdin="2\n..\n..\n1\nX\n").stdout == "2: 1 4 2\n0: 1\n"
    assert firenet_json("solve --count --shape 2 --index 0")["placements"] == ["1", "4", "2"]
    assert "narrow side up to" in refusal("solve --count", stdin=("." * 30 + "\n") * 30)


@pytest.mark.skipif(not os.access("/dev/shm", os.W_OK), reason="no /dev/shm")
def test_an_input_under_dev_is_guarded_and_a_device_is_not():
    with tempfile.NamedTemporaryFile(dir="/dev/shm") as file:
        assert "would replace" in refusal("solve", file.name, "-o", file.name)
    firenet("gen 1 -o /dev/null --expected /dev/null")


@pytest.mark.parametrize("words, name, start", [
    ("solve", "z.svg", "<svg"), ("census 2", "z.CSV", "rows,"), ("sweep 2", "r.json", "{"),
    ("table build 2", "t.h", "/* Fire"), ("table build 2", "t.hpp", "/* Fire"),
    ("table build 2", "t.js", "// Fire"), ("gen 1", "z.svg", "<svg"), ("solvers", "z.json", "{"),
    ("sweep 2 --shard 0/2", "z.csv", "rows,"), ("census 2", "z.txt", "2x2")])
def test_the_extension_chooses_the_format(words, name, start):
    assert "warning" not in firenet(words, "-o", name, stdin=SAMPLE).stderr
    assert Path(name).read_text().startswith(start)


def test_an_extension_that_cannot_be_written_is_refused():
    for name in ("paper.pdf", "paper.PNG"):
        assert "rsvg-convert" in refusal("bench 2 -o", name)
    for name in ("z.csv", "z.xlsx", "z.html", "z.h"):
        assert "--format text" in refusal("solve -o", name, stdin=SAMPLE)
        assert not Path(name).exists()
    assert "despite its name" in firenet("solve -o z.csv --format text", stdin=SAMPLE).stderr
    assert firenet("census 2 -o z.csv --format csv").stderr == ""


@pytest.mark.parametrize("text, answers", [
    ("0 1\n0 0\n0 0\n", "2"), ("0 0\n1 0\n", "2"), ("1 1\n0 1\n", "1"), ("1 1\n0\n", "1"),
    ("0;1;0\r\n\r\n1;1;1;1\r\n", "2 0"), ("0,1,2\n0,1,0\n", "2"), ("0.0,1.0,0.0\n", "2"),
    ("0.000000000000000000e+00 1.000000000000000000e+00 0.000000000000000000e+00\n", "2")])
def test_a_grid_of_digits_that_are_set_apart_needs_no_size(text, answers):
    assert firenet("solve --open 0 --wall 1", stdin=text).stdout.split() == answers.split()


@pytest.mark.parametrize("text, flags, said", [
    (",0,1\n0,.,X\n1,.,.\n", "", "header=False, index=False"),
    (".,X,,.\n.,.,,.\n", "", "column 3"),
    ("0,1,0\n0,0,0\n", "", "--open 0 --wall 1"), ("0.5 1.0 0.0\n", "--open 0 --wall 1", ":1:"),
    ("0,0;1,0\n", "--open 0 --wall 1", "decimal comma"), ("..\n", "--wall \u2122", "several"),
    ("0 0 0\n10 0\n", "--open 0 --wall 1", "set apart"),
    ("1.0\n0.0\n", "--open 0 --wall 1", "size"),
    ("nan,nan,0\n0,0,0\n", "--open 0 --wall 1", ":1:"),
    ("..\n", "--wall \U0001f44d\U0001f3fd", "several characters")])
def test_what_is_refused_has_its_cause(text, flags, said):
    assert said in refusal(f"solve {flags}", stdin=text)


def test_no_output_replaces_standard_input():
    Path("boards.txt").write_text(SAMPLE)
    for command in ("solve -o", "gen --input - -o", "sweep --input - --save"):
        errors = run("sh", "-c", f"firenet {command} boards.txt < boards.txt", code=2).stderr
        assert "standard input" in errors and Path("boards.txt").read_text() == SAMPLE


def test_a_wrong_answer_is_not_printed_beside_its_counts():
    assert "answer is 2" in refusal("solve --solver greedy --count", stdin="../.X", code=1)


def test_a_spreadsheet_loses_no_row_without_a_word():
    assert ":1:" in refusal("solve --open 0 --wall 1", stdin="#VALUE!,1,0\n0,0,0\n")
    assert "a new board" in firenet("solve", stdin='".."\n".."\n\n".."\n', code=2).stderr
    assert firenet("solve", stdin="My board\n0,1,2\n.,X,.\n").stdout == "2\n"


@pytest.mark.parametrize("words", ["--solver matching", "--solver automaton",
                                   "--measures answer,guards,best-placements"])
def test_boards_that_wait_for_each_other_keep_their_order(words):
    boards = "".join(firenet(f"gen {space} --with-holes").stdout[:-2] for space in (
        "6 --sample 300", "8x40 --sample 3", "5 --sample 1", "6 --sample 2"))
    lines = firenet(f"solve --hole o {words}", stdin=boards).stdout.splitlines()
    drawn = firenet(f"solve --hole o {words} --show", stdin=boards).stdout.splitlines()
    assert len(lines) == 306 and lines == [line for line in drawn if line[:1].isdigit()]


def test_a_board_past_a_limit_costs_the_boards_before_it_nothing():
    boards = firenet("gen 2,9 --family empty").stdout
    assert firenet("solve --solver bitsliced", stdin=boards, code=2).stdout == "2\n"
