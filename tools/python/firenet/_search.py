"""Looks for an extreme in a space too large to visit."""
from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Optional, Union

from . import _core
from ._arguments import Board, Measure, Size, flag, integer, options_of, shape_of
from ._functions import measure_options
from ._jobs import Job, Progress
from ._spaces import Request, Space, batches_of
from ._surveys import extreme_of


def search(space: Union[Space, Size], *, max: Optional[Measure] = None,
           min: Optional[Measure] = None, tries: Optional[int] = None, seed: Optional[int] = None,
           start: Iterable[Board] = (), exact: bool = False, progress: Progress = False,
           threads: Optional[int] = None) -> list[dict[str, Any]]:
    """Changes boards a little at a time, toward the largest or smallest value of a measure.

    It gives a dict for each size, with the value, the `board`, and whether it is `proved` to be the
    best. The `seed` and the `tries` alone decide it. `start` are boards to begin with. `exact`
    proves the most complete placements of permutation grids; see docs/search.md.

    A size stands for all its layouts. A Space that is too large to visit needs `sample=N`, which
    here only says from how many drawn boards the search takes its start. After Ctrl-C, the best so
    far is the `rows` of the KeyboardInterrupt.

    >>> search(5, max="answer", tries=20_000)
    [{'answer': 13, 'board': '.X.X./X.X.X/.X.X./X.X.X/.X.X.', 'proved': True}]
    """
    job = Job(threads, None, None, progress, saves=True)
    options, own = measure_options(dict(max=extreme_of(max, "max"), min=extreme_of(min, "min")),
                                   job.call)
    if isinstance(space, Space):
        request, own = space._request, own + space._plugins_for(sum(options.values(), []))
    else:
        request = Request([shape_of(space)], {}, [], [], None)
    if not request.sizes:
        raise ValueError("a search leaves any list of boards; give them as start=[...]")
    request = replace(request, options={**request.options, **options_of(integer, seed=seed)})
    asked, boards = request.for_library(own, job.call), batches_of(start, "start")
    options.update(**options_of(integer, tries=tries), **options_of(flag, exact=exact))
    rows: list[dict[str, Any]] = []
    try:
        job.run(lambda context: rows.extend(_core.search(asked, options, boards, context)))
    except KeyboardInterrupt as interrupt:
        vars(interrupt)["rows"] = rows
        raise
    return rows
