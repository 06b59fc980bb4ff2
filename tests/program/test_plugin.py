import csv
import json
import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import CC, ROOT, firenet, firenet_json, refusal, results, run, saved_layouts
from conftest import start, wait_until

SOURCE = Path(__file__).with_name("plugin.c").read_text()
TRAP = ".../.X./..X"
RUST = """#[no_mangle]
pub extern "C" fn firenet_answer(rows: i32, cols: i32, cells: *const u8) -> i32 {
    let cells = unsafe { std::slice::from_raw_parts(cells, (rows * cols) as usize) };
    cells.split(|&cell| cell == b'X').filter(|segment| !segment.is_empty()).count() as i32
}
"""


def write(name="mine.c", **macros):
    Path(name).write_text("".join(f"#define {k} {v}\n" for k, v in macros.items()) + SOURCE)
    return name


@pytest.mark.parametrize("space", [
    "4 --threads 4", "3 --with-holes", "20x30 --sample 50 --density 0-1", "8 --walls 2"])
def test_globals_are_safe_on_every_thread_and_space(space):
    report = firenet_json(f"sweep {space} --plugin", write())
    assert report["ok"] and report["version"] == 2
    assert [solver["name"] for solver in report["spaces"][0]["solvers"]][1:] == ["mine"]


@pytest.mark.parametrize("name", ["kuhn.cpp", "search.c"])
def test_the_examples_are_right(name):
    assert firenet_json("sweep 3 --with-holes --plugin", ROOT / "examples" / name)["ok"]


@pytest.mark.skipif(not shutil.which("rustc"), reason="no rustc")
def test_rust():
    Path("one row.rs").write_text(RUST)
    assert firenet_json("sweep 1x9 --plugin", "one row.rs")["ok"]
    assert "one row is wrong" in firenet("sweep 4 --plugin", "one row.rs", code=1).stdout


def test_a_library_solves_and_its_output_stays_out_of_the_way():
    run(CC, "-shared", "-fPIC", "-Wl,-Bsymbolic", f"-I{ROOT}/tools/include",
        write(FAULT='puts("hello")'), "-o", "mine.so")
    result = firenet("solve --plugin mine.so", stdin=TRAP)
    assert (result.stdout, result.stderr) == ("4\n", "hello\n")


def test_two_plug_ins_that_agree_are_still_checked():
    report = firenet_json("sweep 3 --solvers a,b --plugin", write("a.c", FAULT="return -1"),
                          "--plugin", write("b.c", FAULT="return -1"), code=1)
    reference, a, b = report["spaces"][0]["solvers"]
    assert (reference["mismatches"], a["mismatches"], b["mismatches"]) == (0, 1, 1)
    assert a["counterexamples"][0]["actual"] == -1


@pytest.mark.parametrize("bulk", [{}, {"BULK": 1}])
@pytest.mark.parametrize("fault, said", [
    ("*(volatile int*)0 = 1", "SIGSEGV"), ("abort()", "SIGABRT"), ("exit(3)", "exited with status"),
    ("for (volatile int i = 0;;) i = 1", "more than 0.5 s")])
def test_a_failure_names_its_board_and_keeps_the_checkpoint(fault, said, bulk):
    words = f"sweep 3 --time-limit 0.5 --checkpoint saved --plugin {write(FAULT=fault, **bulk)}"
    error = refusal(words, code=1)
    assert said in error and error.endswith(f"on the board {TRAP}\n")
    assert 0 < saved_layouts() <= 272
    assert "resuming after" in firenet(words, code=1).stderr


def test_a_killed_sweep_resumes_and_shards_from_two_folders_merge():
    words = f"sweep 4x5 --threads 1 --plugin {write()}"
    whole = results(firenet_json(words))
    with start(words + " --checkpoint saved") as process:
        wait_until(lambda: saved_layouts() >= 0)
        process.kill()
    assert results(firenet_json(words + " --checkpoint saved")) == whole
    Path("node").mkdir()
    firenet(words + " --shard 0/2 -o 0.json")
    firenet("sweep 4x5 --shard 1/2 -o 1.json --plugin", write("node/mine.c"))
    assert results(firenet_json("merge 0.json 1.json")) == whole


def test_a_changed_header_is_a_changed_plug_in():
    Path("mine.c").write_text('#include "my body.h"\n')
    write("my body.h")
    firenet("sweep 2 --plugin mine.c --checkpoint saved")
    firenet("sweep 2 --plugin mine.c --shard 0/2 -o 0.json")
    write("my body.h", FAULT="return 0")
    firenet("sweep 2 --plugin mine.c --shard 1/2 -o 1.json")
    assert "fingerprint" in refusal("sweep 2 --plugin mine.c --checkpoint saved")
    assert "fingerprint" in refusal("merge 0.json 1.json")
    one, two = (firenet_json("sweep 1 --plugin mine.c", env={**os.environ, "CC": f"{CC} -D N={n}"})
                for n in (1, 2))
    assert one["plugins"] != two["plugins"]


def test_each_mistake_gets_one_line_with_the_way_out():
    Path("plain.cpp").write_text("int firenet_answer(int, int, const char*) { return 0; }")
    Path("text.so").write_text("no library" * 20)
    Path("mine.py").touch()
    for words, cause in [("plain.cpp", 'extern "C"'), ("text.so", "shared library"),
                         (write("new.c", VERSION=2), "upgrade"), (write("naive.c"), "rename"),
                         (f"{write()} --plugin mine.c", "rename"), ("mine.py", "firenet grade"),
                         ("missing.c", "cannot open"), ("mine.c 70 --sample 1", "4096 cells")]:
        assert cause in refusal("sweep --plugin " + words)
    assert "in CC" in refusal("sweep --plugin mine.c", env={**os.environ, "CC": "$(touch x)"})
    errors = firenet("sweep --plugin", write(FAULT="oops"), code=2).stderr
    assert "oops" in errors and "does not compile" in errors and not Path("x").exists()


def test_bench_ranks_the_right_solvers_in_every_format():
    words = (f"bench 3 --repetitions 2 --solvers automaton --plugin {write('<a&b>.c')} "
             f"--plugin {write('=wrong.c', FAULT='return 0')}")
    text = firenet(words, code=1).stdout
    assert "in runs" in text and "=wrong is wrong, and not ranked. " + TRAP in text
    assert text.index("automaton") < text.index("<a&b>")
    for name in ("race.csv", "race.json", "race.svg"):
        firenet(words, "-o", name, code=1)
    rows = list(csv.DictReader(Path("race.csv").read_text().splitlines()))
    assert [(row["solver"], row["right"], row["boards_timed"]) for row in rows[:2]] == [
        ("automaton", "true", "512"), ("<a&b>", "true", "512")]
    assert (rows[2]["solver"], rows[2]["ratio"]) == ("'=wrong", "")
    timed = {entry["name"].split("/")[2] for entry in json.loads(Path("race.json").read_text())[
        "benchmarks"] if entry.get("aggregate_name") == "median"}
    assert timed == {"automaton", "<a&b>"}
    assert "<a&b>" in [text.text for text in ElementTree.parse("race.svg").iter()]
    assert TRAP in refusal("bench 3 --plugin", write(FAULT="abort()"), code=1)


def test_a_plug_in_has_a_memory_limit():
    hog = write(FAULT="for (char* volatile more;;) more = malloc(99999), memset(more, 1, 99999)")
    error = refusal("sweep 3 --memory-limit 400 --time-limit 100 --plugin", hog, code=1)
    assert "used more than 400 MiB" in error and TRAP in error


def test_nothing_that_a_plug_in_starts_outlives_the_command():
    firenet("sweep 3 --plugin", write(FAULT='system("setsid sleep 1000 & echo $! > pid")'))
    assert not Path("/proc", Path("pid").read_text().strip()).exists()
