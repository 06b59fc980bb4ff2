"""Spaces of boards, and counts over them."""
import numbers
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, Optional, Union

import numpy

from . import _core
from ._arguments import Cells, Size, flag, integer, names_of, pair, shape_of, threads_of
from ._calls import run


def _share(value: Any, name: str) -> str:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    if not 0 <= float(value) <= 1:
        raise ValueError(f"{name} must be from 0 to 1, not {value}")
    return repr(abs(float(value)))


def _count(value: Any, name: str) -> str:
    return str(integer(value, name, 0, 2**53 - 1))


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
        filters = [("where", condition) for condition in names_of(where, "where")]
        filters += [(name, "") for name, value in (("with_holes", with_holes), ("unique", unique))
                    if flag(value, name)]
        if family is not None:
            filters.append(("family", names_of([family], "family")[0]))
        for name, value, text in (("answer", answer, _count), ("limit", limit, _count),
                                  ("hole_density", hole_density, _share)):
            if value is not None:
                filters.append((name, text(value, name)))
        for name, span, text in (("walls", walls, _count), ("density", density, _share)):
            if span is not None:
                filters.append((name, "-".join(text(end, name) for end in pair(span, name))))
        if sample is None and seed is not None:
            raise ValueError("seed needs sample")
        seed = 0 if seed is None else seed
        drawn = None if sample is None else (integer(sample, "sample", 1, 2**53 - 1),
                                             integer(seed, "seed", 0, 2**64 - 1))
        (rows, cols), count = shape_of(size), threads_of(threads)
        up_to, squares = flag(up_to, "up_to"), flag(squares, "squares")
        self._space = run(
            lambda stop: _core.make_space(rows, cols, up_to, squares, drawn, filters, count, stop))
        _warn_of_turns(self, [])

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
            piece, rank = run(lambda _: self._space.boards_from(rank))
            yield piece


def library_space(space: Space) -> _core.Space:
    if not isinstance(space, Space):
        raise TypeError(f"space must be a firenet.Space, such as Space(4), not {space!r}")
    return space._space


def _warn_of_turns(space: Space, names: list[str]) -> None:
    for warning in _core.warnings_of_turns(library_space(space), names):
        warnings.warn(warning, stacklevel=3)


def survey(space: Space, by: Union[str, Sequence[str]] = (), *, max: Optional[str] = None,
           min: Optional[str] = None, threads: Optional[int] = None) -> list[dict[str, Any]]:
    """Counts the boards by their measures, as a list of dicts that pandas.DataFrame takes.

    A row has the measures of `by`, that of `max` or `min`, the `count` of its boards, and the
    smallest `board` of them as text. With an extreme, it counts only the boards that reach it.

    >>> survey(Space(2), by="answer")[2]
    {'answer': 2, 'count': 7, 'board': '../..'}
    """
    groups, count = names_of(by, "by"), threads_of(threads)
    names = groups + names_of([name for name in (max, min) if name is not None], "max or min")
    _warn_of_turns(space, names)
    are_polynomials = [_core.kind_of(name) == "polynomial" for name in names]
    rows = run(lambda stop: _core.survey(library_space(space), groups, max, min, count, stop))
    return [{**{name: value if is_polynomial else value[0]
                for name, is_polynomial, value in zip(names, are_polynomials, values)},
             "count": boards, "board": board} for values, boards, board in rows]


def census(size: Size, *, threads: Optional[int] = None) -> list[int]:
    """How many layouts have the answer 0, 1, 2 and so on. None of them is visited.

    >>> census(3)
    [1, 27, 179, 263, 41, 1]
    """
    (rows, cols), count = shape_of(size), threads_of(threads)
    return run(lambda stop: _core.census(rows, cols, count, stop))
