import json
import resource
import shutil
import subprocess
from pathlib import Path

import numpy
import pytest
from conftest import CC, CXX, DATA, ROOT, firenet, firenet_json, refusal, run, start, wait_until

FLAT = DATA / "v1" / "flat-3x3.bin"

CALLER = """
#include <stdio.h>
#include "table.h"
#include "table.h"
int main(void) {
  for (uint64_t index = 0; index <= COUNT; ++index) printf("%d\\n", ANSWER(index));
  return 0;
}
"""


def answers_of(shape):
    boards = firenet(f"gen {shape}").stdout
    return [int(word) for word in firenet("solve --solver matching", stdin=boards).stdout.split()]


@pytest.mark.parametrize("shape, kind", [("4x4", ""), ("4x4", "--compact"), ("2x5", "--compact"),
                                         ("5x2", "--compact"), ("1x1", "")])
def test_the_c_header_answers_every_layout_in_c_and_in_cpp(shape, kind):
    firenet(f"table build {shape} {kind} --format c -o table.h")
    Path("caller.c").write_text(CALLER)
    expected = answers_of(shape)
    for compiler in ([CC, "-std=c99"], [CXX, "-std=c++11", "-xc++"]):
        run(*compiler, "-Wall", "-Wextra", "-Wconversion", "-pedantic", "-Werror", "caller.c",
            f"-DCOUNT={len(expected)}", f"-DANSWER=firenet_{shape}_answer")
        assert [int(word) for word in run("./a.out").stdout.split()] == expected + [-1]


def test_numpy_and_csv_hold_every_answer():
    expected = answers_of(4)
    firenet("table build 4 --format npy -o table.npy")
    array = numpy.load("table.npy")
    assert array.dtype == numpy.uint8 and array.tolist() == expected
    lines = firenet("table build 4 --format csv -o -").stdout.splitlines()
    assert lines == ["index,answer"] + [f"{i},{answer}" for i, answer in enumerate(expected)]
    assert [path.name for path in Path().iterdir()] == ["table.npy"]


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
    with start("table build 5x6 --solver matching -o table") as process:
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
    ("1, 234 567;8,9", [1, 234, 567, 8, 9], ""), ("1,234\n5,678", [1, 234, 5, 678], "as 2 indices"),
    ("770.0", [770], ""), ("1.000", None, "1.000"),
    ("770,0", [770, 0], "as 2 indices"), ("1 034", [1, 34], "as 2 indices"),
    ("Week 3,\nindex\n5,\n", [5], "line 2 as a title"),
    ('"1 234"', None, "not '1 234'"), ('"12,34"', None, "not '12,34'"), ('"0,123"', None, "0,123"),
    ("1\u00a0234", None, "thousands"), ("1.234", None, "not '1.234'"), ("NaN\n5", None, "NaN"),
    ("index,answer\n0,4", None, "not 'index'"), ("x12\n5", None, "not 'x12'")])
def test_no_index_is_split_or_dropped_in_silence(typed, indices, said):
    result = firenet("table lookup --format json", ROOT / "results" / "tables" / "4x4.bin",
                     stdin=typed, code=0 if indices else 2)
    read = [int(json.loads(line)["index"]) for line in result.stdout.splitlines()]
    assert read == (indices or []) and said in result.stderr and bool(said) == bool(result.stderr)
