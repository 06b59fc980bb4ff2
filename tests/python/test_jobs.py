"""Spaces of any boards, functions as measures, and jobs in shards and processes."""
import functools
import pickle
import shutil
import sys
import threading
from pathlib import Path

import firenet
import joblib
import numpy
import pytest
from conftest import ROOT, program, run
from firenet import Space, merge, survey, sweep
from firenet._fingerprint import fingerprint

PENTOMINOES = dict(size=5, family="polyominoes", unique=True)


def open_cells(board):
    return (board == 0).sum()


def is_thin(board):
    return firenet.measure(board, "blocks") == 0


def has_open(board, cells):
    return open_cells(board) == cells


def boards_of(space):
    return [board.tolist() for board in space]


def values_of(rows):
    return [list(row.values()) for row in rows]


def test_a_space_takes_sizes_boards_or_a_file():
    assert Space(sizes=[2, (1, 3)]).count() == 24 and Space([1, 3]).count() == 8
    given = ["../.X", [[0, 2, 1]], numpy.eye(2, dtype=bool), "X./.."]
    expected = [[[0, 0], [0, 1]], [[0, 2, 1]], [[1, 0], [0, 1]], [[1, 0], [0, 0]]]
    assert boards_of(Space(boards=given)) == expected
    assert boards_of(Space(boards=iter(given), unique=True, where="open=2-")) == expected[:3:2]
    assert firenet.measure(Space(boards=given), "open").tolist() == [3, 1, 2, 3]
    Path("boards.txt").write_text("../.X\n.oX\n")
    assert boards_of(Space(input=Path("boards.txt"), hole="o")) == expected[:2]
    assert Space(7, unique=True).count() == int(program("gen", 7, "--unique", "--count").stdout)


def test_functions_filter_and_measure_as_their_built_in_twins():
    own = survey(Space(**PENTOMINOES, where=[is_thin, "answer=2-"]), by=[open_cells, "guards"])
    twin = survey(Space(**PENTOMINOES, where=["blocks=0", "answer=2-"]), by=["open", "guards"])
    assert values_of(own) == values_of(twin) and list(own[0])[0] == "open_cells"
    assert boards_of(Space(4, where=is_thin, limit=9)) == boards_of(
        Space(4, where="blocks=0", limit=9))
    rows = survey(Space(1), by=[lambda board: -9**(open_cells(board).item() + 200), is_thin],
                  max=lambda board: 0)
    assert [(row["<lambda>"], row["is_thin"], row["<lambda> 2"]) for row in rows] == [
        (-9**201, 1, 0), (-9**200, 1, 0)]


def test_a_plug_in_is_a_measure_of_its_space():
    source = Path(shutil.copy(ROOT / "tests/data/v4/open_cells.c", "."))
    pickled = pickle.dumps(Space(3, measure_plugin=source, where="open_cells=4"))
    assert values_of(survey(pickle.loads(pickled), by="open_cells"))[0][:2] == [4, 126]
    source.write_text(source.read_text().replace("open = 0", "open = 1"))
    with pytest.raises(ValueError, match="has changed"):
        pickle.loads(pickled)


def test_a_function_runs_in_the_thread_that_asks_and_its_errors_pass():
    threads = set()
    space = Space(3, where=lambda board: threads.add(threading.get_ident()) or True)
    other = threading.Thread(target=space.count)
    other.start()
    other.join()
    assert threads == {other.ident}
    with pytest.raises(ZeroDivisionError) as error:
        survey(Space(2), by=lambda board: 1 // int(open_cells(board)))
    assert error.value.board.all()
    with pytest.raises(TypeError, match="must return an integer"):
        survey(Space(2), by=lambda board: 0.5)


def test_unique_refuses_a_function_that_a_turn_changes():
    def corner(board):
        return int(board[0, 0])

    with pytest.raises(ValueError, match=r"a turn or reflection changes corner\(\)"):
        Space(2, unique=True, where=corner).count()
    listed = Space(boards=["X./..", "../.X"], unique=True)
    for space in (Space(2, unique=True), listed, pickle.loads(pickle.dumps(listed))):
        with pytest.raises(ValueError, match="changes corner, .* leave out unique"):
            firenet.survey(space, max=corner)
    assert Space(2, unique=True, where=corner, assume_symmetric=True).count() == 4


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_spaces_tables_and_results_can_be_pickled(protocol):
    def copy(value):
        return pickle.loads(pickle.dumps(value, protocol))

    Path("boards.txt").write_text("../.X\n...\nX./..\n")
    spaces = [Space(**PENTOMINOES, where=is_thin), Space(input="boards.txt", unique=True)]
    Path("boards.txt").unlink()
    for space in spaces:
        assert (boards_of(copy(space)), repr(copy(space))) == (boards_of(space), repr(space))
        assert merge(copy(survey(one, by="guards", shard=(k, 2)))
                     for k, one in enumerate([space, copy(space)])) == survey(space, by="guards")
    program("table", "build", 2, "-o", "table.bin")
    table = firenet.Table("table.bin")
    assert firenet.solve("../.X", copy(table)) == 2
    program("table", "build", 3, "-o", "table.bin")
    with pytest.raises(ValueError, match="no longer the table"):
        copy(table)


def test_a_cache_tells_spaces_apart():
    count = joblib.Memory("cache", verbose=0).cache(Space.count)
    assert [count(Space(cells, family="polyominoes", unique=True)) for cells in (5, 6)] == [12, 35]


def test_processes_share_a_job():
    least = 3
    space = Space(8, family="polyominoes", where=lambda board: len(board) >= least)

    def in_shards(job, *arguments):
        return merge(joblib.Parallel(2)(
            joblib.delayed(job)(space, *arguments, shard=(k, 3)) for k in range(3)))

    def rows(board):
        return len(board)

    assert in_shards(survey, [rows, "guards"]) == survey(space, [rows, "guards"])
    assert repr(in_shards(sweep, rows)) == repr(sweep(space, rows))


def test_merge_refuses_what_the_command_does():
    def shard(k, n=2, cells=4):
        return survey(Space(3), by=functools.partial(has_open, cells=cells), shard=(k, n))

    sweeps = [sweep(Space(3), name, shard=(k, 2)) for k, name in enumerate(["naive", "matching"])]
    for results, cause in [
            ([shard(0)], "missing 1 of 2"), ([shard(0), shard(0), shard(1)], "overlap"),
            ([shard(0), shard(1, 3)], "different splits"), (sweeps, "other solvers"),
            ([shard(0), shard(1, cells=5)], "fingerprint"), ([shard(0), sweeps[1]], "different"),
            ([shard(0), survey(Space(3))], "whole job"), ([], "no results")]:
        with pytest.raises(ValueError, match=cause):
            merge(results)


BOUND = "import functools\nf = functools.partial(lambda k, board: k, {})"
OBJECT = """
import dataclasses
@dataclasses.dataclass
class Model:
    k: int
    calls: int = 0
    def __call__(self, board): return self.helper(board)
    def helper(self, board):
        self.calls += 1
        return {} * self.k
f = Model({})
"""


def fingerprint_of(*cells):
    names = {"__name__": __name__}
    for cell in cells:
        exec(cell, names)
    before = fingerprint(names["f"])
    names["f"](numpy.zeros((1, 1)))
    assert fingerprint(names["f"]) == before
    return before


@pytest.mark.parametrize("text, one, other", [
    ("K = {}\ndef f(board): return K", "1", "2"), ("def f(board, s={}): return 0", "[1]", "[2]"),
    ("def g(): return {}\ndef f(board): return g()", "1", "2"),
    ("from fractions import *\nK = {}\nf = lambda board: K", "Fraction(1, 2)", "Fraction(3, 4)"),
    ("import operator\nf = operator.methodcaller({})", "'sum'", "'max'"),
    ("import types\n" + BOUND, "types.SimpleNamespace(k=1)", "types.SimpleNamespace(k=2)"),
    (OBJECT.format("{}", 1), "1", "2"), (OBJECT.format(1, "{}"), "1", "2"),
    ("P = {{'k': {}}}\ndef f(b): return P['k']", "1", "2"),
    ("S = {}\nf = lambda b: 1 in S", "{1}", "{2}"),
    ("def f(b, p={{'k': [{}]}}): return p['k']", "1", "2"), ("f = lambda b: b[:{}]", "2", "3"),
    ("class C: k = {}\ndef f(b): return C.k", "1", "2"),
    ("pick = {}\nf = lambda b: pick", "min", "max"),
    ("from dataclasses import *\n@dataclass\nclass C: k: int = {}\nf = lambda b: C().k", "1", "2"),
    ("def g(x=0, y=0): return x\ndef f(b): return g({}=1)", "x", "y"),
    ("def g({}): return x - y\ndef f(b): return g(1, 2)", "x, y", "y, x"),
    ("import numpy\ng = numpy.vectorize(lambda x: {}, 'i')\nf = lambda b: g(b)", "1", "2"),
    ("class C:\n def m(self): return {}\ndef f(b): return C().m()", "1", "2"),
    ("class C:\n def fit(s, k): s.k = k\nc = C()\nc.fit({})\nf = lambda b: c.k", "1", "2"),
    ("import functools\ng = functools.partial(max, {})\nf = lambda b: g(0)", "1", "2"),
    ("import functools\n@functools.cache\ndef g(): return {}\nf = lambda b: g()", "1", "2"),
    ("K = [{}]\nM, N, L = {{}}, [0], []\ndef f(b):\n M[b.size] = K[0]\n N[0] += K[0]\n L.append(K)",
     "1", "2"),
    ("class M:\n def clear(s): s.p = []\n def go(s): return {}\nm = M()\n"
     "def f(b):\n m.clear()\n return m.go()", "1", "2"),
    ("class V:\n def add(s): return s.k\nv = V()\nv.k = {}\nf = lambda b: v.add()", "1", "2"),
    ("class C(list):\n def w(s): return {}\nc = C()\nf = lambda b: c.w()", "1", "2"),
    ("import enum\nclass C(enum.Enum):\n A = 1\n def w(s): return {}\n"
     "a = C.A\nf = lambda b: a.w()", "1", "2"),
    ("class N: pass\nc = N()\nc.k = {}\ndef f(b):\n n = N()\n n.k = c.k\n n.k += 1", "1", "2"),
    ("P = {{'k': {}, 'calls': 0}}\ndef f(b):\n P['calls'] += 1\n return P['k']", "1", "2"),
    ("M = {{}}\ndef f(b): M['a' + str(b.size)] = {}", "1", "2"),
    ("class C: k = {}\ndef f(b): return getattr(C, 'k')", "1", "2"),
    ("import functools\n@functools.singledispatch\ndef g(x): pass\n"
     "g.register(int, lambda x: {})\nf = lambda b: g(1)", "1", "2"),
    ("class D:\n __wrapped__ = len\n def __call__(s, b): return {}\nf = D()", "1", "2"),
    ("def f(b, memo={{}}): memo[len(memo)] = {}", "1", "2"),
    ("import numpy\nA = numpy.zeros(2)\ndef f(b): A[:] = {}", "1", "2"),
    ("def f(b):\n if b.any():\n  b = 1\n{}b = 2\n return b", " ", "  ")])
def test_a_fingerprint_tells_functions_apart_and_ignores_their_counters(text, one, other):
    assert fingerprint_of(text.format(one)) == fingerprint_of(text.format(one))
    assert fingerprint_of(text.format(one)) != fingerprint_of(text.format(other))


def test_a_fingerprint_ignores_the_cell_of_an_import():
    cells = "import numpy\n", "def f(board): return numpy.sum(board) if len(board) else 0"
    assert fingerprint_of(*cells) == fingerprint_of("".join(cells))


def test_a_fingerprint_covers_a_module_that_a_function_imports_from_a_package():
    Path("mine").mkdir()
    script = ("from firenet._fingerprint import fingerprint\ndef f(board):\n"
              " from mine import part\n return part.K\nprint(fingerprint(f))")
    found = []
    for value in (1, 1, 2):
        Path("mine/part.py").write_text(f"K = {value}")
        found.append(run(sys.executable, "-B", "-c", script).stdout)
    assert found[0] == found[1] != found[2]


def test_a_cache_that_a_job_fills_in_any_way_makes_no_other_function():
    memo = {}

    def remember(value, cache):
        return cache.setdefault(value, value)

    def cached(board):
        return remember(int(open_cells(board)), memo)

    shards = [survey(Space(3), by=cached, shard=(k, 4)) for k in range(4)]
    assert values_of(merge(shards)) == values_of(survey(Space(3), by="open"))
    memo[3] = 4
    with pytest.raises(ValueError, match="fingerprint"):
        merge([*shards[:3], survey(Space(3), by=cached, shard=(3, 4))])


def test_a_checkpoint_resumes_only_the_same_function():
    calls, told = [], []

    def counted(board):
        calls.append(board)
        return open_cells(board)

    def interrupt(done, total):
        if done > 100:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        survey(Space(4), by=counted, checkpoint="saved", progress=interrupt)
    rows = survey(Space(4), by=counted, checkpoint="saved", progress=lambda *at: told.append(at))
    assert values_of(rows) == values_of(survey(Space(4), by="open"))
    assert len(calls) == 2**16 + 2 * 256 and told[0][0] > 100 and told[-1] == (2**16, 2**16)
    counted.__code__ = counted.__code__.replace(co_names=("extend", "open_cells"))
    with pytest.raises(ValueError, match="another job"):
        survey(Space(4), by=counted, checkpoint="saved")


def test_progress_can_be_printed(capsys):
    assert sweep(Space(3), "matching", progress=True)
    assert "100%" in capsys.readouterr().err


def test_census_has_the_options_of_the_command():
    assert firenet.census((1, 2), up_to=True) == {(1, 1): [1, 1], (1, 2): [1, 3]}
    assert firenet.census((1, 2), by_walls=True) == [[0, 1], [0, 2], [1, 0]]
    assert firenet.census((1, 2), with_holes=True) == [4, 5]
    assert firenet.census(2, with_holes=True, walls=0) == [1, 8, 7]
    assert [odds * 512 for odds in firenet.census(3, density=0.5)] == firenet.census(3)


def test_mypy_refuses_wrong_types():
    right = ['answer: int = solve("..")', "solve(numpy.zeros((2, 2), int)) + solve([[0, 1]])",
             "survey(Space(sizes=[2, (2, 3)], where=['open=1', len]), by=[len, 'open'])[0]['open']",
             "merge([sweep(Space(2), 'naive', shard=(0, 1))]).ok", "census(3)[0] + 1"]
    wrong = ["solve(3.5)", "Space('4')", "measure('..', ['guards'])", "survey(4)",
             "text: str = solve('..')", "sweep(Space(2), 7)"]
    Path("script.py").write_text("\n".join(["import numpy", "from firenet import *", *right,
                                            *wrong]))
    errors = run(sys.executable, "-m", "mypy", "script.py").stdout.splitlines()
    assert {int(line.split(":")[1]) for line in errors if ": error:" in line} == set(
        range(3 + len(right), 3 + len(right) + len(wrong)))


def test_a_function_that_changes_the_folder_sends_no_file_there(monkeypatch):
    home = Path.cwd()
    (home / "other").mkdir()

    def wanders(board):
        monkeypatch.chdir(home / "other")
        return 1

    survey(Space(2), by=wanders, checkpoint="saved")
    monkeypatch.chdir(home)
    assert firenet.build_table(2, "table", measure=wanders).lookup("../..") == 1
    assert sorted(path.name for path in home.rglob("*")) == ["other", "saved", "table"]


@pytest.mark.parametrize("use", ["import helper\ndef f(b): return helper.g(b)",
                                 "from helper import g\ndef f(b): return g(b)",
                                 "def f(b):\n from helper import g\n return g(b)"])
def test_a_checkpoint_resumes_in_another_process_until_a_helper_module_changes(use):
    def resume(unused):
        Path("helper.py").write_text(f"WORDS = {{'a', 'b', '{unused}'}}\ng = lambda b: len(WORDS)")
        return run(sys.executable, "-Bc", f"{use}\nimport firenet\n"
                   "firenet.survey(firenet.Space(2), by=f, checkpoint='saved')").stderr

    assert resume("c") == resume("c") == ""
    assert "another job" in resume("d")


def test_a_file_that_a_function_reads_shows_in_its_values():
    def solver(board):
        return firenet.solve(board) + int(Path("shift").read_text())

    Path("shift").write_text("0")
    assert sweep(Space(2), solver, checkpoint="saved").ok
    first = sweep(Space(2), solver, shard=(0, 2))
    Path("shift").write_text("1")
    with pytest.raises(ValueError, match="behaviour of function has changed"):
        sweep(Space(2), solver, checkpoint="saved")
    with pytest.raises(ValueError, match="behaviour of function has changed"):
        merge([first, sweep(Space(2), solver, shard=(1, 2))])


def test_a_checkpoint_of_a_function_from_release_4_is_checked_by_what_it_holds():
    shutil.copy(ROOT / "tests" / "data" / "v4" / "function.checkpoint", "saved")
    with pytest.raises(ValueError, match="has changed"):
        survey(Space(3), mean=lambda board: int(board.sum()) + 1, checkpoint="saved")
    row, = survey(Space(3), mean=lambda board: int(board.sum()), checkpoint="saved")
    assert row["mean(<lambda>)"] == 4.5
