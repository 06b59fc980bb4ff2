"""How the library is called: so that Ctrl-C works, and so that its errors speak of Python."""
import queue
import re
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any, Callable, Optional, TypeVar

from . import _core

Result = TypeVar("Result")

# First the advice that has no argument here, and then any option.
_REWORDINGS = [
    (r"in one process need --checkpoint FILE.*with", "are too many; take a part with"),
    (r"give it a meaning with --open, --wall or --hole", "write '.', 'X' or 'o'"),
    (r" \(--(time|memory)-limit[^)]*\)", ""),
    (r"a plug-in is a shared library.*", r"\g<0>; for a table, give firenet.Table(path)"),
    (r"'firenet survey --by (\S+)'", r"survey(by='\1')"),
    (r"--where (\w+=\w+)", r"where='\1'"),
    (r"(--[a-z-]+) ([A-Z]|\d+)\b", r"\1=\2")]


def reworded(message: str) -> str:
    for pattern, replacement in _REWORDINGS:
        message = re.sub(pattern, replacement, message)
    return re.sub(r"(?<![\w/.-])--([a-z][a-z-]*)", lambda name: name[1].replace("-", "_"), message)


@contextmanager
def in_python_words() -> Iterator[None]:
    try:
        yield
    except (ValueError, RuntimeError, OSError) as error:
        raise type(error)(reworded(str(error))) from None


class LongCall:
    """The library works in a thread of its own, while the caller's waits where Ctrl-C reaches it.

    A user's function runs in the caller's thread too, one call at a time. So it needs no locks, and
    its exceptions, its debugger and its thread's settings work as anywhere else.
    """

    def __init__(self) -> None:
        self.stop = _core.Stop()
        self._has_ended = threading.Event()
        self._requests: queue.SimpleQueue[Optional[Callable[[], None]]] = queue.SimpleQueue()

    def in_caller(self, function: Callable[[Any], Any]) -> Callable[[Any], Any]:
        """The function, for the library's threads. It gives None once the call has ended."""
        def ask(argument: Any) -> Any:
            reply: queue.SimpleQueue[Any] = queue.SimpleQueue()
            self._requests.put(lambda: reply.put(function(argument)))
            while not self._has_ended.is_set():
                try:
                    return reply.get(timeout=0.05)
                except queue.Empty:
                    continue
            return None
        return ask

    def run(self, work: Callable[[_core.Stop], Result]) -> Result:
        outcome: Future[Result] = Future()

        def work_apart() -> None:
            try:
                with in_python_words():
                    outcome.set_result(work(self.stop))
            except Exception as error:
                outcome.set_exception(error)
            self._requests.put(None)

        thread = threading.Thread(target=work_apart)
        thread.start()
        try:
            while (request := self._next_request()) is not None:
                request()
        except BaseException:
            self.stop.set()
            self._has_ended.set()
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
    if not is_short:
        return LongCall().run(work)
    with in_python_words():
        return work(_core.Stop())
