import csv
import os
import shutil
import signal
from pathlib import Path

import pytest
from conftest import CC, CXX, DATA, ROOT, firenet, firenet_json, refusal, run, start, wait_until

JAVA = """package school; // not a public class Decoy
import java.util.Scanner;
class Helper {}
public class Solution {
  public static void main(String[] words) {
    Scanner in = new Scanner(System.in);
    while (in.nextInt() != 0) System.out.println(in.next().equals(".") ? 1 : 0);
  }
}
"""
RUST = """use std::io::Read;
fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    for word in text.split_whitespace().skip(1).step_by(2) { println!("{}", (word == ".") as i32); }
}
"""


def wrong_on(name, *boards):
    """A program for 2x2 boards that is right on all others."""
    Path("class").mkdir(exist_ok=True)
    Path("class", name).write_text(f"""import sys
words = sys.stdin.read().split()
for top, bottom in zip(words[1::3], words[2::3]):
    p, q, r, s = [cell == "." for cell in top + bottom]
    print((2 if p and s or q and r else p or q or r or s) + (top + bottom in {boards!r}))
""")


def test_the_test_set_is_the_smallest_even_where_greed_fails():
    for i in range(6):
        wrong_on(f"{i}.py", "..XX" if i < 3 else "XX..", *["X..."] * (i % 3 != 0))
    wrong_on("right.py")
    report = firenet_json("grade 2 class --tests out", code=1)
    assert [one["verdict"] for one in report["programs"]] == ["wrong-answer"] * 6 + ["accepted"]
    assert [test["catches"] for test in report["tests"]] == [
        ["3.py", "4.py", "5.py"], ["0.py", "1.py", "2.py"]]
    assert report["provably_smallest"]
    assert [path.read_text() for path in sorted(Path("out").iterdir())] == [
        "1\n", "2\nXX\n..\n0\n", "1\n", "2\n..\nXX\n0\n"]
    assert "already holds tests" in refusal("grade 2 class --tests out")
    assert "would replace" in refusal("grade 2 class -o class/0.py")


def test_one_bad_program_stops_no_other_and_names_stay_text():
    Path("class").mkdir()
    for name in ("stale_grid.c", "one_case.c", "hangs_second.py", "short_paths.cpp"):
        shutil.copy(DATA / "programs" / name, "class")
    shutil.copy(ROOT / "examples" / "first_fit.py", "class/=a,\"b\x1b.py")
    Path("class/broken.cpp").write_text("int main( {")
    Path("class/broken.py").write_text("print(")
    Path("class/script").write_text("#!/no/such\n")
    Path("class/notes.txt").touch()
    before = sorted(Path("class").iterdir())
    result = firenet("grade 2 --up-to class --time-limit 1 --tests out -o marks.csv", code=1)
    rows = {row["program"]: row for row in csv.DictReader(Path("marks.csv").open())}
    assert {name: row["verdict"] for name, row in rows.items()} == {
        "'=a,\"b\\x1b.py": "wrong-answer", "broken.cpp": "compile-error",
        "broken.py": "compile-error", "hangs_second.py": "time-limit", "one_case.c": "bad-output",
        "script": "runtime-error", "short_paths.cpp": "accepted", "stale_grid.c": "wrong-answer"}
    assert all(rows[name]["tests"] for name in ("hangs_second.py", "one_case.c", "stale_grid.c"))
    assert "notes.txt" in result.stderr and sorted(Path("class").iterdir()) == before


@pytest.mark.parametrize("name, source, compiler", [("my work.java", JAVA, "javac"),
                                                    ("my work.rs", RUST, "rustc")])
def test_other_languages(name, source, compiler):
    if not shutil.which(compiler):
        pytest.skip(f"no {compiler}")
    Path(name).write_text(source)
    assert "1 of 1 program accepted" in run("firenet", "grade", "1", name, "--time-limit=20").stdout


def test_a_program_that_fails_a_written_test_is_not_accepted():
    wrong_on("only_2x2.py")
    Path("class/crash.py").write_text("exit(3)")
    report = firenet_json("grade 2 --sample 2 class --tests out", code=1)
    assert Path("out/01.in").read_text() == "1\nX\n0\n"
    assert [one["verdict"] for one in report["programs"]] == ["runtime-error", "runtime-error"]


RIGHT = DATA / "programs" / "right"
READS = """java.util.Scanner in = new java.util.Scanner(System.in);
    while (in.nextInt() != 0) System.out.println(in.next().equals(".") ? 1 : 0);"""
MAIN = "public static void main(String[] words)"


def verdicts(words, code, **options):
    report = firenet_json(f"grade 1 --time-limit 30 {words}", code=code, **options)
    return {one["program"]: one["verdict"] for one in report["programs"]}


@pytest.mark.parametrize("source", sorted(path.name for path in RIGHT.iterdir()))
def test_right_programs_of_odd_habits_are_accepted(source):
    if source.endswith(".java") and not shutil.which("javac"):
        pytest.skip("no javac")
    shutil.copytree(RIGHT, "right")
    assert verdicts(f"right/{source}", 0) == {source: "accepted"}
    assert os.listdir() == ["right"]


def test_an_older_standard_is_named_unless_the_user_chose_one():
    assert "built as gnu++98" in firenet("grade 1", RIGHT / "old_names.cpp").stdout
    env = {**os.environ, "CXX": f"{CXX} -std=c++17"}
    assert "compile-error" in firenet("grade 1", RIGHT / "old_names.cpp", code=1, env=env).stdout


@pytest.mark.skipif(not shutil.which("javac"), reason="no javac")
def test_the_compiled_classes_say_what_to_start_and_the_heap_has_its_limit():
    sources = {
        "interface": f"interface Solver {{ {MAIN} {{ {READS} }} }}",
        "public": f"public enum Work {{ A; {MAIN} {{ {READS} }} }} class Try {{ {MAIN} {{}} }}",
        "helper": f"class Base {{ static void main(String s) {{}} }} class Main extends Base {{}} "
                  f"public class Sol {{ {MAIN} {{ {READS} }} }}",
        "two": f"class One {{ {MAIN} {{}} }} class Two {{ {MAIN} {{}} }}",
        "large": f"class Main {{ static byte[] all = new byte[286 << 20]; {MAIN} {{ {READS} }} }}",
        "huge": f"class Main {{ static long[] all = new long[286 << 20]; {MAIN} {{ {READS} }} }}"}
    for name, source in sources.items():
        Path(f"{name}.java").write_text(source)
    assert verdicts(".", 1) == {
        "interface.java": "accepted", "public.java": "accepted", "two.java": "compile-error",
        "large.java": "accepted", "huge.java": "memory-limit", "helper.java": "accepted"}


def test_python_imports_what_lies_beside_it_but_the_library_first():
    Path("helper.py").write_text("def answer(row): return int(row == '.')")
    Path("random.py").write_text("exit(3)")
    Path("ann.py").write_text("import helper, random, sys\n"
                              "for row in sys.stdin.read().split()[1::2]:\n"
                              "    print(helper.answer(row))")
    assert verdicts("ann.py --allow-read .", 0) == {"ann.py": "accepted"}


def test_a_fault_of_the_machine_is_not_the_students():
    words = f"{RIGHT / 'old_names.cpp'} {RIGHT / 'scratch_file.py'}"
    for compiler in ("no-such-compiler", f"{CXX} --no-such-flag"):
        env = {**os.environ, "CXX": compiler}
        assert verdicts(words, 2, env=env) == {
            "old_names.cpp": "not-judged", "scratch_file.py": "accepted"}
        assert "CXX" in firenet(f"grade 1 {words}", code=2, env=env).stderr
    result = firenet(f"grade 1 {words}", code=2, env={**os.environ, "TMPDIR": "gone"})
    assert result.stderr.count("set TMPDIR") == 1 and "compile-error" not in result.stdout
    for command in (f"grade 1 {RIGHT / 'scratch_file.py'}", "judge 1 -- firenet solve"):
        assert "standard output" in run("sh", "-c", f"firenet {command} >&-", code=2).stderr


def test_ctrl_c_during_a_compile_leaves_no_files(monkeypatch):
    Path("tmp").mkdir()
    Path("cc").write_text('#!/bin/sh\ntouch "$TMPDIR/half.o"\nsleep 500\n')
    Path("cc").chmod(0o755)
    monkeypatch.setenv("TMPDIR", "tmp")
    monkeypatch.setenv("CXX", "./cc")
    with start("grade 1", RIGHT / "old_names.cpp") as process:
        wait_until(lambda: list(Path("tmp").glob("*/half.o")))
        process.send_signal(signal.SIGINT)
        process.wait()
    assert os.listdir("tmp") == []


def test_a_kernel_that_lists_no_children_is_named_once():
    Path("old.c").write_text("#include <string.h>\nint faccessat(int, const char*, int, int);\n"
                             "int access(const char* path, int mode) {"
                             'if (strstr(path, "children")) return -1;'
                             "return faccessat(-100, path, mode, 0); }")
    run(CC, "-shared", "-fPIC", "old.c", "-o", "old.so")
    env = {**os.environ, "LD_PRELOAD": str(Path("old.so").resolve()),
           "ASAN_OPTIONS": "verify_asan_link_order=0"}
    errors = firenet("grade 1", RIGHT / "scratch_file.py", env=env).stderr
    assert errors.count("lacks /proc") == 1


def test_the_report_has_the_last_words_of_a_crash_and_the_files_passed_over():
    Path("ann.py").write_text("print(1 // 0)")
    Path("bob.docx").touch()
    text = firenet("grade 1 .", code=1).stdout
    assert "ZeroDivisionError" in text and "bob.docx" in text
    assert firenet_json("grade 1 .", code=1)["passed_over"] == ["./bob.docx"]


JAVA_25 = Path(os.environ.get("FIRENET_JAVA_25", "/nonexistent"))


@pytest.mark.skipif(not JAVA_25.exists(), reason="FIRENET_JAVA_25 names no Java")
def test_java_25_starts_a_main_that_is_not_static():
    shutil.copytree(DATA / "programs" / "java25", "class")
    Path("class/only.java").write_text(f"class Only {{ void main() {{ {READS} }} }}")
    Path("class/inherits.java").write_text(
        f"class Base {{ void main() {{ {READS} }} }} class Main extends Base {{}}")
    Path("class/helper.java").write_text(
        f"class Main {{ void main() {{}} }} public class Sol {{ {MAIN} {{ {READS} }} }}")
    Path("class/none.java").write_text("class Main { void main(int no) {} }")
    found = verdicts("class", 1, env={**os.environ, "PATH": f"{JAVA_25}/bin:{os.environ['PATH']}"})
    assert found.pop("none.java") == "compile-error"
    assert list(found.values()) == ["accepted"] * 5


def test_a_language_that_cannot_be_built_is_not_judged():
    Path("class").mkdir()
    for name in ("class/ann.pas", "class/bob.GO", "odd.sno"):
        Path(name).write_text("begin end.")
    Path("class/cat.pl").write_text("#!/bin/sh\nexec firenet solve")
    Path("class/cat.pl").chmod(0o755)
    assert verdicts("class odd.sno", 2) == {"ann.pas": "not-judged", "bob.GO": "not-judged",
                                            "cat.pl": "accepted", "odd.sno": "not-judged"}
    text = firenet("grade 1 class/ann.pas", code=2).stdout
    assert "firenet judge -- COMMAND" in text and "chmod" not in text
    assert "chmod" not in firenet("judge -- class/ann.pas", code=2).stderr


@pytest.mark.parametrize("variable", ["PYTHONUSERBASE", "PYTHONPATH"])
def test_a_package_that_only_the_user_has_is_named(variable):
    env = {**os.environ, variable: str(Path("base").resolve())}
    site = run("python3", "-c", "import site; print(site.ENABLE_USER_SITE, site.USER_SITE)",
               env=env).stdout.split()
    if variable == "PYTHONUSERBASE" and site[0] != "True":
        pytest.skip("this Python has no packages of the user")
    folder = Path(site[1] if variable == "PYTHONUSERBASE" else "base")
    folder.mkdir(parents=True)
    (folder / "helpful.py").touch()
    Path("ann.py").write_text("import helpful")
    Path("bob.py").write_text("import nowhere")
    Path("cat.py").write_text("""exit("ModuleNotFoundError: No module named 'os'")""")
    assert verdicts("ann.py bob.py cat.py", 2, env=env) == {
        "ann.py": "not-judged", "bob.py": "runtime-error", "cat.py": "runtime-error"}
    assert "pip install --user" in firenet("grade 1 ann.py", code=2, env=env).stdout
