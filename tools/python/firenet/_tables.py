"""Builds lookup tables."""
from __future__ import annotations

from typing import Literal, Optional, overload

from . import _core
from ._arguments import Measure, Path, Size, flag, measures_of, name_of, path_of, shape_of
from ._calls import run
from ._functions import as_columns, names_of
from ._jobs import Job, Progress
from ._solvers import Table


@overload
def build_table(size: Size, path: Path, *, measure: Measure = "answer", with_holes: bool = False,
                compact: bool = False, format: Literal["bin"] = "bin",
                measure_plugin: Optional[Path] = None, progress: Progress = False,
                threads: Optional[int] = None) -> Table: ...


@overload
def build_table(size: Size, path: Path, *, measure: Measure = "answer", with_holes: bool = False,
                compact: bool = False, format: str, measure_plugin: Optional[Path] = None,
                progress: Progress = False, threads: Optional[int] = None) -> Optional[Table]: ...


def build_table(size: Size, path: Path, *, measure: Measure = "answer", with_holes: bool = False,
                compact: bool = False, format: str = "bin", measure_plugin: Optional[Path] = None,
                progress: Progress = False, threads: Optional[int] = None) -> Optional[Table]:
    """Writes a measure of every board of a size to `path`, after checking every entry.

    `measure` is a name, or a function from a board to an integer. `format` is "bin", which is
    returned as a Table, or an export: "c", "js", "csv" or "npy". See docs/tables.md.

    >>> build_table(3, "guards.bin", measure="guards", compact=True).lookup(".../.X./...")
    2
    """
    job = Job(threads, None, None, progress)
    if callable(measure):
        job.threads = 1  # It is called in one thread, which the estimate of the time must know.
    measures = measures_of([measure], "measure")
    name, = names_of(measures)
    own = as_columns(measures, job.call)
    if measure_plugin is not None:
        plugins = [path_of(measure_plugin, "measure_plugin")]
        own += run(lambda stop: _core.plugin_measures(plugins, [name], job.threads, stop))
        if callable(measure) or name not in [one.name for one in own]:
            raise ValueError(f"measure_plugin is not used; write measure={own[-1].name!r}")
    rows, cols = shape_of(size)
    file = path_of(path, "path")
    job.call.run(lambda stop: _core.build_table(
        rows, cols, file, name, own,
        flag(with_holes, "with_holes"), flag(compact, "compact"), str(name_of(format, "format")),
        job.threads, job.call.warn, job.tell, stop))
    return Table(path) if format == "bin" else None
