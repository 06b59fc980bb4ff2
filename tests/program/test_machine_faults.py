"""No student is failed for a fault of the machine, and a plug-in names it."""
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import DATA, ROOT, firenet, run

SOURCE = ROOT / "examples" / "whole_program.c"
PLUGIN = ROOT / "examples" / "search.c"
CAN_MOUNT = subprocess.run("unshare -rm mount -t tmpfs none /tmp", shell=True,
                           capture_output=True).returncode == 0


@pytest.mark.skipif(not shutil.which("javac"), reason="no javac")
@pytest.mark.parametrize("options", ["", "--no-sandbox"])
def test_a_java_class_may_have_any_name_without_a_locale(options):
    Path("ann.java").write_text("""public class Gr\u00f6\u00dfe {
        public static void main(String[] words) {
          java.util.Scanner in = new java.util.Scanner(System.in);
          while (in.nextInt() != 0) System.out.println(in.next().equals(".") ? 1 : 0); } }""",
                                encoding="utf-8")
    firenet(f"grade 1 ann.java --time-limit 30 {options}", env={"PATH": os.environ["PATH"]})


@pytest.mark.skipif(not CAN_MOUNT, reason="cannot mount a file system in a namespace of its own")
@pytest.mark.parametrize("options, cause", [("size=12k", "is full"), ("noexec", "mounted noexec")])
def test_a_temporary_folder_that_cannot_serve_is_named(options, cause):
    Path("tmp").mkdir()
    for words in (f"grade 1 {SOURCE}", f"sweep 1 --plugin {PLUGIN}"):
        result = run("unshare", "-rm", "sh", "-c",
                     f"mount -t tmpfs -o {options} none tmp && TMPDIR=tmp firenet {words}", code=2)
        assert cause in result.stderr and ("not-judged" in result.stdout) == ("grade" in words)


def test_a_stack_that_could_not_be_given_is_named():
    def without_stack(words, code):
        line = f"ulimit -s 8192; ASAN_OPTIONS=handle_segv=0 firenet {words}"
        return run("bash", "-c", line, code=code)

    result = without_stack(f"grade 1 {DATA / 'programs' / 'big_stack.c'} {SOURCE}", 2)
    assert "not-judged" in result.stdout and "1 of 2 programs accepted" in result.stdout
    assert "ulimit -s" in result.stderr
    Path("deep.c").write_text("int firenet_answer(int rows, int cols, const char* cells) {"
                              "volatile char frame[20 << 20]; frame[0] = cells[0] == '.';"
                              "return frame[0]; }")
    assert "ulimit -s" in without_stack("sweep 1 --plugin deep.c", 1).stderr


@pytest.mark.parametrize("message", ["No space left on device", "Disk quota exceeded"])
def test_a_program_cannot_blame_the_disk_by_its_words(message):
    Path("ann.py").write_text(f"raise SystemExit({message!r})")
    assert "runtime-error" in firenet("grade 1 ann.py --time-limit 30", code=1).stdout
