"""Plug-ins, threads and the end of the interpreter."""
import os
import sys
from pathlib import Path

import firenet
import pytest
from conftest import BUILD, ROOT, output_of_script, run

SEARCH = ROOT / "examples" / "search.c"
CC = os.environ.get("CC", "cc")


def test_the_memory_of_the_interpreter_is_not_held_against_a_plug_in():
    assert output_of_script(f"""
        import firenet, numpy
        ballast = numpy.ones(800 << 20, numpy.uint8)
        print(firenet.sweep(firenet.Space(2), {str(SEARCH)!r}, threads=32).ok)""") == "True\n"


def test_a_plug_in_has_its_whole_stack(monkeypatch):
    monkeypatch.setenv("CC", f"{CC} -I{SEARCH.parent}")
    assert firenet.sweep(firenet.Space(2), ROOT / "tests" / "data" / "programs" / "deep_stack.c").ok


def test_each_load_has_the_folder_and_the_environment_of_its_time(tmp_path, monkeypatch):
    monkeypatch.setenv("CC", f"{CC} -Iinc")
    for number in (1, 2):
        (tmp_path / str(number) / "inc").mkdir(parents=True)
        monkeypatch.chdir(tmp_path / str(number))
        monkeypatch.setenv("TENS", str(number))
        Path("inc/units.h").write_text(f"#define UNITS {number}")
        Path("mine.c").write_text("#include <stdlib.h>\n#include <units.h>\nint firenet_answer() "
                                  '{ return 10 * atoi(getenv("TENS")) + UNITS; }')
        assert firenet.solve(".", "mine.c") == 11 * number


def test_the_words_of_a_compiler_and_of_a_path_arrive_as_they_are():
    Path("mine.c").write_bytes(b"void f(void) { while (--depth > 0); /* caf\xe9 */ }")
    with pytest.raises(ValueError) as error:
        firenet.solve(".", "mine.c")
    assert "while (--depth > 0); /* caf" in str(error.value)
    with pytest.raises(OSError, match=r"--limit caf\\xe9"):
        firenet.Table(os.fsdecode(b"./--limit caf\xe9"))


def test_a_table_in_place_of_a_plug_in_gets_a_hint():
    with pytest.raises(ValueError, match="firenet.Table"):
        firenet.solve(".", ROOT / "results" / "tables" / "4x4.bin")


@pytest.mark.parametrize("call", [
    "firenet.solve(numpy.zeros((60, 60), numpy.uint8))",
    "firenet.sweep(firenet.Space(6), 'matching')",
    "firenet.sweep(firenet.Space(6), firenet.solve)"])
def test_a_daemon_thread_may_be_in_a_call_at_exit(call):
    assert output_of_script(f"""
        import atexit, threading, time
        atexit.register(lambda: print(firenet.solve("../..")))
        import firenet, numpy

        def work():
            while True:
                {call}
        threading.Thread(target=work, daemon=True).start()
        time.sleep(0.3)""") == "2\n"


def expect_a_plug_in_to_run_from(folder):
    assert output_of_script(f"""
        import firenet
        assert firenet.__file__.startswith({str(folder)!r})
        print(firenet.solve("../..", {str(SEARCH)!r}))""",
                            env={**os.environ, "PYTHONPATH": str(folder)}) == "2\n"


def test_the_installed_module_runs_a_plug_in(tmp_path):
    run("cmake", "--install", BUILD, "--component", "python", "--prefix", "first", check=True)
    moved = Path("first").rename(tmp_path / "moved")
    expect_a_plug_in_to_run_from(next(moved.rglob("firenet")).parent)


def test_slowly_the_module_from_pip_runs_a_plug_in(tmp_path):
    pytest.importorskip("scikit_build_core")
    run(sys.executable, "-m", "pip", "install", "--no-build-isolation", "--no-deps", "--target",
        tmp_path, ROOT, check=True)
    expect_a_plug_in_to_run_from(tmp_path)


def test_no_function_of_a_plug_in_goes_unchecked_in_silence():
    source = (ROOT / "examples" / "kuhn.cpp").read_text()
    bulk = "void firenet_answer_run(int, int, long, long, char*) {}"
    Path("mine.cpp").write_text(source + bulk)
    with pytest.raises(ValueError, match='without extern "C"'):
        firenet.sweep(firenet.Space(2), "mine.cpp")
    Path("mine.cpp").write_text(f'{source}extern "C" {bulk}')
    covered = firenet.sweep(firenet.Space(9, sample=3), "mine.cpp").covered
    assert covered.endswith("firenet_answer_run of 'mine.cpp' saw none of them")
