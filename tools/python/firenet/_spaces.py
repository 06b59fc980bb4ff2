"""Spaces of boards, and counts over them."""
import numbers
from collections.abc import Iterator, Sequence
from typing import Any, Optional, Union

import numpy

from . import _core
from ._arguments import Cells, Size, flag, integer, name_of, names_of, pair, shape_of, threads_of
from ._calls import LongCall, run


def _share(value: Any, name: str) -> str:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    return repr(float(value) + 0.0)


def _whole(value: Any, name: str) -> str:
    return str(integer(value, name))


class Space:
    """Which boards to visit. Each keyword is an option of the commands; see docs/spaces.md.

    `walls` and `density` are a number or a (low, high) pair. `where` is a condition such as
    "guards=2", or a list of them. No board is stored: each is made when it is asked for.

    >>> Space(4, family="polyominoes", unique=True)
    <firenet.Space: the polyominoes of 4 cells, up to symmetry>
    >>> [board.tolist() for board in Space((1, 2), walls=1)]
    [[[1, 0]], [[0, 1]]]
    """

    def __init__(self, size: Size, *, up_to: bool = False, squares: bool = False,
                 family: Optional[str] = None, with_holes: bool = False,
                 walls: Union[int, Sequence[int], None] = None, unique: bool = False,
                 answer: Optional[int] = None, where: Union[str, Sequence[str]] = (),
                 sample: Optional[int] = None, seed: Optional[int] = None,
                 density: Union[float, Sequence[float], None] = None,
                 hole_density: Optional[float] = None, limit: Optional[int] = None,
                 threads: Optional[int] = None) -> None:
        options = {"where": names_of(where, "where")}
        for name, is_set in dict(up_to=up_to, squares=squares, with_holes=with_holes,
                                 unique=unique).items():
            if flag(is_set, name):
                options[name] = [""]
        if (named := name_of(family, "family")) is not None:
            options["family"] = [named]
        for name, value, text in (("answer", answer, _whole), ("limit", limit, _whole),
                                  ("sample", sample, _whole), ("seed", seed, _whole),
                                  ("hole_density", hole_density, _share)):
            if value is not None:
                options[name] = [text(value, name)]
        for name, span, text in (("walls", walls, _whole), ("density", density, _share)):
            if span is not None:
                options[name] = ["-".join(text(end, name) for end in pair(span, name))]
        (rows, cols), count, call = shape_of(size), threads_of(threads), LongCall()
        self._space = call.run(
            lambda stop: _core.make_space(rows, cols, options, count, call.warn, stop))

    def __repr__(self) -> str:
        return f"<firenet.Space: {self._space.description()}>"

    def __iter__(self) -> Iterator[Cells]:
        return (board.copy() for piece in self._pieces() for board in piece)

    def batches(self, n: int) -> Iterator[Cells]:
        """The boards as arrays of n. One has fewer at the end, and where the shape changes.

        >>> [batch.shape for batch in Space(2, up_to=True, squares=True).batches(10)]
        [(2, 1, 1), (10, 2, 2), (6, 2, 2)]
        """
        return self._batches(integer(n, "n", 1, 2**63 - 1))

    def _batches(self, size: int) -> Iterator[Cells]:
        waiting: list[Cells] = []
        room = size
        for piece in self._pieces():
            while len(piece):
                if waiting and piece.shape[1:] != waiting[0].shape[1:]:
                    room = 0
                else:
                    waiting.append(piece[:room])
                    piece, room = piece[room:], room - len(waiting[-1])
                if room == 0:
                    yield numpy.concatenate(waiting)
                    waiting, room = [], size
        if waiting:
            yield numpy.concatenate(waiting)

    def _pieces(self) -> Iterator[Cells]:
        rank = 0
        while rank < self._space.ranks():
            piece, rank = run(lambda stop: self._space.boards_from(rank, stop))
            yield piece


def library_space(space: Space) -> _core.Space:
    if not isinstance(space, Space):
        raise TypeError(f"space must be a firenet.Space, such as Space(4), not {space!r}")
    return space._space


def survey(space: Space, by: Union[str, Sequence[str]] = (), *, max: Optional[str] = None,
           min: Optional[str] = None, threads: Optional[int] = None) -> list[dict[str, Any]]:
    """Counts the boards by their measures, as a list of dicts that pandas.DataFrame takes.

    A row has the measures of `by`, that of `max` or `min`, the `count` of its boards, and the
    smallest `board` of them as text. With an extreme, it counts only the boards that reach it.

    >>> survey(Space(2), by="answer")[2]
    {'answer': 2, 'count': 7, 'board': '../..'}
    """
    boards, groups, count = library_space(space), names_of(by, "by"), threads_of(threads)
    max, min = name_of(max, "max"), name_of(min, "min")
    call = LongCall()
    return call.run(lambda stop: _core.survey(boards, groups, max, min, count, call.warn, stop))


def census(size: Size, *, threads: Optional[int] = None) -> list[int]:
    """How many layouts have the answer 0, 1, 2 and so on. None of them is visited.

    >>> census(3)
    [1, 27, 179, 263, 41, 1]
    """
    (rows, cols), count = shape_of(size), threads_of(threads)
    return run(lambda stop: _core.census(rows, cols, count, stop))
