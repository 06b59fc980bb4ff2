"""Tells one function from another, for checkpoints and shards, in any process.

It covers a function's code, all that was bound to it as an argument, and the plain values, arrays
and functions that it finds in its module, its closure or its object. Other things that it finds
there are left out, and so is whatever it assigns, since a cache or a counter is no other function.
"""
import contextlib
import dataclasses
import dis
import enum
import functools
import hashlib
import numbers
import os
import re
import types
from collections.abc import Iterable, Iterator
from typing import Any

import numpy

_PLAIN = (numbers.Number, str, bytes, range, enum.Enum, os.PathLike, numpy.generic, type(None))
_JUMPS = {*dis.hasjrel, *dis.hasjabs}


def fingerprint(function: Any) -> str:
    digest = hashlib.sha256()
    for part in _Parts().of(function, is_argument=True):
        digest.update(part if isinstance(part, bytes) else ascii(part).encode())
    return digest.hexdigest()[:16]


def _steps(code: types.CodeType) -> Iterator[tuple[str, Any]]:
    """Its instructions, without what depends on whether a module was imported in the same cell."""
    kept = [step for step in dis.get_instructions(code)
            if step.opname not in ("PUSH_NULL", "EXTENDED_ARG")]
    for step in kept:
        if step.opcode in _JUMPS:
            yield step.opname, sum(other.offset < step.argval for other in kept)
        elif isinstance(step.argval, types.CodeType):
            yield from _steps(step.argval)
        else:
            yield step.opname.replace("METHOD", "ATTR"), step.argval


def _methods(owner: Any) -> list[types.FunctionType]:
    members = (getattr(member, "fget", getattr(member, "__func__", member))
               for kind in type(owner).__mro__ for _, member in sorted(vars(kind).items()))
    return [member for member in members if isinstance(member, types.FunctionType)
            and (member.__name__ in ("__init__", "__call__") or member.__name__[:2] != "__")]


class _Parts:
    def __init__(self) -> None:
        self._seen: dict[int, Any] = {}

    def of(self, value: Any, is_argument: bool = False) -> Iterator[Any]:
        if type(value) is int:
            yield hex(value)  # Python refuses to write a long one in decimal.
        elif isinstance(value, _PLAIN):
            yield value
        elif isinstance(value, re.Pattern):
            yield value.pattern, value.flags
        elif isinstance(value, numpy.ndarray) and value.dtype != object:
            yield from (value.shape, value.dtype.str, value.tobytes())
        elif isinstance(value, frozenset) or (is_argument and isinstance(value, set)):
            yield sorted(map(fingerprint, value))
        elif isinstance(value, tuple) or (is_argument and isinstance(value, (list, dict))):
            yield len(value)
            yield from self._of_all(value.items() if isinstance(value, dict) else value,
                                    is_argument)
        elif (is_argument or callable(value) or dataclasses.is_dataclass(value)
              ) and id(value) not in self._seen:
            self._seen[id(value)] = value
            yield from self._of_object(value, is_argument)

    def _of_all(self, values: Iterable[Any], is_argument: bool = False) -> Iterator[Any]:
        for value in values:
            yield from self.of(value, is_argument)

    def _of_object(self, value: Any, is_argument: bool) -> Iterator[Any]:
        if isinstance(value, functools.partial):
            yield from self.of((value.func, value.args, value.keywords), is_argument=True)
        elif isinstance(value, types.FunctionType):
            yield from self._of_function(value)
        elif isinstance(value, types.MethodType):
            yield from self.of((value.__func__, value.__self__), is_argument=True)
        elif hasattr(value, "__wrapped__"):
            yield from self.of(value.__wrapped__)
        elif isinstance(value, (type, types.ModuleType, types.BuiltinFunctionType, numpy.ufunc)):
            yield value.__name__
        else:
            yield type(value).__name__
            yield from self._of_instance(value, is_argument)

    def _of_instance(self, owner: Any, is_argument: bool) -> Iterator[Any]:
        methods = _methods(owner)
        yield from self._of_all(methods)
        assigned = {name for method in methods if method.__name__ != "__init__"
                    for kind, name in _steps(method.__code__) if kind == "STORE_ATTR"}
        with contextlib.suppress(TypeError):  # What cannot be pickled shows no state.
            arguments, state = [*owner.__reduce_ex__(2), None][1:3]
            yield from self.of(arguments, is_argument)
            for fields in state if isinstance(state, tuple) else [state]:
                named = fields.items() if isinstance(fields, dict) else [("", fields)]
                yield from self._of_all(value for name, value in named if name not in assigned)

    def _of_function(self, function: types.FunctionType) -> Iterator[Any]:
        steps = list(_steps(function.__code__))
        yield from self._of_all(steps)
        defaults = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
        yield from self._of_all((one for one in defaults if not isinstance(one, dict)), True)
        assigned = {name for kind, name in steps if kind in ("STORE_GLOBAL", "STORE_DEREF")}
        for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
            with contextlib.suppress(ValueError):  # The variable has no value yet.
                yield from self.of(None if name in assigned else cell.cell_contents)
        for kind, name in steps:
            value = function.__globals__.get(name) if kind == "LOAD_GLOBAL" else None
            is_foreign = callable(value) and getattr(value, "__module__", "") != function.__module__
            if value is not None and name not in assigned and not is_foreign:
                yield from self.of(value)
