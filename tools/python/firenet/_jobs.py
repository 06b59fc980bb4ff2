"""What sweeps and surveys share: threads, shards, checkpoints and progress."""
import sys
import time
from collections.abc import Sequence
from typing import Any, Callable, Optional, Union

from . import _core
from ._arguments import Path, flag, integer, path_of, threads_of
from ._calls import LongCall, Result, Work

Progress = Union[bool, Callable[[int, int], Any], None]
Shard = Sequence[int]


class _ProgressLine:
    def __init__(self) -> None:
        self._start: Optional[tuple[float, int]] = None
        self._shown = 0.0

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        began, done_before = self._start = self._start or (now, done)
        if done < total and now < self._shown + 0.2:
            return
        self._shown = now
        text = f"firenet: {100 * done // total if total else 100}%, {now - began:.0f} s"
        if done_before < done < total:
            text += f", {(now - began) * (total - done) / (done - done_before):.0f} s left"
        print(f"\r{text:40}", end="\n" if done == total else "", file=sys.stderr, flush=True)


def _shard_of(shard: Any) -> tuple[int, int]:
    if isinstance(shard, str) or not isinstance(shard, Sequence) or len(shard) != 2:
        raise TypeError(f"shard must be (k, n) for part k of n, from 0, not {shard!r}")
    count = integer(shard[1], "the n of shard=(k, n)", 1, 10**9)
    return integer(shard[0], "the k of shard=(k, n)", 0, count - 1), count


class Job:
    """The checked arguments of one sweep or survey, and the call that runs it."""

    def __init__(self, threads: Optional[int], shard: Optional[Shard], checkpoint: Optional[Path],
                 progress: Progress, saves: bool = False, stores: bool = False) -> None:
        self.threads = threads_of(threads)
        part = None if shard is None else _shard_of(shard)
        path = None if checkpoint is None else path_of(checkpoint, "checkpoint")
        if path is not None and b"{shard}" in path:
            if part is None:
                raise ValueError("{shard} in checkpoint needs shard=(k, n)")
            path = path.replace(b"{shard}", b"%d" % part[0])
        self.options = _core.JobOptions(part, path)
        self.call = LongCall(saves=saves or path is not None,
                             stores=stores or (path, part) != (None, None))
        if progress is not None and not callable(progress):
            progress = _ProgressLine() if flag(progress, "progress, unless a function,") else None
        self._tell = progress

    def run(self, work: Work[Result]) -> Result:
        return self.call.run(work, self.threads, tell=self._tell)
