"""Programs that are easy to accept wrongly or to explain badly, and the sibling problems."""
import json
import signal
import sys
from pathlib import Path

import pytest
from conftest import CC, CXX, DATA, firenet, firenet_json, refusal, run, start

PROGRAMS = DATA / "programs"
FORMATS = {"fire-net": ". X square zero", "uva12668": ". X square", "poj2226": "* . one",
           "abc274g": ". # one", "zoj1654": "o # count label", "hdu5093": "* # count",
           "heoi2016": "* # one", "boj1760": "0 2 one"}


def command(name):
    if name.endswith(".py"):
        return ["--", sys.executable, PROGRAMS / name]
    run(CXX if name.endswith(".cpp") else CC, "-O2", PROGRAMS / name, "-o", "program")
    return ["--", "./program"]


def judge(options, name, code=1):
    return firenet_json(f"judge {options}", *command(name), code=code)


@pytest.fixture(scope="module")
def sibling(tmp_path_factory):
    program = tmp_path_factory.mktemp("sibling") / "sibling"
    run(CXX, "-O2", Path(__file__).with_name("sibling.cpp"), "-o", program)
    return program


def test_a_grid_that_is_never_cleared_shows_when_sizes_fall():
    report = judge("", "stale_grid.c")
    first, second = report["counterexample"]["boards"]
    assert (report["verdict"], report["boards"]) == ("wrong-answer", 66066)
    assert len(first) > len(second) and report["wrong"] > 0


def test_a_sample_spreads_over_densities_and_is_shrunk():
    report = judge("40 --sample 500 --save bad.in", "short_paths.cpp")
    assert "wall density 0 to 1" in report["covered"]
    assert len(report["counterexample"]["boards"][0]) == 40 > len(report["shrunk"]["board"])
    assert Path("bad.in").read_text().split()[1:-1] == report["shrunk"]["board"]
    assert run("./program", stdin=Path("bad.in").read_text()).stdout.split() == [
        str(report["shrunk"]["actual"])]


def test_a_hang_on_the_second_board_is_a_time_limit():
    report = judge("2 --up-to --time-limit 1", "hangs_second.py")
    assert (report["verdict"], len(report["counterexample"]["boards"])) == ("time-limit", 2)
    assert report["runs"] == 4


def test_a_lone_fault_leads_one_that_needs_many_boards():
    report = judge("2 --up-to", "two_faults.py")
    assert report["counterexample"]["boards"] == [["XX", "XX"]]
    assert len(report["also"][0]["counterexample"]["boards"]) == 13


def test_the_stack_is_as_large_as_the_memory_limit():
    assert judge("1", "big_stack.c", code=0)["verdict"] == "accepted"


@pytest.mark.parametrize("name, advice", [("until_end.py", "--problem uva12668"),
                                          ("one_case.c", "--batch 1")])
def test_the_hint_works_when_followed(name, advice):
    assert advice in judge("2 --up-to", name)["message"]
    assert judge(f"2 --up-to {advice}", name, code=0)["verdict"] == "accepted"


def test_the_first_failure_shows_early_and_ctrl_c_gives_a_partial_report():
    first = judge("--first", "slow_and_wrong.py")
    assert first["partial"] and first["counterexample"]["boards"] == [["X"]]
    with start("judge --format json --save bad.in", *command("slow_and_wrong.py")) as process:
        assert "wrong on X: the answer is 0, not 1" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        report = json.load(process.stdout)
    assert (process.returncode, report["verdict"], report["partial"]) == (-2, "wrong-answer", True)
    assert Path("bad.in").read_text() == "1\nX\n0\n"


def test_joined_inputs_are_judged_whole():
    Path("all.in").write_text("1\n.\n0\n" + "2\n..\n.X\n0\n" + "1\nX\n0\n")
    report = firenet_json("judge --input all.in -- firenet solve --solver greedy", code=1)
    assert (report["boards"], report["wrong"]) == (3, 1)
    counted = "1\n1 2\no*\n" + "1\n1 1\no\n"
    assert firenet("gen --input - --problem zoj1654 --count", stdin=counted).stdout == "2\n"


def test_why_a_program_cannot_start():
    files = {"gone": "#!/no/python\n", "env": "#!/usr/bin/env no-python\n", "cr": "#!/bin/sh\r\n"}
    for name, text in files.items():
        Path(name).write_text(text)
        Path(name).chmod(0o755)
    Path("plain").write_text("#!/bin/sh\n")
    Path("a.cpp").touch()
    for name, cause in [("./gone", "interpreter /no/python"), ("./env", "interpreter no-python"),
                        ("./cr", "carriage return"), ("./plain", "chmod +x ./plain"),
                        ("a.cpp", "firenet grade a.cpp"), ("/", "folder")]:
        assert cause in refusal("judge --", name)
    assert "json" in refusal("judge --save - --format json -- cat")


@pytest.mark.parametrize("problem", FORMATS)
def test_each_problem_accepts_a_right_program_and_rejects_the_usual_mistakes(problem, sibling):
    words = [f"judge --problem {problem} --time-limit 20 --save bad.in", "--", sibling,
             *FORMATS[problem].split()]
    report = firenet_json(*words)
    has_holes = "with holes" in report["covered"]
    assert has_holes == (problem in ("zoj1654", "hdu5093", "heoi2016", "boj1760"))
    mistakes = ["first-fit"] + ["holes-as-walls"] * has_holes
    for mistake in mistakes + ["swapped"] * ("square" not in words):
        wrong = firenet_json(words[0] + " --first", *words[1:], mistake, code=1)
        board = wrong.get("shrunk", {}).get("board") or wrong["counterexample"]["boards"][0]
        assert len("".join(board).replace(" ", "")) <= 6
        saved = Path("bad.in").read_text()
        assert firenet("solve --problem", problem, stdin=saved).stdout == run(
            *words[2:], stdin=saved).stdout != run(*words[2:], mistake, stdin=saved).stdout


def test_gen_writes_the_format_of_a_problem():
    words = "gen 1x2 --with-holes --walls 1 --limit 3 --expected out --problem"
    assert firenet(words, "zoj1654").stdout == "3\n1 2\n#o\n1 2\no#\n1 2\n*#\n"
    assert Path("out").read_text() == "Case :1\n1\nCase :2\n1\nCase :3\n0\n"
    result = firenet(words, "boj1760")
    assert result.stdout.startswith("1 2\n2 0\n") and "at most 1" in result.stderr
    assert "no holes" in refusal(words, "poj2226")


@pytest.mark.parametrize("flags", [[], ["-DTHIN"]])
def test_thin_and_solid_boards_are_among_the_defaults(flags):
    run(CXX, "-O2", *flags, PROGRAMS / "thin_or_solid.cpp", "-o", "program")
    report = firenet_json("judge --problem boj1760 --first --time-limit 20 -- ./program", code=1)
    assert report["verdict"] == ("wrong-answer" if flags else "runtime-error")


def test_a_board_that_is_not_square_is_refused_for_a_problem_of_squares():
    Path("wide.in").write_text("1 2\n..\n")
    for space in ("1x2", "--input wide.in"):
        assert "1x2 is not" in refusal(f"judge {space}", *command("until_end.py"))
        assert "--problem abc274g" in refusal(f"grade {space}", PROGRAMS / "until_end.py")
        firenet(f"judge {space} --problem abc274g -- firenet solve")


def test_a_failure_that_does_not_come_back_suggests_one_thread():
    script = "rm once 2>/dev/null && exit 3; exec firenet solve"
    for threads in (1, 2):
        Path("once").touch()
        report = firenet_json(f"judge 1 --batch 1 --threads {threads} -- sh -c", script, code=1)
        assert ("--threads 1" in report["message"]) == (threads == 2)


@pytest.mark.parametrize("problem, files", [("poj2226", 24), ("zoj1654", 4), ("uva12668", 2)])
def test_gen_writes_legal_tests(problem, files, sibling):
    words = f"gen 5,50 --sample 6 --problem {problem} --tests out"
    assert firenet(words).stderr == "" and len(list(Path("out").iterdir())) >= files
    for test in Path("out").glob("*.in"):
        assert run(sibling, *FORMATS[problem].split(), stdin=test.read_text()).stdout == (
            test.with_suffix(".ans").read_text())
    assert "already holds tests" in refusal(words)
    assert "--limit 9999" in refusal("gen 4 --problem poj2226 --tests more")
