import collections
import doctest
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path
from xml.etree import ElementTree

import firenet
import numpy
import pytest
from conftest import ROOT, run

BOARDS = numpy.random.default_rng(1).integers(0, 3, (300, 5, 7))


def test_the_examples_in_the_docstrings_and_the_manual():
    modules = [module for name, module in sys.modules.items()
               if name.startswith("firenet") and name != "firenet._core"]
    results = [doctest.testmod(module) for module in modules]
    page = re.sub(r"```.*", "", (ROOT / "docs" / "python.md").read_text())
    results.append(doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(
        doctest.DocTestParser().get_doctest(page, {}, "python.md", "python.md", 0)))
    assert sum(result.failed for result in results) == 0
    assert min(sum(result.attempted for result in results[:-1]), results[-1].attempted) > 10


def test_the_stubs_fit_the_module(tmp_path):
    result = subprocess.run([sys.executable, "-m", "mypy.stubtest", "--concise", "firenet._core"],
                            cwd=tmp_path, capture_output=True, text=True)
    # pybind11 gives every class a metaclass of its own.
    assert [line for line in result.stdout.splitlines() if "metaclass" not in line] == []
    assert result.stderr == ""


@pytest.mark.parametrize("shape", [(1, 1), (6, 6), (9, 13), (3, 40), (20, 20)])
@pytest.mark.parametrize("kinds", [2, 3])
def test_a_batch_has_the_certified_answers(shape, kinds):
    boards = numpy.random.default_rng(2).integers(0, kinds, (5000, *shape))
    assert firenet.solve(boards)[::100].tolist() == [
        firenet.certify(board).answer for board in boards[::100]]
    assert (firenet.solve(boards, "push-relabel", threads=3) == firenet.solve(boards)).all()


def test_type_order_and_stride_change_nothing():
    expected = firenet.solve(BOARDS)
    wide = numpy.repeat(BOARDS, 2, axis=2).astype(numpy.uint8)
    for same in [*(BOARDS.astype(kind) for kind in ("i1", "u1", ">i2", "u8")), BOARDS.tolist(),
                 numpy.asfortranarray(BOARDS), wide[:, :, ::2], BOARDS[:, ::-1]]:
        assert (firenet.solve(same) == expected).all()
    assert (firenet.solve(BOARDS == 1) == firenet.solve(BOARDS % 2)).all()
    for same in (".o.X./.....", ".o.X.\n.....\n", [".o.X.", "....."], [[*".o.X."], [*"....."]]):
        assert firenet.solve(same) == 3
    for empty in ([], numpy.empty((0, 6, 6)), BOARDS[:0]):
        assert firenet.solve(empty).shape == firenet.measure(empty, "rook-polynomial").shape == (0,)


@pytest.mark.parametrize("board", [
    [[0, 3]], [[256]], [[-1]], numpy.uint8([[7]]), [[0.5]], [[1.0]], [[0], [0, 0]], [0, 1], [[]], 5,
    None, "", "../.", "a title\n..\n..", "../..\n../..", ["..", "", ".."],
    ["..", "."], [["..", "."]], [[2**70]], numpy.ma.array([[0]], mask=True),
    [[" ", "."], [".", " "]], ["../..", ""]])
def test_what_is_no_board_is_refused(board):
    with pytest.raises((ValueError, TypeError)) as error:
        firenet.solve(board)
    assert "--" not in str(error.value)


@pytest.mark.parametrize("options, said", [
    ({"density": 0.3}, "density needs sample"), ({"hole_density": 0.1}, "with_holes"),
    ({"walls": (3, 1)}, "walls"), ({"walls": 1.5}, "walls"), ({"unique": "no"}, "unique"),
    ({"where": "rook-polynomial=1"}, "survey(by="), ({"family": "blobs"}, "polyominoes"),
    ({"sample": 5, "unique": True}, "limit=N"), ({"seed": 1}, "sample"), ({"limit": 0}, "limit")])
def test_errors_name_the_arguments(options, said):
    with pytest.raises((ValueError, TypeError)) as error:
        firenet.Space(4, **options)
    assert said in str(error.value) and "--" not in str(error.value)


def test_counts_have_any_size():
    assert sum(firenet.census((3, 40))) == 2**120
    empty = numpy.zeros((2, 12, 200), bool)
    assert firenet.measure(empty, "best-placements").tolist() == [
        numpy.prod(numpy.arange(189, 201, dtype=object))] * 2


def test_a_space_gives_the_same_boards_in_every_way():
    space = firenet.Space(7, family="polyominoes", unique=True, up_to=True)
    boards = [board.tolist() for board in space]
    assert len(boards) == 1 + 1 + 2 + 5 + 12 + 35 + 108
    assert [board.tolist() for batch in space.batches(4) for board in batch] == boards
    rows = firenet.survey(space, by=["guards"])
    guards = [firenet.measure(board, "guards") for board in boards]
    assert {row["guards"]: row["count"] for row in rows} == {k: guards.count(k) for k in guards}
    assert next(firenet.Space(7).batches(100_000)).shape == (100_000, 7, 7)
    assert firenet.survey(firenet.Space(2, where="answer=4"), by="answer") == []


@pytest.mark.parametrize("batched", [False, True])
def test_a_function_is_swept_in_the_callers_thread(batched):
    threads = set()

    def nearly_right(boards):
        threads.add(threading.get_ident())
        return firenet.solve(boards) + 256 * (boards == 2).all(axis=(-2, -1))

    report = firenet.sweep(firenet.Space((2, 3), with_holes=True), nearly_right, batched=batched)
    assert (bool(report), report.boards, report.mismatches) == (False, 729, 1)
    [found] = report.counterexamples
    assert (found.expected, found.actual, threads) == (0, 256, {threading.get_ident()})
    assert ElementTree.fromstring(found._repr_svg_()).tag.endswith("svg")
    assert firenet.sweep(firenet.Space(3), firenet.solve, batched=batched).ok


@pytest.mark.parametrize("batched", [False, True])
def test_an_exception_comes_out_with_its_board(batched):
    def fragile(boards):
        if (boards == numpy.eye(3)).all(axis=(-2, -1)).any():
            raise ValueError("--as it is")
        return firenet.solve(boards)

    with pytest.raises(ValueError) as error:
        firenet.sweep(firenet.Space(3), fragile, batched=batched)
    assert str(error.value) == "--as it is" and (error.value.board == numpy.eye(3)).all()
    with pytest.raises(TypeError):
        firenet.sweep(firenet.Space(1), lambda boards: firenet.solve(boards) + 0.5, batched=batched)


def test_tables_and_plug_ins_are_solvers():
    table = firenet.Table(ROOT / "results" / "tables" / "4x4.bin")
    assert firenet.solve(".X../..../XX../....", table) == 5
    assert firenet.sweep(firenet.Space(table.shape), table).ok
    with pytest.raises(ValueError):
        firenet.sweep(firenet.Space(4, up_to=True), table)
    assert firenet.sweep(firenet.Space(3, with_holes=True), ROOT / "examples" / "search.c").ok
    assert firenet.sweep(firenet.Space(3), "running-sum").mismatches == 141
    with pytest.raises(OSError):
        firenet.Table("missing.bin")


@pytest.mark.parametrize("call", [
    lambda: firenet.sweep(firenet.Space(6), "matching"),
    lambda: firenet.sweep(firenet.Space(6), firenet.solve),
    lambda: firenet.survey(firenet.Space(6), by="guards"),
    lambda: firenet.Space(6, where="guards=30", limit=1),
    lambda: next(iter(firenet.Space(14, sample=10**6, density=0.02, where="guards=3")))])
def test_ctrl_c_ends_a_call_that_would_take_minutes(call):
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        call()


def test_a_table_keeps_its_answers_when_its_file_is_overwritten():
    path = Path(shutil.copy(ROOT / "results" / "tables" / "4x4.bin", "open.bin"))
    table = firenet.Table(path)
    for other in (bytes(path.stat().st_size), b""):
        path.write_bytes(other)
        assert firenet.solve("..../..../..../...X", table) == 4


def test_a_mask_is_refused_at_any_depth():
    masked = numpy.ma.array([[0, 1], [0, 0]], mask=[[False, True], [False, False]])
    hidden = numpy.ma.array(1, mask=True)
    for boards in (masked, [masked], (masked.filled(0), masked), list(masked), [list(masked)],
                   [[0, hidden]], [[[0, hidden]]], collections.deque([masked])):
        for call in (firenet.solve, firenet.certify, lambda one: firenet.measure(one, "walls")):
            with pytest.raises(TypeError, match="masked array"):
                call(boards)
    with pytest.raises(TypeError):
        firenet.sweep(firenet.Space(1), lambda board: hidden)
    with pytest.raises(TypeError, match="masked"):
        firenet.sweep(firenet.Space(1), lambda batch: [hidden] * len(batch), batched=True)


@pytest.mark.skipif("FIRENET_NUMPY_2" not in os.environ, reason="needs a Python with NumPy 2")
def test_the_same_build_is_right_under_numpy_2():
    python = Path(os.environ["FIRENET_NUMPY_2"], "bin", "python")
    assert int(run(python, "-c", "import numpy; print(numpy.__version__)").stdout[0]) >= 2
    result = run(python, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__,
                 Path(__file__).with_name("test_tables.py"),
                 "-k", "not (numpy_2 or stubs or manual or ctrl_c)")
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize("kind", [numpy.uint8, numpy.int64, numpy.int32, numpy.int16, ">i8"])
def test_one_array_gets_the_answer_that_it_has_in_a_batch(kind):
    boards = numpy.random.default_rng(1).integers(0, 3, (50, 7, 12)).astype(kind)
    for view in (boards, boards[:, ::2], boards.transpose(0, 2, 1)):
        assert [firenet.solve(board) for board in view] == firenet.solve(view).tolist()
    with pytest.raises(ValueError, match="a cell is"):
        firenet.solve(numpy.array([[0, -253]]).astype(kind))


def test_the_quick_way_takes_small_arrays_even_if_they_are_unaligned():
    unaligned = numpy.frombuffer(bytes(1 + 8 * 6), "i8", offset=1).reshape(2, 3)
    boards = [unaligned, numpy.zeros((64, 64), bool), numpy.zeros((17, 241), bool)]
    assert [firenet._core.solve_one(board) for board in boards] == [2, 64, -1]
    assert firenet.solve(boards[2]) == 17


def test_true_is_a_wall_whatever_its_byte():
    assert firenet.solve(numpy.array([[0, 2, 0, 255, 0]], numpy.uint8).view(bool)) == 3
