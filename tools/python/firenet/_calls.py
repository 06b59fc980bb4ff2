"""How the library is called, so that Ctrl-C works."""
import inspect
import queue
import threading
import warnings
from concurrent.futures import Future
from typing import Any, Callable, Optional, TypeVar

from . import _core

Result = TypeVar("Result")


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

    def __init__(self) -> None:
        self._stop = _core.Stop()
        self._requests: queue.SimpleQueue[Optional[Callable[[], None]]] = queue.SimpleQueue()

    def in_caller(self, function: Callable[[Any], Any]) -> Callable[[Any], Any]:
        """The function, for the library's threads. It gives None once the call is stopped."""
        def ask(argument: Any) -> Any:
            reply: queue.SimpleQueue[Any] = queue.SimpleQueue()
            self._requests.put(lambda: reply.put(function(argument)))
            while not self._stop.is_set():
                try:
                    return reply.get(timeout=0.05)
                except queue.Empty:
                    continue
            return None
        return ask

    def warn(self, text: str) -> None:
        self.in_caller(_warn)(text)

    def run(self, work: Callable[[_core.Stop], Result]) -> Result:
        outcome: Future[Result] = Future()

        def work_apart() -> None:
            try:
                outcome.set_result(work(self._stop))
            except BaseException as error:
                outcome.set_exception(error)
            self._requests.put(None)

        thread = threading.Thread(target=work_apart)
        thread.start()
        try:
            while (request := self._next_request()) is not None:
                request()
        except BaseException:
            self._stop.set()
            thread.join(0.5)  # A solver cannot be stopped within one board; it ends by itself.
            raise
        return outcome.result()

    def _next_request(self) -> Optional[Callable[[], None]]:
        # A signal that another thread receives does not end a wait, so no wait is long.
        while True:
            try:
                return self._requests.get(timeout=0.1)
            except queue.Empty:
                continue


def run(work: Callable[[_core.Stop], Result], is_short: bool = False) -> Result:
    if is_short:
        return work(_core.Stop())
    return LongCall().run(work)
