"""Counts over spaces."""
from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, Literal, Optional, Union, overload

from . import _core
from ._arguments import (Measure, Path, Size, flag, integer, measures_of, name_of, options_of,
                         shape_of, share, threads_of)
from ._calls import run
from ._functions import measure_options
from ._jobs import Job, Progress, Shard
from ._spaces import Space, checked_space

Measures = Union[Measure, Sequence[Measure]]


class SurveyRows(list[dict[str, Any]]):
    """A list of dicts. That of a shard also carries what merge() needs."""

    def __init__(self, rows: Iterable[dict[str, Any]] = (), report: Optional[str] = None) -> None:
        super().__init__(rows)
        self._report = report


def extreme_of(measure: Optional[Measure], name: str) -> list[Measure]:
    if measure is not None and not isinstance(measure, str) and not callable(measure):
        raise TypeError(f"{name} is one measure, as a name or a function, not {measure!r}")
    return [] if measure is None else [measure]


def survey(space: Space, by: Measures = (), *, max: Optional[Measure] = None,
           min: Optional[Measure] = None, mean: Measures = (), shard: Optional[Shard] = None,
           checkpoint: Optional[Path] = None, progress: Progress = False,
           threads: Optional[int] = None) -> SurveyRows:
    """Counts the boards by their measures, as a list of dicts that pandas.DataFrame takes.

    A measure is a name, or a function from a 2-D array to an integer. A row has the measures of
    `by`, that of `max` or `min`, the `count` of its boards, and the smallest `board` of them as
    text. With an extreme, it counts only the boards that reach it. `mean` adds the column
    "mean(M)" for each of its measures.

    `shard=(k, n)` takes part k of n, from 0, for merge(). `checkpoint` is a file in which the work
    is saved, and from which it resumes. `progress` is True, or a function of done and total.

    >>> survey(Space(2), by="answer")[2]
    {'answer': 2, 'count': 7, 'board': '../..'}
    """
    job = Job(threads, shard, checkpoint, progress)
    measures = dict(by=measures_of(by, "by"), mean=measures_of(mean, "mean"),
                    max=extreme_of(max, "max"), min=extreme_of(min, "min"))
    options, own = measure_options(measures, job.call)
    own += checked_space(space)._plugins_for(sum(options.values(), []))
    boards = space._for_call(job.call)
    return SurveyRows(*job.run(
        lambda context: _core.survey(boards, options, own, job.options, context)))


@overload
def census(size: Size, *, up_to: Literal[False] = False, by_walls: Literal[False] = False,
           density: None = None, with_holes: bool = False, walls: Optional[int] = None,
           measure: str = "answer", threads: Optional[int] = None) -> list[int]: ...


@overload
def census(size: Size, *, up_to: bool = False, by_walls: bool = False,
           density: Optional[float] = None, with_holes: bool = False, walls: Optional[int] = None,
           measure: str = "answer", threads: Optional[int] = None) -> Any: ...


def census(size: Size, *, up_to: bool = False, by_walls: bool = False,
           density: Optional[float] = None, with_holes: bool = False, walls: Optional[int] = None,
           measure: str = "answer", threads: Optional[int] = None) -> Any:
    """How many layouts have the answer 0, 1, 2 and so on. None of them is visited.

    `by_walls` gives such a list for each number of walls. `density` gives the exact odds of each
    answer instead, where a cell is a wall with that probability. `up_to` gives a dict, with the
    result for each (rows, cols) that fits in the size. `with_holes` counts the boards with holes
    too, and with `walls=0` only those without walls. `measure="guards"` counts by the fewest
    guards.

    >>> census(3)
    [1, 27, 179, 263, 41, 1]
    >>> census(1, density=0.3)
    [Fraction(3, 10), Fraction(7, 10)]
    """
    rows, cols = shape_of(size)
    options = {**options_of(flag, up_to=up_to, by_walls=by_walls, with_holes=with_holes),
               **options_of(share, density=density), **options_of(integer, walls=walls),
               **options_of(name_of, measure=measure)}
    if density is not None and by_walls:
        raise ValueError("density does not combine with by_walls; leave one out")
    tables = run(lambda context: _core.census(rows, cols, options, context), threads_of(threads))
    if density is not None:
        tables = {shape: [Fraction(*one) for one in table] for shape, table in tables.items()}
    return tables if up_to else tables[rows, cols]
