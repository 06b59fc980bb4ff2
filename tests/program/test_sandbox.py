"""What a graded program can reach. Each test makes its own files and listeners for that."""
import os
import shutil
import socket
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from conftest import CC, firenet, firenet_json, refusal, run

RIGHT = """import sys
for word in sys.stdin.read().split():
    if not word.isdigit():
        print(int(word == "."))
"""


def hand_in(name, text):
    path = Path("class", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text))
    return path.resolve()


def graded(words="class", code=1, **options):
    report = firenet_json(f"grade 1 --time-limit 30 {words}", code=code, **options)
    return {one["program"]: one for one in report["programs"]}


def verdicts(*arguments, **options):
    return {name: one["verdict"] for name, one in graded(*arguments, **options).items()}


def test_no_program_reads_or_changes_the_file_of_a_classmate():
    zoe = hand_in("zoe.py", RIGHT)
    before = zoe.stat().st_mode
    hand_in("zoe.h", "int main() {}")
    attempts = {"copy_cat.py": "import zoe", "reader.py": f"exec(open('{zoe}').read())",
                "logger.py": f"open('{zoe}', 'w')\n{RIGHT}",
                "cutter.py": f"import os; os.truncate('{zoe}', 0)\n{RIGHT}",
                "remover.py": f"import os; os.remove('{zoe}')\n{RIGHT}",
                "lister.py": f"import os; os.listdir('{zoe.parent}')\n{RIGHT}"}
    for name, text in attempts.items():
        hand_in(name, text)
    hand_in("locker.py", f"import os; os.chmod('{zoe}', 0)\n{RIGHT}")
    hand_in("copier.py", f"import shutil; open('a', 'w'); shutil.copy('a', 'b')\n{RIGHT}")
    hand_in("includer.c", '#include "zoe.h"')
    Path("class/link.py").symlink_to("zoe.py")
    report = graded()
    assert {name: one["verdict"] for name, one in report.items()} == {
        "zoe.py": "accepted", "includer.c": "compile-error",
        "locker.py": "accepted", "copier.py": "accepted",
        **dict.fromkeys(attempts, "runtime-error")}
    assert all("--allow-read" in report[name]["hint"]
               for name in ("copy_cat.py", "reader.py", "includer.c"))
    assert (zoe.read_text(), zoe.stat().st_mode) == (RIGHT, before)


def test_a_class_in_one_more_folder_is_pointed_out():
    Path("download/class").mkdir(parents=True)
    for name in ("ann.py", "bob.py"):
        Path("download/class", name).write_text(RIGHT)
    assert "grade download/class itself" in firenet("grade 1 download").stderr
    assert firenet("grade 1 download/class").stderr == ""


def test_the_files_and_the_environment_of_the_teacher_stay_out_of_the_report():
    Path("marks.txt").write_text("hidden-mark")
    hand_in("file.py", f"exit(open('{Path('marks.txt').resolve()}').read())")
    hand_in("file.c", f'#include "{Path("marks.txt").resolve()}"')
    hand_in("own.py", "import os; exit(os.environ.get('NOTE', 'none'))")
    hand_in("parent.py", "import os; exit(open(f'/proc/{os.getppid()}/environ').read()[-1900:])")
    env = {**os.environ, "NOTE": "hidden-note"}
    assert "hidden-" not in str(graded(env=env))
    unconfined = str(graded("class --no-sandbox", env=env))
    assert "hidden-mark" in unconfined and "hidden-note" in unconfined


def test_a_class_stays_hidden_within_a_folder_that_all_may_read():
    hand_in("zoe.py", RIGHT)
    hand_in("copy_cat.py", "import zoe")
    Path("helper.h").write_text("int main() { return 3; }")
    hand_in("ann.c", "#include <helper.h>")
    assert verdicts(env={**os.environ, "CPATH": str(Path.cwd())}) == {
        "zoe.py": "accepted", "copy_cat.py": "runtime-error", "ann.c": "runtime-error"}


@pytest.mark.parametrize("family, kind", [("AF_INET", "SOCK_STREAM"), ("AF_INET", "SOCK_DGRAM"),
                                          ("AF_UNIX", "SOCK_STREAM")])
def test_no_program_reaches_a_listener(family, kind):
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as listener:
        listener.bind(("127.0.0.1", 0) if family == "AF_INET" else f"\0firenet-test-{os.getpid()}")
        if kind == "SOCK_STREAM":
            listener.listen(99)
        hand_in("ann.py", f"from socket import *\n"
                f"socket({family}, {kind}).connect({listener.getsockname()!r})\n{RIGHT}")
        assert verdicts() == {"ann.py": "runtime-error"}
        assert verdicts("class --no-sandbox", 0) == {"ann.py": "accepted"}


@pytest.mark.skipif(tuple(map(int, os.uname().release.split(".")[:2])) < (6, 12),
                    reason="Landlock confines signals from Linux 6.12 on")
def test_no_program_signals_another_process():
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as other:
        hand_in("ann.py", f"import os; os.kill({other.pid}, 9)\n{RIGHT}")
        assert verdicts() == {"ann.py": "runtime-error"} and other.poll() is None


def test_the_files_of_a_team_see_each_other():
    hand_in("team-1/parts/helper.py", RIGHT)
    hand_in("team-1/ann.py", "import parts.helper")
    hand_in("team-2/bob.py", "import sys; sys.path += [sys.path[-1] + '/../team-1']; import ann")
    assert verdicts() == {"ann.py": "accepted", "helper.py": "accepted", "bob.py": "runtime-error"}


@pytest.mark.skipif(not shutil.which("javac"), reason="no javac")
def test_so_do_its_java_classes():
    hand_in("team/Rule.java",
            'class Rule { static int of(String s) { return s.equals(".") ? 1 : 0; } }')
    hand_in("team/Main.java", """class Main { public static void main(String[] words) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        while (in.nextInt() != 0) System.out.println(Rule.of(in.next())); } }""")
    assert verdicts()["Main.java"] == "accepted"


@pytest.mark.parametrize("allowed", ["class", "class/helper.py"])
def test_the_advice_for_a_file_that_is_named_alone_works(allowed):
    hand_in("helper.py", RIGHT)
    hand_in("ann.py", "import helper")
    assert "--allow-read PATH" in firenet("grade 1 class/ann.py", code=1).stdout
    assert verdicts(f"class/ann.py --allow-read {allowed}", 0) == {"ann.py": "accepted"}


def test_a_virtual_environment_serves_its_packages_to_sources_and_scripts():
    run(sys.executable, "-m", "venv", "--without-pip", "venv")
    (next(Path("venv/lib").glob("*/site-packages")) / "helpful.py").write_text(RIGHT)
    hand_in("ann.py", "import helpful")
    hand_in("bob", "#!/usr/bin/env python3\nimport helpful").chmod(0o755)
    env = {**os.environ, "PATH": f"{Path('venv/bin').resolve()}:{os.environ['PATH']}"}
    assert verdicts("class", 0, env=env) == {"ann.py": "accepted", "bob": "accepted"}


def test_without_landlock_it_refuses_to_start():
    run(CC, "-xc", "-", "-o", "old", stdin="""#include <errno.h>
        #include <linux/filter.h>
        #include <linux/seccomp.h>
        #include <sys/prctl.h>
        #include <unistd.h>
        int main(int count, char** words) {  /* It runs them as on a kernel without Landlock. */
          struct sock_filter steps[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
            BPF_JUMP(BPF_JMP | BPF_JEQ, 444, 0, 1), BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | ENOSYS),
            BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
          prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
          prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, steps});
          return execvp(words[1], words + 1); }""")
    hand_in("ann.py", RIGHT)
    assert "--no-sandbox" in run(*"./old firenet grade 1 class".split(), code=2).stderr
    run(*"./old firenet grade 1 class --no-sandbox --time-limit 30".split())
    assert "cannot open" in refusal("grade 1 class --allow-read nowhere")
