import json
import resource
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import DATA, ROOT, firenet, firenet_json, refusal, start, wait_until

FLAT = DATA / "v1" / "flat-3x3.bin"
GUARDS = DATA / "tables-v2" / "compact-2x3-holes-guards.bin"


def test_a_pipe_gets_the_bytes_of_the_file():
    piped = subprocess.check_output("firenet table build 3 -o -".split())
    assert piped == FLAT.read_bytes()


def test_lookup_and_info():
    assert firenet("table lookup", FLAT, 0, 170, 511).stdout == "3\n5\n0\n"
    assert firenet("table lookup", FLAT, stdin="0, 170\r\n\n511").stdout == "3\n5\n0\n"
    assert "<stdin>:2:1" in firenet("table lookup", FLAT, stdin="0\nx\n", code=2).stderr
    assert firenet_json("table lookup", FLAT, 170) == {"index": "170", "answer": 5}
    assert "from 0 to 511" in refusal("table lookup", FLAT, 0, 512)
    assert "not '-1'" in refusal("table lookup", FLAT, -1)
    info = firenet_json("table info", DATA / "v1" / "compact-3x4.bin")
    assert (info["kind"], info["states"], info["layouts"]) == ("compact", 15, "4096")


def test_lookup_takes_boards_on_one_line():
    assert firenet("table lookup", FLAT, ".X./X.X/.X.", 0, "#.......x").stdout == "5\n3\n3\n"
    assert firenet("table lookup", FLAT, stdin='XXX/XXX/XX.\n"XX./XXX/XXX",0').stdout == "1\n1\n3\n"
    assert firenet_json("table lookup", GUARDS, "Xo./...") == {"index": "7", "guards": 1}
    for board, cause in [("../../..", "not of 3x2"), (".o./.../...", "--with-holes"),
                         (".../.O./...", "o a hole"), (".../../...", "row")]:
        assert cause in refusal("table lookup", FLAT, board)
    assert "not of 1x3" in firenet("table lookup", FLAT, stdin="XXX\n...\n...", code=2).stderr
    assert "no board" in firenet("table lookup", FLAT, stdin="WW./.../...\n0", code=2).stderr
    assert firenet("table lookup", FLAT, stdin="obs.\norder/index\n0").stdout == "3\n"
    assert "from 0 to 728" in refusal("table lookup", GUARDS, 729)


def test_a_table_of_another_measure_says_so_and_is_no_solver():
    assert "measure   guards" in firenet("table info", GUARDS).stdout
    for words in ("solve", "sweep", "bench"):
        assert "holds the measure guards" in refusal(f"{words} --table", GUARDS)
    assert "all 729 values" in firenet("table verify", GUARDS).stdout
    assert firenet_json("table verify", GUARDS)["independent"]
    assert not firenet_json("table verify", GUARDS.with_name("flat-2x3-guards.bin"))["independent"]


def test_verify_needs_the_plug_in_of_a_measure_and_sees_another():
    source = (ROOT / "examples" / "segments.c").read_text()
    Path("mine.c").write_text(source)
    assert "write mine or steps:mine in --measure" in refusal(
        "table build 3 --measure-plugin mine.c -o t")
    words = "table build 3 --measure mine --measure-plugin mine.c -o t"
    assert "holes" in refusal(words + " --with-holes")
    assert "the same code again" in firenet(words).stderr
    assert "--measure-plugin FILE" in refusal("table verify t")
    assert "the same code again" in firenet("table verify t --measure-plugin mine.c").stdout
    Path("mine.c").write_text(source.replace("in_rows < in_cols", "in_rows > in_cols"))
    report = firenet_json("table verify t --measure-plugin mine.c", code=1)
    assert not report["same_code"] and report["counterexample"] == {
        "board": [".X.", "...", "..."], "expected": 4, "actual": 3}


@pytest.mark.parametrize("words, cause", [
    ("7 --measure guards --compact", "2^49 layouts"), ("7 --with-holes --compact", "40 with holes"),
    ("6 --with-holes", "--compact"), ("3 --measure rook-polynomial", "one number"),
    ("3 --measure guards --solver naive", "unknown option"),
    ("5x6 --measure walls --format js", "--compact")])
def test_what_cannot_fit_or_finish_is_refused_at_once(words, cause):
    assert cause in refusal(f"table build {words} -o t")
    assert not Path("t").exists()


def test_a_table_is_a_solver():
    assert firenet("solve --shape 3 --index 170 --table", FLAT).stdout == "5\n"
    assert "only 3x3" in refusal("solve --shape 4 --index 0 --table", FLAT)
    assert "only 3x3" in refusal("sweep 4 --table", FLAT)
    space, = firenet_json("sweep", "--table", FLAT)["spaces"]
    assert space["solvers"][-1]["name"] == "table"
    words = "sweep --solvers automaton --table"
    assert "added bitsliced" in firenet(words, DATA / "v1" / "compact-3x4.bin").stderr


def test_verify_says_what_it_checked_and_fails_on_damage():
    assert "all 512 answers" in firenet("table verify", FLAT).stdout
    Path("cut").write_bytes(FLAT.read_bytes()[:-1])
    assert "truncated" in refusal("table verify cut", code=1)
    assert not firenet_json("table verify cut", code=1)["ok"]
    assert "truncated" in refusal("table lookup cut 0")
    assert "no firenet table" in refusal("table verify", ROOT / "LICENSE")


def test_a_full_disk_or_a_kill_leaves_the_old_file():
    shutil.copy(FLAT, "table")
    assert "cannot write table" in refusal(
        "table build 4 -o table",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999)))
    with start("table build 5x6 --threads 1 -o table") as process:
        wait_until(lambda: "wchar: 0\n" not in Path(f"/proc/{process.pid}/io").read_text())
        process.kill()
    assert Path("table").read_bytes() == FLAT.read_bytes()


def test_the_committed_results_are_what_a_build_gives():
    for name, form in [("4x4.bin", "bin"), ("firenet_4x4.h", "c")]:
        firenet(f"table build 4 --format {form} -o {name}")
        assert Path(name).read_bytes() == (ROOT / "results" / "tables" / name).read_bytes()


@pytest.mark.parametrize("other", ["2x8", "3"])
def test_a_running_lookup_keeps_its_table(other):
    firenet("table build 4 -o open.bin")
    firenet(f"table build {other} -o other.bin")
    with start("table lookup open.bin") as process:
        print(32768, file=process.stdin, flush=True)
        assert process.stdout.readline() == "4\n"
        shutil.copyfile("other.bin", "open.bin")
        assert process.communicate("32768\n") == ("4\n", "")


@pytest.mark.parametrize("typed, indices, said", [
    ('"1,234"\n7\n', [1234, 7], ""), ('"1,234";"12,345"," 5 "', [1234, 12345, 5], ""),
    ("1, 234 567;8,9", [1, 234, 567, 8, 9], ""), ("1,234\n5,678", None, "write 1234 for one"),
    ("5\t1,234", None, "write 1234"), ("0,,770", None, ":1:1: line 1 has an empty cell"),
    ("0\t\t770", None, "empty cell"), ('""\n5', None, "empty cell"),
    (",5,\n,6,\n,,", [5, 6], "at the edge"),
    ("1, 2, 3\t\n4, 5", [1, 2, 3, 4, 5], ""), ("0\t\n770", [0, 770], ""), ("0,1", [0, 1], ""),
    ('Report\n""\nindex\n7', [7], "line 3 as a title"), ("OOOO\nOOOO\n5", None, ":1:1: "),
    ("OOOO/OOOO/OOOO/OOOO\n5", None, ":1:1: "), ("OWOOOOOOOOOOOOOO\n5", None, ":1:1: "),
    ("@X../..../..../....", None, "is a blockhouse"), ("\n5\n6\n\n", [5, 6], ""),
    ("770.0", [770], ""), ("1.000", None, "1.000"),
    ("770,0", None, "write 770 for one"), ("770, 0", [770, 0], ""), ("1 034", None, "write 1034"),
    ("Week 3,\nindex\n5,\n", [5], "line 2 as a title"),
    ('"1 234"', None, "not '1 234'"), ('"12,34"', None, "not '12,34'"), ('"0,123"', None, "0,123"),
    ("1\u00a0234", None, "thousands"), ("1.234", None, "not '1.234'"), ("NaN\n5", None, "NaN"),
    ("index,answer\n0,4", None, "not 'index'"), ("x12\n5", None, "not 'x12'")])
def test_no_index_is_split_or_dropped_in_silence(typed, indices, said):
    result = firenet("table lookup --format json", ROOT / "results" / "tables" / "4x4.bin",
                     stdin=typed, code=0 if indices else 2)
    read = [int(json.loads(line)["index"]) for line in result.stdout.splitlines()]
    assert read == (indices or []) and said in result.stderr and bool(said) == bool(result.stderr)


@pytest.mark.parametrize("typed", ["0\n\n7", '0\n""\n7', "5,1\n2,\n3,4", "5,1\n,2", "5,1\n,\n3,4"])
def test_an_empty_cell_never_shifts_the_later_values(typed):
    result = firenet("table lookup", FLAT, stdin=typed, code=2)
    assert result.stderr.startswith("firenet: <stdin>:2:1: line 2 has an empty cell")


def test_a_header_of_pandas_is_not_looked_up():
    assert "could be indices, or a header" in firenet("table lookup", FLAT, stdin="0,1\n7,8",
                                                      code=2).stderr
    assert firenet("table lookup", FLAT, stdin="0, 1\n7,8").stdout.count("\n") == 4


def test_a_slow_table_of_guards_names_the_quick_way():
    words = "table build --measure guards -o t.bin"
    assert "with --compact it takes far less" in refusal(words, "12x4")
    assert "a table of 12x4 with --compact" in refusal(words, "4x12", "--compact")
