import csv
import shutil
from pathlib import Path

import pytest
from conftest import DATA, ROOT, firenet, firenet_json, refusal, run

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
