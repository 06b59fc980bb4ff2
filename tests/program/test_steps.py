"""Counted steps, and means."""
import csv
import json
import os
import shutil
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import CC, CXX, DATA, ROOT, firenet, firenet_json, refusal, run

KUHN = ROOT / "examples" / "kuhn.cpp"
SEARCH = (ROOT / "examples" / "search.c").read_text().replace("int firenet_answer", "int solve")


def wrapped(body):
    """A right solver, which runs `body` first."""
    Path("mine.c").write_text(f"""{SEARCH}
        int firenet_answer(int rows, int cols, const char* cells) {{
          {body} return solve(rows, cols, cells); }}""")
    return "mine.c"


def rows(words, *more):
    return list(csv.DictReader(firenet(f"survey {words} --format csv", *more).stdout.splitlines()))


def test_steps_belong_to_the_board():
    boards = [row["board"] for row in rows("3,7x9,12 --sample 40 --by rows,open,answer")]
    found = []
    for threads, order in ((1, boards), (3, boards[::-1])):
        result = firenet(f"survey --input - --by steps:kuhn --threads {threads} --plugin", KUHN,
                         "--format", "csv", stdin="\n".join(order))
        found.append((result.stdout, result.stderr))
    assert found[0] == found[1] and found[0][1] == "" and found[0][0].count("\n") > 20


def test_steps_follow_the_work():
    loop = "for (volatile int i = 0; i < (cells[0] == 'X' ? 1000 : 3000); ++i) {}"
    few, many = rows("1 --by steps:mine", "--plugin", wrapped(loop))
    assert (few["board"], many["board"]) == ("X", ".")
    assert 2.8 < int(many["steps:mine"]) / int(few["steps:mine"]) < 3.1


def test_the_compiler_is_named_and_builds_do_not_merge():
    job = "survey 3 --mean steps:kuhn --plugin"
    for k in range(2):
        firenet(job, KUHN, "--shard", f"{k}/2", "-o", f"{k}.json")
    merged = firenet("merge 0.json 1.json").stdout
    assert merged == firenet(job, KUHN).stdout and "-O3" in merged
    other = Path("other-compiler")
    other.write_text(f'#!/bin/sh\nexec {CXX} -DANOTHER_VERSION "$@"\n')
    other.chmod(0o755)
    firenet(job, KUHN, "--shard", "1/2", "-o", "1.json",
            env={**os.environ, "CXX": str(other.resolve())})
    assert "another compiler" in refusal("merge 0.json 1.json")


@pytest.mark.parametrize("body, cause", [
    ("if (cells[1] == 'X') return 9;", "gives 9 for the board .X/.., whose answer is 2"),
    ("static int calls; if (cells[1] == 'X' && ++calls % 2 == 0) return 9;", "gives 9"),
    ("if (cells[1] == 'X') __builtin_trap();", "on the board .X/.."),
    ("for (volatile int on = cells[1] == 'X'; on;) {}", "on the board .X/..")])
def test_a_fault_is_exit_code_1_with_the_board(body, cause):
    assert cause in refusal("survey 2 --max steps:mine --threads 1 --time-limit 1 --plugin",
                            wrapped(body), code=1)


@pytest.mark.parametrize("body, cause", [
    ("static int calls; for (volatile int i = ++calls; i > 0; --i) {}", "counted again"),
    ("""static int most; int walls = 0;
        for (int at = 0; cells[at]; ++at) walls += cells[at] == 'X';
        if (walls > most) most = walls;
        for (volatile int i = most; i > 0; --i) {}""", "counted again"),
    ("""static char last[99]; static int answer;
        if (__builtin_strcmp(last, cells)) answer = solve(rows, cols, cells);
        __builtin_strcpy(last, cells); return answer;""", "remember")])
def test_a_count_that_is_not_the_board_s_is_an_error(body, cause):
    sample = 1 if cause == "remember" else 30
    assert cause in refusal(f"survey 5 --sample {sample} --max steps:mine",
                            "--plugin", wrapped(body), code=1)


def test_the_steps_of_a_plug_in_s_own_threads_count():
    def steps(loops):
        Path("mine.c").write_text(f"""#include <pthread.h>
            void* work(void* none) {{ for (volatile int i = 0; i < {loops}; ++i) {{}}
                                      return none; }}
            int firenet_answer(int rows, int cols, const char* cells) {{
              pthread_t threads[4];
              for (int i = 0; i < 4; ++i) pthread_create(&threads[i], 0, work, 0);
              work(0);
              for (int i = 0; i < 4; ++i) pthread_join(threads[i], 0);
              return cells[0] == '.'; }}""")
        row, = rows("1 --max steps:mine --plugin mine.c")
        return int(row["steps:mine"])

    assert steps(300_000) - steps(100_000) in (5 * 200_000, 2 * 5 * 200_000)


def test_only_sources_in_c_and_cpp_can_be_counted():
    run(CC, "-shared", "-fPIC", wrapped(""), "-o", "mine.so")
    shutil.copy("mine.c", "mine.rs")
    for path, cause in (("mine.so", "a library"), ("mine.rs", "Rust")):
        assert cause in refusal("survey 2 --max steps:mine --plugin", path)
    assert "--measure-plugin mine.c" in refusal("survey 2 --max steps:mine")


def test_means_are_exact_in_shards_too():
    job = "3x4 --by walls --mean answer,best-placements"
    for k in range(3):
        firenet(f"survey {job} --shard {k}/3 -o {k}.json")
    assert firenet("merge 0.json 1.json 2.json --format csv").stdout == firenet(
        f"survey {job} --format csv").stdout
    counted = rows("3x4 --by walls,answer")
    for row in rows(job):
        total = sum(int(one["answer"]) * int(one["count"]) for one in counted
                    if one["walls"] == row["walls"])
        assert float(row["mean(answer)"]) == float(Fraction(total, int(row["count"])))
    assert list(row) == ["walls", "mean(answer)", "mean(best-placements)", "count", "board"]
    assert json.loads(Path("0.json").read_text())["version"] == 5
    assert firenet_json("survey 2 --mean answer")["rows"][0]["sum(answer)"] == "22"
    assert "does not combine" in refusal("survey 2 --mean answer --max open")


def test_a_stored_shard_with_means_still_merges():
    firenet("survey 3 --by walls --mean answer --shard 1/2 -o 1.json")
    assert firenet("merge 1.json", DATA / "v4" / "mean-shard-0.json").stdout == firenet(
        "survey 3 --by walls --mean answer").stdout


def test_a_chart_has_curves_of_means_and_bins_of_many_values():
    def chart(words):
        return ElementTree.fromstring(firenet(f"survey {words} --format svg").stdout)

    assert len(chart("2 --by walls --mean answer,open").findall(".//{*}path[@fill]")) == 2 * (5 + 1)
    binned = chart("60 --sample 3000 --density 0-1 --by open")
    assert 30 < len(binned.findall(".//{*}rect")) <= 51
    assert "open, in bins of 100" in [text.text for text in binned.findall(".//{*}text")]
