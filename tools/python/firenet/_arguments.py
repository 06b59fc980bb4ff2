"""Checks of what callers pass. Nothing is cast silently."""
import math
import numbers
import operator
import os
from collections.abc import Iterable, Sequence
from typing import Any, Callable, Optional, Protocol, Union

import numpy
from numpy.typing import NDArray

from . import _core


class Array(Protocol):
    """What NumPy takes as an array of rows."""

    def __array__(self) -> NDArray[Any]: ...
    def __len__(self) -> int: ...


Cells = NDArray[numpy.uint8]
Rows = Union[str, Sequence[str], Sequence[Sequence[int]], Sequence[Sequence[str]]]
Boards = Union[Rows, Array, Sequence[Array], Sequence[Sequence[Sequence[int]]]]
Board = Union[Rows, Array, Sequence[Array]]
Whole = Union[int, "numpy.integer[Any]"]
Size = Union[Whole, Sequence[Whole]]
Path = Union[str, "os.PathLike[str]"]
Function = Callable[[Cells], Any]
Measure = Union[str, Function]
Check = Callable[[Any, str], Any]


def has_mask(value: Any, depth: int = 3) -> bool:
    """Whether it is a masked array, or a list that holds one. NumPy would drop the mask."""
    if isinstance(value, (str, bytes)) or not isinstance(value, Sequence):
        return isinstance(value, numpy.ma.MaskedArray)
    return (depth > 0 and not set(map(type, value)) <= {int, bool, str, numpy.ndarray}
            and any(has_mask(item, depth - 1) for item in value))


def integer(value: Any, name: str, low: float = -math.inf, high: float = math.inf) -> int:
    if isinstance(value, (bool, numpy.bool_)) or not hasattr(value, "__index__") or has_mask(value):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if not low <= value <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {value}")
    return operator.index(value)


def flag(value: Any, name: str) -> bool:
    if not isinstance(value, (bool, numpy.bool_)):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def pair(value: Any, name: str) -> tuple[Any, Any]:
    """One value stands for both."""
    if isinstance(value, str) or numpy.ndim(value) == 0:
        return value, value
    if len(value) != 2:
        raise ValueError(f"{name} must be a number or a pair, not {value!r}")
    return value[0], value[1]


def shape_of(size: Size) -> tuple[int, int]:
    rows, cols = (integer(side, "size", 1, 2**31 - 1) for side in pair(size, "size"))
    return rows, cols


def threads_of(threads: Optional[int]) -> int:
    return 0 if threads is None else integer(threads, "threads", 1, 1024)


def name_of(value: Any, name: str) -> Optional[str]:
    if value is not None and not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {value!r}")
    return value


def share(value: Any, name: str) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    return float(value) + 0.0


def options_of(check: Check, **keywords: Any) -> dict[str, list[Any]]:
    """Keywords of one type, as the texts that a command's options take. None is not given."""
    checked = {name: check(value, name) for name, value in keywords.items()
               if value is not None or check is flag}
    return {name: [str(value)] for name, value in checked.items() if value is not False}


def path_of(value: Any, name: str) -> bytes:
    """From the root, since a user's function may change the working folder during a call."""
    if not isinstance(value, (str, os.PathLike)):
        raise TypeError(f"{name} must be a path, not {value!r}")
    path = os.fsencode(value)
    return path if path in (b"", b"-") or os.path.isabs(path) else os.path.join(os.getcwdb(), path)


def one_or_more(value: Any) -> list[Any]:
    is_many = isinstance(value, Iterable) and not isinstance(value, (str, bytes))
    return list(value) if is_many and not callable(value) else [value]


def measures_of(values: Any, name: str) -> list[Measure]:
    for value in (listed := one_or_more(values)):
        if not isinstance(value, str) and not callable(value):
            raise TypeError(f"{name} takes strings and functions of a board, not {value!r}")
    return listed


def board_of(board: Any, user: str) -> Cells:
    cells = cells_of(board)
    if cells.ndim != 2:
        raise ValueError(f"{user} takes one board, not a batch")
    return cells


def cells_of(boards: Boards) -> Cells:
    """A board or a batch, as bytes in reading order. The library checks the bytes themselves."""
    if isinstance(boards, str):
        return _core.read_board(boards)
    refusal = TypeError("a board cannot be a masked array; its filled() is a plain one")
    if has_mask(boards):
        raise refusal
    try:
        array = numpy.asanyarray(boards)
    except ValueError:
        raise ValueError("all rows must have one length, and all boards one shape") from None
    if has_mask(array):
        raise refusal
    array = numpy.asarray(array)
    if array.ndim in (1, 3) and len(array) == 0:
        return numpy.empty((0, 1, 1), numpy.uint8)
    if array.dtype.kind == "U":
        return _read_rows(array)
    if array.dtype.kind not in "biu":
        raise TypeError(f"cells must be integers or booleans, not {array.dtype}")
    if array.ndim not in (2, 3):
        raise ValueError(f"a board has 2 dimensions and a batch 3, but this has {array.ndim}")
    if array.dtype == bool:
        array = (array.view(numpy.uint8) != 0).view(numpy.uint8)  # True may be any byte but 0.
    elif array.dtype != numpy.uint8 and array.size and (array.min() < 0 or array.max() > 2):
        wrong = array.min() if array.min() < 0 else array.max()
        raise ValueError(f"a cell is 0 if open, 1 for a wall or 2 for a hole, and not {wrong}")
    return numpy.ascontiguousarray(array, numpy.uint8)


def as_batch(cells: Cells) -> Cells:
    return cells[numpy.newaxis] if cells.ndim == 2 else cells


def _read_rows(array: NDArray[Any]) -> Cells:
    has_single_cells = array.ndim == 2 and all(len(cell) == 1 for cell in array.flat)
    if array.ndim != 1 and not has_single_cells:
        raise TypeError("a batch must be an array of integers or booleans, not of text")
    cells = cells_of("\n".join("".join(row) for row in array))
    if array.shape != cells.shape[:array.ndim] or not all(len(row) for row in array):
        raise ValueError("each item of the list must be one row of the board")
    return cells
