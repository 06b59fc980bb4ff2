"""'firenet bench'. No test here depends on a time."""
import csv
import json
import os
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import CC, CXX, DATA, ROOT, firenet, firenet_json, run
from test_plugin import TRAP, write


def rows_of(words, **options):
    return list(csv.DictReader(firenet(words + " --format csv", **options).stdout.splitlines()))


def words_in(path):
    return [element.text or "" for element in ElementTree.parse(path).iter()]


def test_the_right_solvers_are_ranked_in_every_format():
    words = (f"bench 3 --repetitions 2 --solvers automaton --plugin {write('<a&b>.c')} "
             f"--plugin {write('=wrong.c', FAULT='return 0')}")
    text = firenet(words, code=1).stdout
    assert "on consecutive layouts: all 512 layouts of 3x3" in text
    assert "=wrong is wrong, and not ranked. " + TRAP in text
    rows = {row["solver"]: row for row in rows_of(words, code=1)}
    assert {name: (row["right"], row["boards_timed"]) for name, row in rows.items()} == {
        "automaton": ("true", "512"), "<a&b>": ("true", "512"), "'=wrong": ("false", "512")}
    assert rows["'=wrong"]["ratio"] == ""
    timed = {entry["name"] for entry in firenet_json(words, code=1)["benchmarks"]
             if entry.get("aggregate_name") == "median"}
    assert timed == {f"runs/3x3/{name}_median" for name in ("automaton", "<a&b>")}
    firenet(words, "-o", "race.svg", code=1)
    assert any(words.startswith("<a&b>: ") for words in words_in("race.svg"))
    assert TRAP in firenet("bench 3 --plugin", write(FAULT="abort()"), code=1).stdout


def test_a_slow_start_hides_no_board():
    Path("slow.c").write_text(
        f'#define firenet_answer later\n#include "{write(FAULT="return 0")}"\nint usleep(int);\n'
        "#undef firenet_answer\nint firenet_answer(int rows, int cols, const char* cells) {\n"
        "static int calls; if (calls++ < 40) usleep(4000); return later(rows, cols, cells); }")
    assert TRAP in firenet("bench 3 --solvers matching --plugin slow.c", code=1).stdout


@pytest.mark.parametrize("space, boards", [
    ("4", 65536), ("5 --sample 65536 --hole-density 0.1", 65536), ("5 --where walls=2", 300),
    ("6", 2**20), ("3x4 --with-holes", None)])
def test_all_solvers_get_the_same_boards_and_a_small_space_whole(space, boards):
    rows = rows_of(f"bench {space} --repetitions 2 --solvers matching,push-relabel")
    assert rows[0]["boards_timed"] == rows[1]["boards_timed"]
    assert boards is None or int(rows[0]["boards_timed"]) == boards


def test_slow_solvers_are_left_out_with_a_note():
    result = firenet("bench 4 --sample 1000000 --repetitions 2")
    assert "naive" in result.stderr and "naive" not in result.stdout


def test_curves_have_a_point_for_each_combination():
    for folder in ("old", "new"):
        Path(folder).mkdir()
        write(f"{folder}/mine.c")
    words = ("bench 10,20,70 --sample 2 --density 0.1,0.3 --repetitions 2 --solvers matching "
             "--plugin old/mine.c --plugin new/mine.c")
    rows = rows_of(words)
    assert {(row["rows"], row["cols"], row["density"], row["solver"]) for row in rows} == {
        (side, side, density, solver) for side in ("10", "20", "70") for density in ("0.1", "0.3")
        for solver in ("matching", "old/mine", "new/mine") if side != "70" or solver == "matching"}
    result = firenet(words, "-o", "curves.svg")
    assert "up to 4096 cells" in result.stderr
    assert sum("exponent" in text for text in words_in("curves.svg")) == 6


def test_each_point_has_its_name_and_its_space_in_json():
    words = "bench 9,12 --family spiral,permutations --sample 3 --solvers matching"
    runs = [entry for entry in firenet_json(words)["benchmarks"]
            if entry["run_type"] == "iteration"]
    assert len({entry["name"] for entry in runs}) == len({entry["label"] for entry in runs}) == 4
    assert all(entry["cpu_time"] == entry["real_time"] for entry in runs)
    assert firenet(words.replace("9,12", "8,12")).stdout.count("\n  exponent") == 2


@pytest.mark.parametrize("variable", [
    "FILTER", "FORMAT", "LIST_TESTS", "REPORT_AGGREGATES_ONLY", "DISPLAY_AGGREGATES_ONLY"])
def test_the_variables_of_google_benchmark_hide_nothing(variable):
    output = firenet("bench 2 --solvers matching --repetitions 2 --format json",
                     env={**os.environ, f"BENCHMARK_{variable}": "true"}).stdout
    assert [entry["run_type"] for entry in json.loads(output)["benchmarks"]].count("iteration") == 2


def test_the_functions_that_are_not_timed_are_checked_too():
    Path("mine.c").write_text(
        f'#define firenet_answer right\n#include "{write("right.c", BULK=1)}"\n'
        "#undef firenet_answer\nint firenet_answer(int r, int c, const char* s) { return -1; }")
    assert "in firenet_answer," in firenet("bench 7 --plugin mine.c", code=1).stdout
    rounds_up = write(BULK=1, AFTER_BULK="if (count % 64) answers[count] = 1")
    assert "past the end" in firenet("bench 3 --plugin", rounds_up, code=1).stdout


def around_kuhn(name, statement):
    """A right plug-in that runs the statement before each board."""
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(f"""#include <stdio.h>
        #include <stdlib.h>
        #include <unistd.h>
        #define firenet_answer kuhn
        #include "{ROOT}/examples/kuhn.cpp"
        #undef firenet_answer
        extern "C" int firenet_answer(int rows, int cols, const char* cells) {{
          {statement};
          return kuhn(rows, cols, cells);
        }}""")
    return name


def logger(name):
    return around_kuhn(f"{name}.cpp", f'static FILE* log = fopen("{name}.log", "a");'
                       'fprintf(log, "%d %s\\n", getpid(), cells); fflush(log)')


def take_log(name):
    lines = [line.split() for line in Path(f"{name}.log").read_text().splitlines()]
    Path(f"{name}.log").unlink()
    return lines


@pytest.mark.parametrize("space", [
    "25 --sample 5 --density 0.3", "200 --sample 1", "12 --sample 40 --where walls=-72",
    "30 --sample 1000 --limit 7", "20 --family permutations --sample 3", "12 --walls 5"])
def test_each_repetition_has_new_boards_which_the_command_alone_decides(space):
    logs = []
    words = f"bench {space} --repetitions 3 --plugin {logger('a')} --plugin {logger('b')}"
    for more in ("none", "matching"):
        rows = rows_of(f"{words} --solvers {more}")
        logs += [Counter(board for _, board in take_log(name)) for name in "ab"]
    assert all(log.keys() == logs[0].keys() for log in logs)
    [(first, seen, repeated)] = {
        (int(row["boards_timed"]), int(row["boards_seen"]), row["repeated"]) for row in rows}
    assert repeated == "false" and len(logs[0]) == first + seen and seen >= 2 * first
    # Only the first set, on which a solver is checked and warmed up, is ever given again.
    assert all(count == 1 for count in list(logs[0].values())[first:])


@pytest.mark.parametrize("space, seen", [
    ("30 --family spiral", 1), ("3", 512), ("--input three.txt", 3), ("2 --sample 50", 100),
    ("20 --density 0 --sample 1", 2), ("4 --sample 10000", 20000)])
def test_boards_that_must_be_repeated_are_called_so(space, seen):
    firenet("gen 9 --sample 3 -o three.txt")
    words = f"bench {space} --repetitions 2 --solvers matching"
    [row] = rows_of(words)
    assert (row["repeated"], int(row["boards_seen"])) == ("true", seen)
    assert "repeated" in firenet(words).stdout
    assert firenet_json(words)["benchmarks"][0]["boards_repeated"]
    firenet(words + " -o a.svg")
    assert any("repeated" in text for text in words_in("a.svg"))


def test_a_plug_in_starts_afresh_for_each_timing_of_a_repeated_board():
    firenet(f"bench 400 --family chequered --solvers none --repetitions 4 --plugin {logger('a')}")
    pattern = firenet("gen 400 --family chequered").stdout.split()[1:-1]
    processes = [process for process, board in take_log("a") if board == "".join(pattern)]
    assert len(processes) == 2 + 4 and len(set(processes)) == 1 + 4  # It is checked twice.


def test_a_slow_start_saves_a_plug_in_no_restart():
    plugin = around_kuhn("a.cpp", 'static int slept = usleep(300000); (void) slept;'
                         'static FILE* log = fopen("a.log", "a");'
                         'fprintf(log, "%d %s\\n", getpid(), cells); fflush(log)')
    firenet(f"bench 4 --solvers none --repetitions 4 --plugin {plugin}")
    assert len({process for process, _ in take_log("a")}) == 1 + 4


@pytest.mark.parametrize("space", [
    "8 --family spiral", "25 --sample 20 --density 0.001", "--input same.txt"])
def test_a_plug_in_is_never_timed_on_a_board_that_it_could_remember(space):
    Path("same.txt").write_text("\n".join(firenet("gen 9 --sample 1").stdout.split()[:-1] * 20))
    [row] = rows_of(f"bench {space} --solvers none --repetitions 3 --plugin {logger('a')}")
    visits = Counter(map(tuple, take_log("a")))
    checker = next(iter(visits))[0]
    again = Counter(process for (process, _), count in visits.items() if count > 1)
    assert row["repeated"] == "true" and int(row["boards_timed"]) < 20
    # One board warms it up, which is outside the set, or rarely inside by chance.
    assert all(count <= 1 for process, count in again.items() if process != checker)
    assert max(visits.values()) <= 3


@pytest.mark.parametrize("space", ["60 --sample 5", "6", "3", "20 --family spiral"])
def test_a_solver_that_is_right_only_once_is_not_ranked(space):
    env = {**os.environ, "CXX": f"{CXX} -I{ROOT}/examples"}
    text = firenet(f"bench {space} --solvers none --plugin", DATA / "programs" / "right_once.cpp",
                   code=1, env=env).stdout
    assert "right_once is wrong" in text


def test_the_answers_of_the_timed_calls_are_checked():
    late = firenet("gen 30 --sample 40").stdout.split()[-31:-1]
    plugin = around_kuhn("late.cpp", f'if (!__builtin_strcmp(cells, "{"".join(late)}")) return 0')
    text = firenet("bench 30 --sample 5 --solvers none --plugin", plugin, code=1).stdout
    assert "late is wrong, and not ranked. " + "/".join(late) in text


def test_a_slow_board_that_the_median_hides_is_shown():
    late = "".join(firenet("gen 30 --sample 400").stdout.split()[-31:-1])
    plugin = around_kuhn("late.cpp", f'if (!__builtin_strcmp(cells, "{late}")) sleep(2)')
    firenet("bench 30 --sample 5 --solvers none -o a.txt -o a.svg -o a.csv --plugin", plugin)
    for text in (Path("a.txt").read_text(), " ".join(words_in("a.svg"))):
        assert "late was far slower in some repetitions of 30x30: mean" in text
    [row] = csv.DictReader(Path("a.csv").open())
    assert float(row["mean_seconds"]) * int(row["boards_seen"]) >= 1.99


def test_a_failure_loses_its_cell_and_a_time_out_the_larger_sizes():
    crashes = around_kuhn("crashes.cpp", "if (rows == 20) abort()")
    hangs = around_kuhn("hangs.cpp", "if (rows == 20 && cells[1] == 'X') sleep(600)")
    result = firenet(f"bench 40,10,20 --family chequered,empty --plugin {crashes} --plugin {hangs} "
                     "--solvers matching --time-limit 3 --repetitions 2 -o a.csv -o a.svg "
                     "-o a.json -o -", code=1)
    rows = list(csv.DictReader(Path("a.csv").open()))
    assert len(rows) == 18
    assert all(bool(row["failure"]) != bool(row["median_seconds"]) for row in rows)
    assert {(row["solver"], row["family"], row["rows"]) for row in rows if row["failure"]} == {
        ("crashes", "chequered", "20"), ("crashes", "empty", "20"), ("hangs", "chequered", "20"),
        ("hangs", "chequered", "40")}
    assert "SIGABRT" in result.stdout and "skipped, after its time-out at 20x20" in result.stdout
    assert any("failed at some sizes" in text for text in words_in("a.svg"))
    entries = json.loads(Path("a.json").read_text())["benchmarks"]
    medians = [entry["real_time"] * 1e-9 for entry in entries
               if entry.get("aggregate_name") == "median"]
    assert sorted(medians) == pytest.approx(
        sorted(float(row["median_seconds"]) for row in rows if not row["failure"]), rel=1e-3)


def test_a_solver_that_takes_no_time_ends_too():
    plugin = DATA / "programs" / "constant_time.c"
    rows = rows_of(f"bench 600 --family empty --solvers matching --plugin {plugin}")
    assert [row["right"] for row in rows] == ["true", "true"]


def test_sizes_that_are_close_get_no_exponent():
    words = "bench 10x10,9x11 --sample 9 --solvers matching"
    firenet(words + " -o a.svg")
    assert "exponent" not in firenet(words).stdout + " ".join(words_in("a.svg"))


def test_each_format_has_the_compiler_and_the_flags_of_a_plug_in():
    version = run(CC, "--version").stdout.splitlines()[0]
    firenet(f"bench 2 --plugin {write()} --solvers none -o a.txt -o a.csv -o a.json -o a.svg",
            env={**os.environ, "CC": f"{CC} -O0"})
    texts = [Path(name).read_text() for name in ("a.txt", "a.csv", "a.json")]
    for text in [" ".join(words_in("a.svg")), *texts]:
        assert f"{CC} -O0" in text and version in text and "-O3" not in text


def test_a_report_has_nothing_private():
    home = Path("home-of-ann").resolve()
    compiler = f"{CC} -DKEY=secret -D PIN=secret -DFAST -I{home}/include -I{home}"
    firenet(f"bench 2 --plugin {write()} --solvers none -o a.txt -o a.csv -o a.json -o a.svg",
            env={**os.environ, "CC": compiler, "HOME": f"{home}/"})
    texts = [Path(name).read_text() for name in ("a.txt", "a.csv", "a.json")]
    for text in [" ".join(words_in("a.svg")), *texts]:
        assert "-DKEY=... -D PIN=... -DFAST -I~/include -I~ " in text
        assert "secret" not in text and "ann" not in text.replace("cannot", "")
    assert "host_name" not in json.loads(texts[2])["context"]


def test_an_output_that_fails_loses_no_other():
    result = firenet("bench 2 --solvers matching -o /dev/full -o a.csv -o -", code=2)
    assert "/dev/full" in result.stderr
    assert "matching" in result.stdout and "matching" in Path("a.csv").read_text()


def with_bulk_call(name):
    """A right plug-in that adds a byte to bulk.log for each call of firenet_answer_each."""
    Path(name).write_text(f"""#include "{write('base.c', BULK=1)}"
        void firenet_answer_each(int rows, int cols, const uint64_t* indices, size_t count,
                                 uint8_t* answers) {{
          FILE* log = fopen("bulk.log", "a"); fputc(1, log); fclose(log);
          while (count--) firenet_answer_run(rows, cols, indices[count], 1, answers + count);
        }}""")
    return name


def test_every_format_says_how_each_solver_was_called():
    words = (f"bench 5 --sample 2000 --solvers matching --repetitions 2 --plugin {write()} "
             f"--plugin {with_bulk_call('bulk.c')}")
    firenet(words + " -o a.txt -o a.json -o a.svg")
    for text in [" ".join(words_in("a.svg")), *(Path(f).read_text() for f in ("a.txt", "a.json"))]:
        assert "Called with one board at a time: mine." in text
        assert "Called with up to 2,000 boards at once: bulk, matching." in text
    assert {row["solver"]: row["boards_a_call"] for row in rows_of(words)} == {
        "mine": "1", "bulk": "2000", "matching": "2000"}


@pytest.mark.parametrize("space", ["3", "5 --sample 100", "--suite a.suite"])
def test_one_at_a_time_times_the_function_for_one_board(space):
    Path("a.suite").write_text("a: 3\nb: 5,20 --sample 100")
    with_bulk_call("mine.c")
    calls = []
    for repetitions in (2, 4):
        rows = rows_of(f"bench {space} --one-at-a-time --solvers matching --plugin mine.c "
                       f"--repetitions {repetitions}")
        assert {(row["timed"], row["boards_a_call"], row["right"]) for row in rows} == {
            ("single", "1", "true")}
        calls.append(Path("bulk.log").stat().st_size)
        Path("bulk.log").unlink()
    assert calls[0] == calls[1]  # It is checked, and never timed.


COMPARE = Path("/usr/share/benchmark/compare.py")


@pytest.mark.skipif(not COMPARE.exists(), reason="no compare.py")
def test_compare_py_pairs_two_runs_of_a_suite_and_shows_no_wrong_solver_as_a_gain():
    Path("a.suite").write_text("tiny: 3\nsparse: 8,20 --sample 5 --density 0.1")
    words = "bench --suite a.suite --solvers matching --plugin"
    firenet(words, write(), "-o", "before.json")
    firenet(words, write(FAULT="return 0"), "-o", "after.json", code=1)
    for files in (["before.json", "after.json"], ["after.json", "before.json"]):
        text = run("/usr/bin/python3", COMPARE, "--no-color", "benchmarks", *files).stdout
        assert "tiny/3x3/matching_median" in text
        assert "sparse/20x20, wall density 0.1/mine_median" in text
        assert "tiny/3x3/mine" not in text and "-1.0000" not in text
