"""Builds lookup tables."""
from __future__ import annotations

import os
from typing import Any, Optional, Union

from . import _core
from ._arguments import (Measure, Path, Size, flag, measures_of, name_of, options_of, path_of,
                         shape_of)
from ._calls import run
from ._functions import measure_options
from ._jobs import Job, Progress
from ._solvers import Table


def build_table(size: Size, path: Path, *, measure: Measure = "answer", with_holes: bool = False,
                compact: bool = False, format: Optional[str] = None,
                measure_plugin: Optional[Path] = None, progress: Progress = False,
                threads: Optional[int] = None) -> Union[Table, Any]:
    """Writes a measure of every board of a size to `path`, after checking every entry.

    `measure` is a name, or a function from a board to an integer. `format` is "bin", which is
    returned as a Table, or an export, which gives None: "c", "js", "csv" or "npy". Without it, the
    extension of `path` chooses, and any other name gets "bin". See docs/tables.md.

    >>> build_table(3, "guards.bin", measure="guards", compact=True).lookup(".../.X./...")
    2
    """
    job = Job(threads, None, None, progress, stores=True)
    if callable(measure):
        job.threads = 1  # It is called in one thread, which the estimate of the time must know.
    options, own = measure_options(dict(measure=measures_of([measure], "measure")), job.call)
    name, = options["measure"]
    options.update(options_of(flag, with_holes=with_holes, compact=compact))
    if measure_plugin is not None:
        plugins = [path_of(measure_plugin, "measure_plugin")]
        own += run(lambda context: _core.plugin_measures(plugins, [name], context), job.threads)
        if callable(measure) or name not in [one.name for one in own]:
            raise ValueError(f"measure_plugin is not used; write measure={own[-1].name!r}")
    rows, cols = shape_of(size)
    file = path_of(path, "path")
    written = job.run(lambda context: _core.build_table(
        rows, cols, file, options, own, name_of(format, "format"), context))
    return Table(os.fsdecode(file)) if written == "bin" else None
