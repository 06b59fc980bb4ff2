"""Joins the results of shards."""
from __future__ import annotations

from collections.abc import Iterable
from typing import Any, overload

from . import _core
from ._surveys import SurveyRows
from ._sweeps import SweepReport, report_of


@overload
def merge(results: Iterable[SweepReport]) -> SweepReport: ...


@overload
def merge(results: Iterable[SurveyRows]) -> SurveyRows: ...


def merge(results: Iterable[Any]) -> Any:
    """The result of a whole sweep or survey, from those of all its shards, in any order.

    A missing, doubled or foreign shard is a ValueError.

    >>> from firenet import Space, survey
    >>> merge(survey(Space(2), max="answer", shard=(k, 3)) for k in range(3))
    [{'answer': 2, 'count': 7, 'board': '../..'}]
    """
    if isinstance(results, (SweepReport, SurveyRows)):
        raise TypeError("merge takes a list with the result of each shard, and this is one result")
    given = list(results)
    if not all(isinstance(result, (SweepReport, SurveyRows)) for result in given):
        raise TypeError("merge takes results as sweep() or survey() returned them, and no copies")
    if not given:
        raise ValueError("there are no results to merge")
    if len({getattr(result, "_solver", None) for result in given}) > 1:
        raise ValueError("the results are of different jobs: sweeps and surveys, or other solvers")
    reports = [(f"results[{place}]", result._report) for place, result in enumerate(given)]
    wholes = [name for name, report in reports if report is None]
    if len(wholes) == len(given) and (len(given) == 1 or all(one == [] for one in given)):
        return given[0]
    if wholes:
        raise ValueError(f"{wholes[0]} is of a whole job, so it overlaps the other results")
    if isinstance(given[0], SweepReport):
        return report_of(given[0]._solver, *_core.merge_sweeps(reports))
    return SurveyRows(*_core.merge_surveys(reports))
