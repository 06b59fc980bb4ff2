import os
import shutil
from pathlib import Path

import pytest
from conftest import CC, DATA, ROOT, firenet, firenet_json, refusal, results, run, saved_layouts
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
    assert report["ok"] and report["version"] == 5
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
def test_a_failure_names_its_board_and_keeps_the_checkpoint(fault, said, bulk, monkeypatch):
    monkeypatch.setenv("ASAN_OPTIONS", "handle_segv=0")  # A debug build would report it itself.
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


def test_a_plug_in_has_a_memory_limit():
    hog = write(FAULT="for (char* volatile more;;) more = malloc(99999), memset(more, 1, 99999)")
    error = refusal("sweep 3 --memory-limit 400 --time-limit 100 --plugin", hog, code=1)
    assert "used more than 400 MiB" in error and TRAP in error


def test_nothing_that_a_plug_in_starts_outlives_the_command():
    firenet("sweep 3 --plugin", write(FAULT='system("setsid sleep 1000 & echo $! > pid")'))
    assert not Path("/proc", Path("pid").read_text().strip()).exists()


@pytest.mark.parametrize("space, part", [("3", 512), ("3 --with-holes", 19683), ("5x5", 2**20)])
def test_every_exported_function_is_checked(space, part):
    Path("mine.c").write_text(
        "#define BULK\n#define firenet_answer right\n" + SOURCE + "#undef firenet_answer\n"
        "int firenet_answer(int r, int c, const char* cells) { return right(r, c, cells) + 1; }")
    words = f"sweep {space} --plugin mine.c" + " --shard 0/64" * (space == "5x5")
    functions = firenet_json(words, code=1)["spaces"][0]["solvers"][1]["functions"]
    assert functions["firenet_answer_run"]["mismatches"] == 0
    wrong = functions["firenet_answer"]["mismatches"]
    assert wrong == part or 0.5 < 64 * wrong / part < 2
    assert " in firenet_answer" in firenet(words + " --format text", code=1).stdout


@pytest.mark.parametrize("fault, said", [
    ("answers[count] = 1", "past the end"), ("answers[-1] = 1", "before the start")])
def test_a_write_outside_the_answers_fails(fault, said):
    error = refusal("sweep 3 --plugin", write(BULK=1, AFTER_BULK=fault), code=1)
    assert said in error and "firenet_answer_run" in error


def test_an_answer_left_unwritten_fails():
    Path("mine.c").write_text(SOURCE + "void firenet_answer_run(int rows, int cols, uint64_t first,"
                              " size_t count, uint8_t* answers) {}")
    assert "unwritten" in refusal("sweep 1 --plugin mine.c", code=1)


def test_a_bulk_call_without_extern_c_is_refused():
    Path("mine.cpp").write_text((ROOT / "examples" / "kuhn.cpp").read_text()
                                + "void firenet_answer_run(int, int, long, long, char*) {}")
    assert 'firenet_answer_run without extern "C"' in refusal("sweep 2 --plugin mine.cpp")


@pytest.mark.skipif(not shutil.which("rustc"), reason="needs Rust")
def test_a_bulk_call_without_no_mangle_is_refused():
    bulk = 'pub extern "C" fn firenet_answer_run(_: i32, _: i32, _: u64, _: usize, _: *mut u8) {}'
    Path("mine.rs").write_text(f"{RUST}// {bulk}\n{bulk}")
    assert "firenet_answer_run without #[no_mangle]" in refusal("sweep 1 --plugin mine.rs")
    Path("mine.rs").write_text(f"{RUST}// {bulk}\n/*\n{bulk} */")
    firenet("sweep 1 --plugin mine.rs")


def test_no_change_of_the_code_resumes_old_results():
    Path("include").mkdir()
    Path("mine.c").write_text("#include <body.h>\n")
    write("include/body.h")
    Path("more.c").write_text("int more = 1;")
    words = "sweep 2 --plugin mine.c --checkpoint saved"
    env = {**os.environ, "C_INCLUDE_PATH": str(Path("include").resolve()), "CC": f"{CC} more.c"}
    firenet(words, env=env)
    assert "fingerprint" in refusal(words, env={**env, "CC": f"{CC} more.c -funsigned-char"})
    for path in map(Path, ("more.c", "include/body.h")):
        before = path.read_text()
        path.write_text(before + "\nint changed;")
        assert "fingerprint" in refusal(words, env=env)
        path.write_text(before)
    firenet(words, env=env)


@pytest.mark.parametrize("folder", ["a$b", "a$$b", "a\tb", "a#b: c", "a\\b", "a\\ b", "a\\\\ b"])
def test_any_path_works(folder):
    Path(folder).mkdir()
    assert firenet_json("sweep 2 --plugin", write(f"{folder}/mine.c"))["ok"]


def test_debug_names_the_line_and_the_board_and_save_keeps_that():
    plugin = write(FAULT="answer = cells[size + 1]")
    firenet("sweep 3 --plugin", write("fine.c"), "--debug")
    errors = firenet("sweep 3 --debug --save bad.txt --plugin", plugin, code=1).stderr
    assert "heap-buffer-overflow" in errors and "mine.c:" in errors and TRAP in errors
    assert "mine.c:" in firenet("solve bad.txt --debug --plugin", plugin, code=1).stderr


def test_save_writes_the_smallest_mismatch():
    firenet("sweep 3 --save bad.txt --plugin", write(FAULT="return 0"), code=1)
    assert Path("bad.txt").read_text().split()[:4] == ["3", *TRAP.split("/")]


def test_the_flags_of_the_user_win():
    Path("mine.c").write_text("#if defined __OPTIMIZE__ || __STDC_VERSION__ != 199901\n#error\n"
                              "#endif\n" + SOURCE)
    firenet("sweep 2 --plugin mine.c", code=2)
    firenet("sweep 2 --plugin mine.c", env={**os.environ, "CC": f"{CC} -O0 -std=c99"})


def test_the_other_bulk_calls_get_more_than_their_easiest_input():
    Path("mine.c").write_text("#define BULK\n" + SOURCE + """
        void firenet_answer_each(int r, int c, const uint64_t* at, size_t n, uint8_t* out) {
          firenet_answer_run(r, c, at[0] & 256, n < 256 ? n : 256, out);
          if (n > 256) firenet_answer_run(r, c, 256, n - 256, out + 256);
        }""")
    assert "in firenet_answer_each" in firenet("sweep 3 --plugin mine.c", code=1).stdout


def test_a_sanitizer_of_the_user_adds_to_those_of_debug():
    env = {**os.environ, "CC": f"{CC} -fsanitize=float-divide-by-zero -MMD"}
    plugin = write(FAULT="answer = cells[size + 1]")
    assert "overflow" in firenet("sweep 3 --debug --plugin", plugin, code=1, env=env).stderr


@pytest.mark.parametrize("folder", ["release-2", "v3"])
def test_stored_results_of_a_plug_in_resume_and_merge(folder):
    words = f"sweep 3 --plugin {DATA / 'release-2' / 'mine.c'}"
    firenet(words + " --shard 1/2 -o 1.json")
    shutil.copy(DATA / folder / "plugin.checkpoint", "saved")
    merged = firenet("merge 1.json", DATA / folder / "plugin-shard-0.json").stdout
    resumed = firenet(words + " --checkpoint saved").stdout
    assert "OK: no mismatch" in merged and "another build" in merged
    assert "OK: no mismatch" in resumed and "another build" not in resumed


def test_a_line_end_in_a_path_is_refused_with_its_cause():
    Path("a\nb").mkdir()
    assert "a line end" in refusal("sweep 2 --plugin", write("a\nb/mine.c"))


def test_a_name_may_have_a_comma():
    write("a,b.c")
    for question in ("--by walls --max a,b", "--by walls,a,b", "--by a,b,walls"):
        assert firenet_json(f"survey 1 --plugin a,b.c {question}")["rows"][0].keys() == {
            "walls", "a,b", "count", "board"}
    assert firenet_json("sweep 2 --plugin a,b.c --solvers a,b,naive")["ok"]


@pytest.mark.parametrize("name", ["body.h", "more.c", "data.txt"])
def test_no_output_replaces_a_file_of_a_plug_in(name):
    write("body.h", FAULT='fclose(fopen("data.txt", "r"))')
    Path("mine.c").write_text('#include <stdio.h>\n#include "body.h"\n')
    Path("more.c").write_text("int more;")
    Path("data.txt").write_text("1")
    before = Path(name).read_text()
    for words in ("sweep 3 --plugin mine.c --save",
                  "table build 3 --measure mine --measure-plugin mine.c -o"):
        assert "would replace" in refusal(words, name, env={**os.environ, "CC": f"{CC} more.c"})
    assert Path(name).read_text() == before


def test_a_kill_during_a_compile_leaves_no_folder(monkeypatch):
    Path("tmp").mkdir()
    Path("cc").write_text("#!/bin/sh\ntouch started\nsleep 500\n")
    Path("cc").chmod(0o755)
    monkeypatch.setenv("TMPDIR", "tmp")
    monkeypatch.setenv("CC", "./cc")
    with start("sweep 1 --plugin", write()) as process:
        wait_until(Path("started").exists)
        process.kill()
    wait_until(lambda: os.listdir("tmp") == [])


def test_only_the_crash_that_ends_a_sweep_leaves_its_large_board(monkeypatch):
    Path("tmp").mkdir()
    monkeypatch.setenv("TMPDIR", "tmp")
    Path("frail.c").write_text("int firenet_answer(int rows, int cols, const char* cells) {"
                               "if (rows != 200 || cols != 200) __builtin_trap(); return -1; }")
    firenet("sweep 200 --sample 1 --density 1 --plugin frail.c", code=1)
    assert os.listdir("tmp") == []
    error = refusal("sweep 199 --sample 1 --density 1 --plugin frail.c", code=1)
    assert firenet("solve", error.split()[-1]).stdout == "0\n" and len(os.listdir("tmp")) == 1


def test_sigterm_to_a_plug_in_is_an_interrupt_and_no_crash():
    plugin = write(FAULT='system("kill $PPID")')
    result = firenet(f"sweep 3 --checkpoint saved --save bad.txt --plugin {plugin}", code=-15)
    assert "interrupted" in result.stderr and "killed" not in result.stderr
    assert not Path("bad.txt").exists()
