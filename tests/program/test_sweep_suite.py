"""'firenet sweep --suite', and what its built-in suite catches."""
import csv
import os
import re
from pathlib import Path

import pytest
from conftest import CXX, ROOT, firenet, firenet_json, refusal, run
from test_race import around_kuhn

FAULTY = ROOT / "tests" / "program" / "faulty.cpp"
FAULTS = re.findall(r"^  (\w+),? +//", FAULTY.read_text(), re.M)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    path = tmp_path_factory.mktemp("library") / "faulty.so"
    run(CXX, "-std=c++20", "-O2", "-shared", "-fPIC", FAULTY, "-o", path)
    return path


def with_fault(name):
    return {**os.environ, "FAULT": str(1 + FAULTS.index(name))}


def test_thorough_accepts_the_solver_without_a_fault(library):
    assert len(FAULTS) >= 12
    lines = firenet("sweep --suite thorough --plugin", library).stdout.splitlines()
    assert all(line.endswith("  ok") for line in lines[1:-2]) and lines[-1].startswith("OK: ")


@pytest.mark.parametrize("fault", FAULTS)
def test_thorough_catches_a_solver_that_is_right_up_to_4x4(library, fault):
    env = with_fault(fault)
    assert "--suite thorough" in firenet("sweep --plugin", library, env=env).stderr
    result = firenet("sweep --suite thorough --fail-fast --save bad.txt --plugin", library, code=1,
                     env=env)
    assert result.stdout.splitlines()[-1].startswith("FAILED: faulty is wrong on")
    assert max(map(len, (result.stdout + result.stderr).splitlines())) < 700
    if fault != "short_key":  # That needs an earlier board.
        words = "solve bad.txt --hole o"
        assert firenet(words).stdout != firenet(words, "--plugin", library, env=env).stdout


def test_thorough_has_every_pattern():
    patterns = re.findall(r"^  (\w+) +One (?:board|square)", firenet("survey --help").stdout, re.M)
    suite = (ROOT / "bench" / "thorough.suite").read_text()
    assert patterns and set(patterns) <= set(re.findall(r"--family (\S+)", suite)[0].split(","))


def test_boards_past_the_limits_of_a_solver_are_skipped_and_named(library):
    Path("a.suite").write_text("big: 30,40 --sample 5\nboth: 3,7 --sample 10\nfew: 2 --walls 1")
    words = f"sweep --suite a.suite --plugin {ROOT}/examples/search.c"
    text = firenet(words).stdout
    assert "OK: no mismatch in 14 boards of the suite a.suite. But search takes only" in text
    assert text.endswith("skipped 20 boards, in big, both.\n")
    assert re.search(r"big +0  search skips 10\n +both +10  ok; search skips 10\n", text)
    words += f" --plugin {library}"
    rows = csv.DictReader(firenet(words + " --format csv").stdout.splitlines())
    assert {(row["name"], row["solver"]): (row["boards"], row["skipped"]) for row in rows
            if row["solver"] in ("search", "faulty")} == {
        ("big", "search"): ("0", "10"), ("both", "search"): ("10", "10"),
        ("few", "search"): ("4", "0"), ("big", "faulty"): ("10", "0"),
        ("both", "faulty"): ("20", "0"), ("few", "faulty"): ("4", "0")}
    Path("a.suite").write_text("big: 30 --sample 5")
    assert "search" in refusal(words)


def test_a_crash_ends_the_suite_and_keeps_what_was_found_on_smaller_boards():
    Path("a.suite").write_text("c: 60 --sample 5\nb: 9 --sample 5\na: 7 --sample 5")
    plugin = around_kuhn("mine.cpp", "if (rows == 9) abort(); if (rows > 5) return 99")
    report = firenet_json("sweep --suite a.suite --plugin", plugin, code=1)
    assert not report["ok"] and "wrong on 5 boards and the plug-in mine" in report["verdict"]
    assert [(row["name"], row["finished"], row["mismatches"]) for row in report["rows"]
            if row["solver"] == "mine"] == [("c", False, 0), ("b", False, 0), ("a", True, 5)]
    [mine] = [solver for solver in report["solvers"] if solver["name"] == "mine"]
    assert mine["shrunk"]["board"] == ["X"] * 6


@pytest.mark.parametrize("words", ["5", "--shard 0/2", "--checkpoint saved", "--hole o"])
def test_a_suite_is_the_whole_job(words):
    assert "does not combine" in refusal("sweep --suite thorough " + words)


def test_a_large_counterexample_does_not_bury_the_verdict(library):
    result = firenet("sweep 40 --sample 9 --save bad.txt --plugin", library, code=1,
                     env=with_fault("byte_count"))
    assert max(map(len, (result.stdout + result.stderr).splitlines())) < 400
    assert "a board of 40x40" in result.stdout and Path("bad.txt").exists()


def test_a_line_that_keeps_no_board_is_refused():
    Path("a.suite").write_text("a: 3\nb: 30 --sample 20 --where answer=0")
    assert "line b in a.suite keeps no board" in refusal("sweep --suite a.suite")
    Path("a.suite").write_text("a: 3,7 --sample 20 --where rows=7")
    words = f"sweep --suite a.suite --solvers matching --plugin {ROOT}/examples/search.c"
    result = firenet(words, code=2)
    assert (result.stdout, result.stderr.splitlines()) == ("", [
        "note: added bitsliced as an independent reference",
        "firenet: the filters in a.suite keep no board that search takes"])


@pytest.mark.parametrize("space", ["3,4 --up-to", "3,4 --limit 10", "2,5 --walls 6",
                                   "4,3x5 --squares"])
def test_a_list_of_sizes_means_what_it_does_on_the_command_line(space):
    Path("a.suite").write_text(f"a: {space}")
    rows = firenet_json("sweep --suite a.suite --solvers matching")["rows"]
    assert {int(row["boards"]) for row in rows} == {int(firenet(f"gen {space} --count").stdout)}


@pytest.mark.parametrize("name", ["r.csv", "r.md", "r.tex"])
def test_a_crash_is_named_beside_rows(name):
    Path("a.suite").write_text("small: 5 --sample 5")
    plugin = around_kuhn("mine.cpp", "abort()")
    result = firenet(f"sweep --suite a.suite -o {name} --plugin", plugin, code=1)
    assert "the plug-in mine" in result.stderr and "small" in Path(name).read_text()
