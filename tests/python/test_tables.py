"""Building tables, and looking boards up in them."""
import time
import os
import threading
from pathlib import Path

import firenet
import numpy
import pytest
from conftest import ROOT, program


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.parametrize("measure", ["answer", "guards", "best-placements"])
def test_a_table_has_the_values_of_its_measure_and_the_bytes_of_the_program(measure, compact):
    table = firenet.build_table((2, 4), "a.bin", measure=measure, with_holes=True, compact=compact)
    assert (table.shape, table.measure, table.with_holes) == ((2, 4), measure, True)
    boards = numpy.array(list(firenet.Space((2, 4), with_holes=True)))
    assert table.lookup(boards).tolist() == firenet.measure(boards, measure).tolist()
    assert table.lookup(".o../X...") == firenet.measure(".o../X...", measure)
    assert table.lookup(boards[:0]).tolist() == []
    program("table", "build", "2x4", "--with-holes", "--measure", measure, "-o", "b.bin",
            *["--compact"] * compact)
    assert Path("a.bin").read_bytes() == Path("b.bin").read_bytes()


def test_a_function_or_a_plug_in_fills_a_table():
    def debt(board):
        return -1000 * int(board.sum())
    table = firenet.build_table(3, "a.bin", measure=debt, compact=True)
    assert table.lookup("X../.X./...") == -2000
    with pytest.raises(ValueError, match="is no solver"):
        firenet.solve("X../.X./...", table)
    assert firenet.build_table(2, "a.npy", measure=debt, format="npy") is None
    assert numpy.load("a.npy")[[0, 1, 15]].tolist() == [0, -1000, -4000]
    plugin = ROOT / "examples" / "segments.c"
    table = firenet.build_table(2, "b.bin", measure="segments", measure_plugin=plugin)
    assert table.lookup("X./..") == 2
    with pytest.raises(ValueError, match="write measure='segments'"):
        firenet.build_table(2, "b.bin", measure_plugin=plugin)


@pytest.mark.parametrize("size, options, cause", [
    (2, dict(measure=lambda board: 2**70 * int(board.all())), f"{2**70} for XX/XX"),
    (6, dict(measure=lambda board: time.sleep(0.01) or 0), "limit is a day"),
    (2, dict(measure=firenet.guards), "name of a built-in measure"),
    (2, dict(measure="rook-polynomial"), "polynomial"),
    (2, dict(format="json"), "one of bin, csv")])
def test_what_no_table_can_hold_leaves_no_file(size, options, cause):
    with pytest.raises(ValueError, match=cause):
        firenet.build_table(size, "a.bin", **options)
    assert not list(Path().iterdir())


def test_a_lookup_refuses_boards_that_the_table_lacks():
    table = firenet.build_table((2, 3), "a.bin", measure="guards")
    for board, cause in [("../../..", "not of 3x2"), (".o./...", "with_holes")]:
        with pytest.raises(ValueError, match=cause):
            table.lookup(board)


def test_the_name_chooses_the_format():
    assert firenet.build_table(2, "t.mjs") is None and "export" in Path("t.mjs").read_text()
    with pytest.raises(ValueError, match="format='bin'"):
        firenet.build_table(2, "t.json")
    with pytest.warns(UserWarning, match="despite its name"):
        assert firenet.build_table(2, "t.json", format="bin").shape == (2, 2)


def test_a_large_table_that_shrinks_in_the_middle_of_a_call_raises_an_error():
    table = firenet.build_table((3, 9), "large.bin")
    boards = numpy.random.default_rng(1).integers(0, 2, (300_000, 3, 9), numpy.uint8)
    right = firenet.solve(boards)
    assert (table.lookup(boards[:100]) == right[:100]).all()
    cut = threading.Timer(0.002, os.truncate, ["large.bin", 100])
    cut.start()
    with pytest.raises(ValueError, match="overwritten"):
        while True:
            assert (table.lookup(boards) == right).all()


def test_a_table_never_replaces_its_plug_in():
    source = (ROOT / "examples" / "segments.c").read_text()
    Path("mine.c").write_text(source)
    with pytest.raises(ValueError, match="would replace"):
        firenet.build_table(2, "mine.c", measure="mine", measure_plugin="mine.c")
    assert Path("mine.c").read_text() == source
