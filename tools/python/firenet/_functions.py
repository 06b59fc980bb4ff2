"""A user's function of a board, as a measure or a filter."""
import operator
from typing import Any, Callable

import numpy

from . import _core
from ._arguments import Cells, Function, Measure, has_mask
from ._calls import LongCall


def name_of_board(board: Cells) -> str:
    rows, cols = board.shape
    return _core.on_one_line(board) if board.size <= 400 else f"a board of {rows}x{cols}"


def blame(error: Exception, culprit: str, boards: Cells) -> None:
    vars(error)["board"] = boards[0] if len(boards) == 1 else boards
    cause = name_of_board(boards[0]) if len(boards) == 1 else f"a batch of {len(boards)} boards"
    vars(error).setdefault("__notes__", []).append(
        f"firenet: {culprit} was given {cause}, which is this exception's .board")


def names_of(measures: list[Measure]) -> list[str]:
    """Different functions of one name, as lambdas are, get numbers from the second on."""
    namesakes: dict[str, list[Measure]] = {}
    names = []
    for measure in measures:
        if isinstance(measure, str):
            names.append(measure)
            continue
        named = getattr(measure, "func", measure)  # That of a partial.
        name = getattr(named, "__name__", type(named).__name__)
        if name in [other for other in measures if isinstance(other, str)]:
            raise ValueError(f"a function and a measure are both called {name}; rename yours")
        others = namesakes.setdefault(name, [])
        if measure not in others:
            others.append(measure)
        names.append(name if measure == others[0] else f"{name} {others.index(measure) + 1}")
    return names


def _as_integer(value: Any) -> int:
    if isinstance(value, numpy.bool_):
        return int(value)
    if not hasattr(value, "__index__") or has_mask(value):
        raise TypeError(f"a measure must return an integer, not {value!r}")
    return operator.index(value)


def _library_measure(name: str, function: Function, convert: Callable[[Any], int],
                     call: LongCall) -> _core.Measure:
    def values_of(boards: Cells) -> list[int]:
        values: list[int] = []
        try:
            for board in boards:
                values.append(convert(function(board.copy())))
        except Exception as error:
            blame(error, name, boards[len(values):][:1])
            raise
        return values

    return _core.function_measure(name, call.in_caller(values_of), call.fingerprint(function))


def measure_options(measures: dict[str, list[Measure]],
                    call: LongCall) -> tuple[dict[str, list[str]], list[_core.Measure]]:
    """For options that name measures: the names in each, and the functions among them."""
    listed = [measure for some in measures.values() for measure in some]
    names = names_of(listed)
    own = [_library_measure(name, measure, _as_integer, call)
           for name, measure in zip(names, listed) if callable(measure)]
    in_turn = iter(names)
    return {option: [next(in_turn) for _ in some] for option, some in measures.items()}, own


def as_filters(where: list[Measure], call: LongCall) -> list[_core.Measure]:
    """The same for filters. Their names end in (), so that none hides a built-in measure."""
    return [_library_measure(f"{name}()", test, operator.truth, call)
            for name, test in zip(names_of(where), where) if callable(test)]


def as_conditions(where: list[Measure]) -> list[str]:
    return [f"{name}()=1" if callable(test) else name for name, test in zip(names_of(where), where)]
