import signal
from pathlib import Path

import pytest
from conftest import BUILD, CC, firenet, firenet_json, refusal, run, start, wait_until

# With the sanitizers, the process that a program is forked from is itself larger than 40 MiB.
FEW_MIB = 150 if b"__asan_init" in (BUILD / "bin" / "firenet").read_bytes() else 40
TRAP = [["...", ".X.", "..."]]  # The board on which contestant.c crashes or floods.
FIRST = [["."]]


@pytest.fixture(scope="module")
def contestant(tmp_path_factory):
    program = tmp_path_factory.mktemp("judge") / "contestant"
    run(CC, "-O1", Path(__file__).with_name("contestant.c"), "-o", program)
    return program


@pytest.fixture
def judge(contestant):
    def judge_habit(habit, options="3 --up-to", code=1):
        return firenet_json(f"judge {options}", "--", contestant, habit, code=code)
    return judge_habit


def test_firenet_itself_is_accepted_on_the_whole_space():
    report = firenet_json("judge --time-limit 60", "--", "firenet", "solve")
    assert (report["verdict"], report["boards"], report["wrong"]) == ("accepted", 66066, 0)
    assert report["peak_memory_bytes"] > 0 and report["counterexample"] is None


def test_the_published_program_gets_its_smallest_counterexample():
    command = ["--", "firenet", "solve", "--solver", "running-sum"]
    report = firenet_json("judge --time-limit 60 --save bad.in", *command, code=1)
    assert (report["verdict"], report["wrong"]) == ("wrong-answer", 39478)
    assert report["counterexample"] == {"boards": [["X..", "...", "..."]], "expected": [3],
                                        "actual": [4]}
    text = firenet("judge --input bad.in", *command, code=1).stdout
    assert "X../.../...: the answer is 3, not 4" in text and "best placement" in text


@pytest.mark.parametrize("habit, options", [
    ("right", "4 --sample 5000"), ("crlf", "3"), ("reserve", "3"),
    ("array", "3 --up-to --batch 500"), ("leak", "3 --memory-limit 100 --batch 50")])
def test_accepted(judge, habit, options):
    assert judge(habit, options, code=0)["verdict"] == "accepted"


@pytest.mark.parametrize("habit, verdict, boards, said", [
    ("too-low", "wrong-answer", [[".X.", "X.X", ".X."]], "alone"),
    ("keeps-largest", "wrong-answer", [["."], ["X"]], "State leaks"),
    ("far-leak", "wrong-answer", [["X..", "...", "..."], ["XXX", "XXX", "X.."]], "State leaks"),
    ("crash", "runtime-error", TRAP, "SIGSEGV"),
    ("status", "runtime-error", FIRST, "status 3"),
    ("hog", "memory-limit", TRAP, f"more than {FEW_MIB} MiB"),
    ("flood", "bad-output", TRAP, "flooded"),
    ("freopen", "bad-output", FIRST, "-DONLINE_JUDGE"),
    ("quit", "bad-output", FIRST, "printed nothing"),
    ("extra-line", "bad-output", FIRST, "closing 0"),
    ("words", "bad-output", FIRST, "'Case'"),
    ("one-case", "bad-output", [["."], ["X"]], "1 answer for 2 boards"),
])
def test_each_habit_gets_its_verdict_and_counterexample(judge, habit, verdict, boards, said):
    report = judge(habit, f"3 --up-to --time-limit 60 --memory-limit {FEW_MIB} --save bad.in")
    assert (report["verdict"], report["counterexample"]["boards"]) == (verdict, boards)
    assert said in report["message"]
    assert len(report["stderr"]) <= 2000 and len(report["stdout"]) <= 2000
    again = judge(habit, f"--input bad.in --time-limit 60 --memory-limit {FEW_MIB}")
    assert again["counterexample"] == report["counterexample"]


def test_a_crash_stops_the_judging_and_shows_standard_error(contestant):
    text = firenet("judge", "--", contestant, "crash", code=1).stdout
    assert "stopped at board 24 of 66,066" in text and "| about to crash" in text


@pytest.mark.parametrize("habit, verdict, wrong", [
    ("array", "runtime-error", 0), ("stops-reading", "bad-output", 0),
    ("overrun", "wrong-answer", 30)])
def test_a_full_array_is_measured_and_every_board_is_still_judged(judge, habit, verdict, wrong):
    report = judge(habit)
    assert (report["verdict"], report["boards"], report["wrong"]) == (verdict, 530, wrong)
    assert "about 501 boards" in report["message"] and "--batch" in report["message"]


@pytest.mark.parametrize("habit", ["flaky", "flaky-crash"])
def test_a_failure_that_does_not_recur_is_called_so(judge, habit):
    Path("once").touch()
    report = judge(habit, "2 --batch 1 --threads 1")
    assert not report["repeatable"] and report["counterexample"]["boards"] == [["..", ".."]]


def test_a_crash_does_not_hide_a_smaller_wrong_board(judge):
    report = judge("two-faults")
    assert report["counterexample"]["boards"] == TRAP
    assert report["also"][0]["counterexample"] == {"boards": [["..", ".."]], "expected": [2],
                                                   "actual": [3]}


def test_a_slow_program_is_accepted_in_shorter_runs(judge):
    assert judge("slow", "3 --time-limit 1", code=0)["split_timeouts"] >= 1


def test_a_leak_is_measured(judge):
    report = judge("leak", "3 --up-to --memory-limit 60")
    assert (report["verdict"], report["boards"]) == ("memory-limit", 530)
    assert 40 <= len(report["counterexample"]["boards"]) <= 64


def test_batches_do_not_depend_on_the_threads(judge):
    one, five = (judge("keeps-largest", f"3 --up-to --batch 37 --threads {n}") for n in (1, 5))
    for field in ("wrong", "too_high", "too_low", "runs", "counterexample"):
        assert one[field] == five[field]


def test_the_command_never_meets_a_shell():
    assert firenet_json("judge 1", "--", "echo", "$(touch x); 1", code=1)["stdout"][0] == "$"
    Path("script").write_text("touch x\n")
    Path("script").chmod(0o755)
    assert "Exec format error" in refusal("judge -- ./script")
    assert not Path("x").exists()


def is_running():
    return any(Path("/proc", pid).exists() for pid in Path("pids").read_text().split())


@pytest.mark.parametrize("script", ["sleep 600", "yes >&2"])
def test_a_program_that_never_ends_is_stopped(script):
    report = firenet_json("judge 1 --limit 1 --time-limit 0.1", "--", "sh", "-c", script, code=1)
    assert report["verdict"] == "time-limit" and "more than 0.1 s" in report["message"]
    assert len(report["stderr"]) <= 2000


def test_nothing_outlives_a_timeout(judge):
    Path("trap.in").write_text("/".join(TRAP[0]))
    seconds = 0.1
    while not (Path("pids").exists() and Path("pids").read_text()):
        seconds *= 2  # Until the program gets far enough to leave a process behind.
        assert judge("daemon", f"--input trap.in --time-limit {seconds}")["verdict"] == "time-limit"
    assert not is_running()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_the_judge(contestant, stop):
    with start("judge --time-limit 500", "--", contestant, "daemon") as process:
        wait_until(lambda: Path("pids").exists() and is_running())
        process.send_signal(stop)
        process.wait()
    if stop == signal.SIGINT:
        assert process.returncode == -stop and not is_running()
    wait_until(lambda: not is_running())


@pytest.mark.skipif(BUILD.name == "debug", reason="the sanitizers make the launcher large")
def test_the_size_of_the_judge_is_not_held_against_a_program_or_for_it(judge):
    firenet("gen 4 --sample 3000000 -o large.in")
    options = "--input large.in --memory-limit 16 --first"
    assert judge("64-mib", options)["verdict"] == "memory-limit"
    assert judge("too-low", options + " --limit 9000", code=0)["peak_memory_bytes"] < 4 << 20


def test_shared_pages_count_once(judge):
    assert judge("idle-forks", "1 --memory-limit 300", code=0)["peak_memory_bytes"] > 200 << 20
