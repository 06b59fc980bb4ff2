"""Suites of 'firenet bench', and its gate. A slow plug-in sleeps, so load changes no verdict."""
import csv
import hashlib
import json
import math
import os
import signal
import subprocess
import time
from collections import Counter
from pathlib import Path

import pytest
from conftest import ROOT, firenet, refusal
from test_plugin import write
from test_race import around_kuhn, logger, rows_of, take_log, words_in

SUITE = """# A title: not a line

small:  3
the "rest" :\t8,12 --sample 4 --density=0.1,0.3  # Four points.
rooms:  --input "my rooms.txt" --hole 'o'
"""


@pytest.mark.parametrize("end, encoding",
                         [("\n", "utf-8"), ("\r\n", "utf-16"), ("\r", "utf-8-sig")])
def test_names_identify_the_points_in_every_format(end, encoding):
    Path("paper").mkdir()
    Path("paper/a.suite").write_bytes(SUITE.replace("\n", end).encode(encoding))
    firenet("gen 5,9,14 --sample 2 --with-holes -o", "paper/my rooms.txt")
    text = firenet(f"bench --suite paper/a.suite --plugin {write()} --solvers matching "
                   "--repetitions 2 -o a.csv -o a.json -o a.svg -o -").stdout
    rows = list(csv.DictReader(Path("a.csv").open()))
    assert [(row["name"], row["rows"]) for row in rows[::2]] == [
        ("small", "3"), *[('the "rest"', side) for side in ("8", "12") * 2],
        ("rooms", "5"), ("rooms", "9"), ("rooms", "14")]
    report = json.loads(Path("a.json").read_text())
    names = {entry["run_name"] for entry in report["benchmarks"]}
    assert len(names) == 16 and 'the "rest"/8x8, wall density 0.3/mine' in names
    assert 'the "rest", wall density 0.1' in words_in("a.svg") and "Timed, rooms:" in text

    means = text.split("over the 8 of 8 points that all these finished:\n")[1].split()
    for solver, shown in zip(means[::2], means[1::2], strict=True):
        mean = math.prod(float(row["ratio"]) for row in rows if row["solver"] == solver) ** (1 / 8)
        assert float(shown[:-1].replace(",", "")) == pytest.approx(mean, rel=0.01)
        assert report["geometric_means"]["ratios"][solver] == pytest.approx(mean, rel=0.01)
    assert len(means) == 4


def test_the_mean_is_over_the_points_that_all_finished():
    Path("a.suite").write_text("a: 4,8,70,80 --sample 2")
    crashes = around_kuhn("crashes.cpp", "if (rows == 8) abort()")
    text = firenet(f"bench --suite a.suite --plugin {write()} --plugin {crashes} --repetitions 2",
                   code=1).stdout
    assert "over the 1 of 4 points" in text
    assert len(rows_of("bench --suite a.suite --plugin mine.c --solvers none --repetitions 2")) == 2
    text = firenet("bench --suite a.suite --plugin mine.c --solvers none --repetitions 2 "
                   "-o a.svg -o a.json -o -").stdout
    assert "over the 2 of 4 points" in text and "80x80" in text


@pytest.mark.parametrize("line, cause", [
    ("My suite", "expected a name, a colon"), (": 4", "expected a name"), ("b:", "has no space"),
    ("a: 4", "called a too"), ("b: 4 --sampel 3", "did you mean '--sample'"),
    ("b: 4 --plugin x.c", "unknown option"), ("b: 4 --density 0.1", "needs --sample"),
    ('b: --input "x', "not closed"), ("b: --input gone.txt", "cannot open gone.txt"),
    ("b: 2 --where answer=9", "none to time"), ("b: --input out.csv", "would replace"),
    ("b: $(touch x)", "unexpected argument")])
def test_a_bad_line_is_refused_with_its_place_before_anything_is_timed(line, cause):
    Path("a.suite").write_text(f"a: 30 --sample 1\r\n\r\n{line}\r\n")
    plugin = write(FAULT="abort()")
    error = refusal("bench --suite a.suite -o out.csv --plugin", plugin)
    assert "a.suite:3: " in error and cause in error and not Path("out.csv").exists()


@pytest.mark.parametrize("words, cause", [
    ("--suite standrad", "give standard"), ("--suite /dev/null", "no line"),
    ("5 --suite standard", "does not combine"), ("3 --solvers none", "nothing to time"),
    ("3 --max-ratio 2", "needs --baseline"), ("3 --baseline mine", "one of naive"),
    ("3 --baseline naive --max-ratio 2", "needs a --plugin"), ("3 -o a -o ./a", "would replace"),
    ("3 --plugin mine.c --baseline mine --max-ratio 2", "needs a --plugin other")])
def test_what_cannot_be_done_is_refused(words, cause):
    if "mine.c" in words:
        write()
    assert cause in firenet("bench " + words, code=2).stderr


def test_a_suite_holds_the_boards_of_one_point_at_a_time():
    def peak_mib(lines):
        Path("a.suite").write_text("".join(
            f"{i}: 300 --sample 40 --density 0.99 --seed {i}\n" for i in range(lines)))
        process = subprocess.Popen("firenet bench --suite a.suite --solvers push-relabel "
                                   "--repetitions 2 -o a.csv".split(),
                                   env={**os.environ, "ASAN_OPTIONS": "quarantine_size_mb=1"})
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        return usage.ru_maxrss / 1024
    assert peak_mib(30) < peak_mib(2) + 40  # A line has 3.4 MiB.


def test_the_gate_fails_a_plug_in_that_is_slower_at_one_point():
    Path("a.suite").write_text("a: 400,420 --sample 1 --density 0.9")
    slow = around_kuhn("new/mine.cpp", "if (rows == 420) usleep(300000)")
    words = (f"bench --suite a.suite --plugin {around_kuhn('old/mine.cpp', '')} --plugin {slow} "
             "--solvers none --repetitions 4 --max-ratio 3 --baseline")
    failed = firenet(words + " old/mine --format csv", code=1)
    assert failed.stderr.startswith("FAILED: new/mine takes") and failed.stderr.count("\n") == 1
    assert "420x420" in failed.stderr
    rows = csv.DictReader(failed.stdout.splitlines())
    assert {row["ratio"] for row in rows if row["solver"] == "old/mine"} == {"1.000"}
    assert firenet(words + " new/mine").stdout.splitlines()[-1].startswith("OK: old/mine is within")


def test_the_gate_sees_a_rare_slow_board_and_says_where_it_is():
    slow = "".join(firenet("gen 60 --sample 700 --density 0.9").stdout.split()[-61:-1])
    plugin = around_kuhn("rare.cpp", f'if (!__builtin_strcmp(cells, "{slow}")) sleep(2)')
    text = firenet(f"bench 60 --sample 20 --density 0.9 --plugin {plugin} --solvers none --plugin "
                   f"{around_kuhn('old.cpp', '')} --baseline old --max-ratio 2", code=1).stdout
    assert "FAILED: rare takes" in text and "as long as old for 1,080 boards" in text
    assert "in repetition 6, the last 120 boards of --sample 740." in text


@pytest.mark.parametrize("space, least", [
    ("12 --up-to --squares --sample 5", 8 * 1024), ("--input many.txt", 70_000),
    ("30 --sample 5 --seed 1 --density 0.25 --where walls=242..300", 1024)])
def test_the_gate_sees_enough_boards_of_each_kind_of_space(space, least):
    firenet("gen 8 --sample 70000 -o many.txt")
    rows = rows_of(f"bench {space} --plugin {write()} --solvers none --baseline push-relabel "
                   "--max-ratio 1000")
    assert sum(int(row["boards_seen"]) for row in rows if row["solver"] == "mine") >= least


def test_a_plug_in_that_remembers_boards_gains_nothing_from_more_passes():
    words = f"bench 30 --sample 5 --plugin {logger('a')} --baseline matching --repetitions 2"
    firenet(words + " --solvers none --max-ratio 0.001", code=1)
    visits = Counter(map(tuple, take_log("a")))
    processes = {process for process, _ in visits}
    assert len(processes) >= 3 and len({board for _, board in visits}) >= 1024
    # Only the first set, on which it warms up, comes twice to one process.
    assert len({board for (_, board), count in visits.items() if count > 1}) <= 5


@pytest.mark.parametrize("function, space", [
    ("firenet_max_cells() { return 64; }", "8,9"), ("firenet_max_cells() { return 64; }", "9"),
    ("firenet_takes_holes() { return 0; }", "9 --hole-density 0.2")])
def test_the_gate_fails_a_plug_in_that_takes_less_than_the_baseline(function, space):
    Path("capped.cpp").write_text(
        f'#include "{ROOT}/examples/kuhn.cpp"\nextern "C" int {function}')
    words = f"bench {space} --sample 9 --plugin capped.cpp --baseline matching --max-ratio 1000"
    text = firenet(words + " --solvers none", code=1).stdout
    assert "FAILED: no time for 9x9: the baseline takes these boards, but capped takes" in text
    assert "OK" not in text


@pytest.mark.parametrize("side, finished", [(4, 0), (30, 2)])
def test_an_interrupt_keeps_the_finished_points_and_fails_the_gate(side, finished):
    Path("a.suite").write_text("a: 40,30,4,20 --sample 5")
    Path("a.csv").write_text("old")
    plugin = around_kuhn("mine.cpp",
                         f'if (rows == {side}) {{ static FILE* here = fopen("here", "w");'
                         'while (here && access("go", F_OK) != 0) usleep(1000); }')
    process = subprocess.Popen(
        f"firenet bench --suite a.suite --plugin {plugin} --baseline push-relabel --solvers none "
        "--max-ratio 1000 --time-limit 600 -o a.txt -o a.csv -o a.json -o a.svg".split())
    while not Path("here").exists() and process.poll() is None:
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    Path("go").touch()
    assert process.wait() == -signal.SIGINT
    if finished == 0:
        assert Path("a.csv").read_text() == "old" and not Path("a.txt").exists()
        return
    rows = csv.DictReader(Path("a.csv").open())
    assert {(row["rows"], row["partial"]) for row in rows} == {("4", "true"), ("20", "true")}
    text = Path("a.txt").read_text()
    assert "after 2 of 4 points" in text and "FAILED" in text and "OK" not in text
    assert any("partial" in words for words in words_in("a.svg"))
    report = json.loads(Path("a.json").read_text())
    assert report["partial"] and not report["ok"]


def test_the_gate_says_no_ok_for_a_wrong_plug_in():
    words = f"bench 3 --plugin {write(FAULT='return 0')} --baseline naive --max-ratio 1000"
    assert firenet(words, code=1).stdout.splitlines()[-1].startswith("FAILED")


def test_the_standard_suite_never_changes():
    lines = [line.split() for line in (ROOT / "bench" / "standard.suite").read_text().splitlines()
             if line and not line.startswith("#")]
    assert hashlib.sha256(repr(lines).encode()).hexdigest()[:16] == "39848382251aab9d"


@pytest.mark.parametrize("pattern, names", [
    ("^b/.*0.3/m", {"b/8x8, wall density 0.3/matching", "b/8x8, wall density 0.3/mine"}),
    ("-^b|matching", {"a/3x3/mine"}),
    ("3x3/mine --baseline matching", {"a/3x3/mine", "a/3x3/matching"})])
def test_a_filter_takes_a_part_of_a_suite(pattern, names):
    Path("a.suite").write_text("a: 3\nb: 8 --sample 9 --density 0.1,0.3")
    firenet(f"bench --suite a.suite --solvers matching --plugin {write()} -o a.json "
            f"--benchmark_filter={pattern}")
    entries = json.loads(Path("a.json").read_text())["benchmarks"]
    assert {one["run_name"] for one in entries} == names


@pytest.mark.parametrize("words, cause", [
    ("--benchmark_filter 4x4", "a name is like 'runs/3x3/mine'"),
    ("--benchmark_filter (", "regular expression"), ("--benchmark_repetitions=3", "--repetitions"),
    ("--benchmark_filter naive --baseline naive --max-ratio 9", "nothing to compare")])
def test_a_filter_that_leaves_nothing_to_do_is_refused(words, cause):
    assert cause in refusal(f"bench 3 --plugin {write()} {words}")


def test_built_in_solvers_are_chosen_for_each_point_and_the_mean_keeps_all_points():
    Path("a.suite").write_text("a: 4,8,70 --sample 50")
    text = firenet("bench --suite a.suite --repetitions 2 -o a.csv -o -").stdout
    rows = list(csv.DictReader(Path("a.csv").open()))
    assert {row["rows"] for row in rows if row["solver"] == "automaton"} == {"4", "8"}
    means = text.split("over the 3 of 3 points that all these finished:")[1].split()[::2]
    assert sorted(means) == ["matching", "push-relabel"]


def test_each_point_has_the_peak_memory_of_a_plug_in_and_its_exponent():
    plugin = around_kuhn("mine.cpp", "static std::vector<char> big; if (rows == 10) big.resize("
                         "200 << 20, 1)")
    text = firenet(f"bench 10,20 --sample 9 --solvers matching --plugin {plugin} --repetitions 2 "
                   "-o a.csv -o a.json -o -").stdout
    rows = {(row["solver"], row["rows"]): row for row in csv.DictReader(Path("a.csv").open())}
    assert int(rows["mine", "10"]["peak_bytes"]) > int(rows["mine", "20"]["peak_bytes"]) + 150e6
    assert rows["matching", "10"]["peak_bytes"] == "" and "its peak memory" in text
    times = [float(rows["mine", side]["median_seconds"]) for side in ("10", "20")]
    exponent = pytest.approx(math.log(times[1] / times[0], 4), abs=0.01)
    [entry] = [one for one in json.loads(Path("a.json").read_text())["benchmarks"]
               if one["name"] == "lone/10x10/mine_median"]
    assert float(rows["mine", "20"]["exponent"]) == exponent and entry["exponent"] == exponent
    assert entry["peak_bytes"] == int(rows["mine", "10"]["peak_bytes"])


def test_one_size_at_several_densities_is_one_panel():
    Path("a.suite").write_text("a: 20 --sample 9 --density 0.5,0.1,0.3\n"
                               "lattice: 9,30 --family lattice")
    firenet("bench --suite a.suite --solvers matching,push-relabel --repetitions 2 -o a.svg")
    words = words_in("a.svg")
    assert words.count("wall density") == 1 and words.count("time for a board") == 2
    assert not any("lattice, lattice" in text for text in words)


def test_rows_for_a_paper_keep_names_as_text():
    name = write("a|b_&%[x]*<i>.c")
    firenet("bench 3 --solvers none --repetitions 2 -o a.md -o a.tex --plugin", name)
    head, rule, row = Path("a.md").read_text().splitlines()
    assert head.startswith("| rows | cols | timed | solver | median\\_seconds |")
    assert rule.startswith("|--:|--:|---|---|--:|") and r"| a\|b\_\&%\[x\]\*\<i\> |" in row
    latex = Path("a.tex").read_text()
    assert r" & a\textbar{}b\_\&\%{[}x]{*}\textless{}i\textgreater{} & " in latex
    assert latex.endswith("\\\\\n\\bottomrule\n\\end{tabular}\n")


@pytest.mark.parametrize("words, row", [
    ("census 2", "| 2 | 2 | 2 | 7 |"), ("survey 2 --by answer", "| 2 | 7 | `../..` |"),
    ("search 1x3 --max answer --tries 99", "| 2 | `.X.` | true |")])
def test_other_commands_have_rows_for_a_paper_too(words, row):
    firenet(words + " -o a.md")
    assert row in Path("a.md").read_text().splitlines()
    assert "\\midrule" in firenet(words + " --format tex").stdout
