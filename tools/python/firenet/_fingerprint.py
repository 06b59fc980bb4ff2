"""Tells one function from another, for checkpoints and shards, in any process.

It covers a function's code, its defaults, and the numbers, strings, tuples, arrays and functions
that it finds in its module, its closure or its object. Lists, dicts and whatever the function
assigns are left out, since a cache or a counter is no other function.
"""
import contextlib
import dis
import functools
import hashlib
import inspect
import types
from collections.abc import Iterator
from typing import Any

import numpy

_CONSTANTS = (bool, int, float, complex, str, bytes, range, numpy.generic, type(None))


def fingerprint(function: Any) -> str:
    digest = hashlib.sha256()
    for part in _parts(function, set(), is_argument=True):
        digest.update(part if isinstance(part, bytes) else ascii(part).encode())
    return digest.hexdigest()[:16]


def _instructions(code: types.CodeType) -> Iterator[dis.Instruction]:
    for instruction in dis.get_instructions(code):
        yield instruction
        if isinstance(instruction.argval, types.CodeType):
            yield from _instructions(instruction.argval)


def _parts(value: Any, seen: set[int], is_argument: bool = False) -> Iterator[Any]:
    """What was bound as an argument counts even if it is a list or a dict."""
    if isinstance(value, _CONSTANTS):
        yield hex(value) if type(value) is int else value
    elif isinstance(value, numpy.ndarray) and value.dtype != object:
        yield from (value.shape, value.dtype.str, value.tobytes())
    elif isinstance(value, frozenset) or (is_argument and isinstance(value, set)):
        yield sorted(map(fingerprint, value))
    elif isinstance(value, tuple) or (is_argument and isinstance(value, (list, dict))):
        yield len(value)
        for item in value.items() if isinstance(value, dict) else value:
            yield from _parts(item, seen, is_argument)
    elif callable(value) and id(value) not in seen:
        yield from _parts_of_callable(value, seen)


def _parts_of_callable(value: Any, seen: set[int]) -> Iterator[Any]:
    if isinstance(value, functools.partial):
        yield from _parts((value.func, value.args, value.keywords), seen, is_argument=True)
    elif isinstance(value, types.FunctionType):
        seen.add(id(value))
        yield from _parts_of_function(value, seen)
    elif isinstance(value, types.MethodType):
        yield from _parts_of_method(value.__func__, value.__self__, seen)
    elif isinstance(type(value).__call__, types.FunctionType) and not inspect.isclass(value):
        seen.add(id(value))
        yield from _parts_of_method(type(value).__call__, value, seen)
    else:
        yield getattr(value, "__qualname__", type(value).__qualname__)
        yield from _parts(getattr(value, "__wrapped__", None), seen)


def _parts_of_method(function: Any, owner: Any, seen: set[int]) -> Iterator[Any]:
    yield from _parts(function, seen)
    steps = _instructions(function.__code__) if hasattr(function, "__code__") else iter(())
    assigned = {step.argval for step in steps if step.opname == "STORE_ATTR"}
    for name, value in sorted(getattr(owner, "__dict__", {}).items()):
        if name not in assigned:
            yield from _parts(value, seen)


def _parts_of_function(function: types.FunctionType, seen: set[int]) -> Iterator[Any]:
    steps = list(_instructions(function.__code__))
    for step in steps:
        yield step.opname
        yield from _parts(step.argval, seen)
    yield from _parts((function.__defaults__, tuple((function.__kwdefaults__ or {}).items())), seen)
    assigned = {step.argval for step in steps if step.opname in ("STORE_GLOBAL", "STORE_DEREF")}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        with contextlib.suppress(ValueError):  # The variable has no value yet.
            yield from _parts(None if name in assigned else cell.cell_contents, seen)
    for step in steps:
        if step.opname != "LOAD_GLOBAL" or step.argval in assigned:
            continue
        value = function.__globals__.get(step.argval)
        if not callable(value) or getattr(value, "__module__", None) == function.__module__:
            yield from _parts(value, seen)
