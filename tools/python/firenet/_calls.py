"""How the library is called: so that Ctrl-C works, and so that no call outlives the interpreter."""
import atexit
import inspect
import os
import queue
import threading
import time
import warnings
from concurrent.futures import Future
from typing import Any, Callable, Optional, TypeVar

from . import _core
from ._fingerprint import fingerprint, keep_fingerprint

Result = TypeVar("Result")
Work = Callable[[_core.Context], Result]

# Python ends its daemon threads by force, which the library would not survive. So at exit each call
# is stopped and waited for, and only the thread that exits may begin another.
_running: set[_core.Stop] = set()
_exiting_thread: list[int] = []
os.register_at_fork(after_in_child=_running.clear)


@atexit.register
def _end_all_calls() -> None:
    _exiting_thread.append(threading.get_ident())
    while _running:
        for stop in list(_running):
            stop.set()
        time.sleep(0.01)


def _end_thread_if_exiting(caller: int) -> None:
    if _exiting_thread and caller not in _exiting_thread:
        raise SystemExit


def _warn(text: str) -> None:
    """At the line of the user's that called us."""
    level, frame = 1, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(text, stacklevel=level)


class LongCall:
    """The library works in a thread of its own, while the caller's waits where Ctrl-C reaches it.

    A user's function runs in the caller's thread too, one call at a time. So it needs no locks, and
    its exceptions, its debugger and its thread's settings work as anywhere else.
    """

    def __init__(self, saves: bool = False, stores: bool = False, warns: bool = True) -> None:
        """Work that `saves` when it is stopped is waited for. One that `stores` keeps results."""
        self._stores, self._warns = stores, warns
        self._fingerprints: list[tuple[Callable[..., Any], str]] = []
        self._patience = None if saves else 0.5
        self._stop = _core.Stop()
        self._requests: queue.SimpleQueue[Optional[Callable[[], None]]] = queue.SimpleQueue()

    def in_caller(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """The function, for the library's threads. It gives None once the call is stopped."""
        def ask(*arguments: Any) -> Any:
            reply: queue.SimpleQueue[Any] = queue.SimpleQueue()
            self._requests.put(lambda: reply.put(function(*arguments)))
            while not self._stop.is_set():
                try:
                    return reply.get(timeout=0.05)
                except queue.Empty:
                    continue
            return None
        return ask

    def fingerprint(self, function: Callable[..., Any]) -> str:
        """Only stored results need one, and a model may be large."""
        if not self._stores:
            return ""
        self._fingerprints.append((function, fingerprint(function)))
        return self._fingerprints[-1][1]

    def run(self, work: Work[Result], threads: int = 0, is_short: bool = False,
            tell: Optional[Callable[[int, int], Any]] = None) -> Result:
        warn: Callable[..., Any] = lambda _: None
        if self._warns:
            warn = self.in_caller(_warn)
        context = _core.Context(self._stop, threads, warn,
                                None if tell is None else self.in_caller(tell))
        if is_short:
            return _run_here(work, context, self._stop, threading.get_ident())
        outcome: Future[Result] = Future()

        def work_apart() -> None:
            try:
                outcome.set_result(_run_here(work, context, self._stop, caller))
            except BaseException as error:
                outcome.set_exception(error)
            self._requests.put(None)

        caller = threading.get_ident()
        thread = threading.Thread(target=work_apart)
        _end_thread_if_exiting(caller)
        thread.start()
        try:
            while (request := self._next_request()) is not None:
                request()
        except BaseException:
            self._stop.set()
            thread.join(self._patience)  # A solver cannot stop within a board; it ends by itself.
            raise
        finally:
            for function, before in self._fingerprints:
                keep_fingerprint(function, before)
        return outcome.result()

    def _next_request(self) -> Optional[Callable[[], None]]:
        # A signal that another thread receives does not end a wait, so no wait is long.
        while True:
            try:
                return self._requests.get(timeout=0.1)
            except queue.Empty:
                continue


def _run_here(work: Work[Result], context: _core.Context, stop: _core.Stop, caller: int) -> Result:
    try:
        _running.add(stop)
        _end_thread_if_exiting(caller)
        return work(context)
    finally:
        _running.discard(stop)
        _end_thread_if_exiting(caller)


def run(work: Work[Result], threads: int = 0, is_short: bool = False) -> Result:
    return LongCall().run(work, threads, is_short)
