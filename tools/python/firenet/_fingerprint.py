"""Tells one function from another, for checkpoints and shards, in any process.

It covers the function's code, and all that this reaches: values, objects, and the functions,
classes and modules that are the user's own. Code that is installed counts only by its name. A cache
or a counter makes no other function. So what the code plainly changes itself is left out, and any
other change that a job causes is remembered as none.
"""
import contextlib
import dis
import enum
import functools
import hashlib
import importlib.util
import numbers
import os
import random
import re
import sysconfig
import types
from collections.abc import Iterable, Iterator
from typing import Any

import numpy

_PLAIN = (numbers.Number, str, bytes, range, slice, os.PathLike, numpy.generic, type(None))
# These change with each use.
_STREAMS = (Iterator, random.Random, numpy.random.Generator, numpy.random.RandomState)
_CHANGING_METHODS = {"add", "append", "appendleft", "clear", "discard", "extend", "fill", "insert",
                     "move_to_end", "pop", "popitem", "popleft", "remove", "setdefault", "update"}
_JUMPS = {*dis.hasjrel, *dis.hasjabs}
_DEEPEST = 60

# A variable of a function, or an attribute or a key of any object, that gets another value:
# ("GLOBAL", "table"), ("ATTR", "calls"), ("KEY", "hits"). ("IN GLOBAL", "cache") gets other items.
Variable = tuple[str, Any]
_UNKNOWN: Variable = ("", None)

# For the digest that a function had after a job, its fingerprint before.
_before_job: dict[str, str] = {}


def fingerprint(function: Any) -> str:
    digest = _digest(function)
    return _before_job.get(digest, digest)


def keep_fingerprint(function: Any, before_job: str) -> None:
    _before_job[_digest(function)] = before_job


def _digest(function: Any) -> str:
    """Each walk may find names that make the next one look further, or leave something out."""
    names = {"__call__", "__getitem__", getattr(function, "__name__", "")}
    changed: set[Variable] = set()
    while True:
        known = len(names), len(changed)
        digest = _Walk(names, changed).digest(function)
        if known == (len(names), len(changed)):
            return digest.hex()[:16]


def _codes_in(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _codes_in(constant)


def _steps(code: types.CodeType) -> Iterator[Any]:
    """Its parameters and instructions, alike whether or not its cell imported a module."""
    yield code.co_argcount, code.co_kwonlyargcount, code.co_varnames
    kept = [step for step in dis.get_instructions(code)
            if step.opname not in ("PUSH_NULL", "EXTENDED_ARG")]
    for step in kept:
        if step.opcode in _JUMPS:
            yield step.opname, sum(other.offset < step.argval for other in kept)
        elif step.opcode in dis.hasconst and step.arg is not None:
            constant = code.co_consts[step.arg]
            yield step.opname, None if isinstance(constant, types.CodeType) else constant
        else:
            yield step.opname.replace("METHOD", "ATTR"), step.argval


def _changed_by(code: types.CodeType) -> Iterator[Variable]:
    """It follows which variable each value on the stack came from, as `cache` in `cache[k][j]`."""
    parameters = code.co_varnames[:code.co_argcount + code.co_kwonlyargcount]
    stack = [_UNKNOWN] * 3
    last = ""
    for step in dis.get_instructions(code):
        action, _, kind = step.opname.replace("METHOD", "ATTR").partition("_")
        kind = kind.partition("_")[0]
        is_swapped = last in ("SWAP", "ROT_TWO", "ROT_THREE")  # As after +=.
        if action == "STORE" and kind in ("GLOBAL", "DEREF"):
            yield kind, step.argval
        elif step.opname == "STORE_ATTR":
            origin, name = stack[-2 if is_swapped else -1]
            if origin != "FAST" or name in parameters:  # A local object ends with the call.
                yield kind, step.argval
        elif step.opname in ("STORE_SUBSCR", "STORE_SLICE"):
            (origin, name), key = stack[-3:-1] if is_swapped or kind == "SLICE" else stack[-2:]
            yield ("KEY", key[1]) if key[0] == "CONST" and key[1] else ("IN " + origin, name)
        elif (action, kind) == ("LOAD", "ATTR") and step.argval in _CHANGING_METHODS:
            yield "IN " + stack[-1][0], stack[-1][1]
        growth = dis.stack_effect(step.opcode, step.arg, jump=False)
        if step.opname == "STORE_FAST_LOAD_FAST":
            stack[-1] = "FAST", step.argval[1]
        elif action == "LOAD":
            if kind == "ATTR":
                stack.pop()
            loads_two = kind == "FAST" and isinstance(step.argval, tuple)
            loaded = step.argval if loads_two else [step.argval] * (growth + (kind == "ATTR"))
            stack += [(kind, name if isinstance(name, str) else None) for name in loaded]
        else:
            stack = stack[:max(3, len(stack) + growth)] + [_UNKNOWN] * growth
            if stack[-1][0] == "CONST":  # It was only the start of an expression.
                stack[-1] = _UNKNOWN
        last = step.opname


def _is_installed(origin: str) -> bool:
    return (origin in ("built-in", "frozen") or origin.startswith(sysconfig.get_path("stdlib"))
            or not {"site-packages", "dist-packages"}.isdisjoint(origin.split(os.sep)))


class _Walk:
    def __init__(self, names: set[str], changed: set[Variable]) -> None:
        self._names = names  # That any of the code uses.
        self._changed = changed
        self._package = ""  # That of the first function, which is the user's own in any case.
        self._digests: dict[int, tuple[Any, bytes]] = {}
        self._depth = 0

    def digest(self, value: Any) -> bytes:
        if type(value) is int:
            return hex(value).encode()  # Python refuses to write a long one in decimal.
        if isinstance(value, _PLAIN) and not isinstance(value, enum.Enum):
            return ascii(value).encode()
        if id(value) not in self._digests and self._depth < _DEEPEST:
            self._digests[id(value)] = value, b"itself"
            self._depth += 1
            parts = hashlib.sha256(b"" if isinstance(value, type) else self.digest(type(value)))
            for part in map(self.digest, self._parts(value)):
                parts.update(b"%d %s" % (len(part), part))
            self._depth -= 1
            self._digests[id(value)] = value, parts.digest()
        return self._digests.get(id(value), (None, b"too deep"))[1]

    def _is_own(self, module: Any) -> bool:
        """It takes the name of a module, which need not be imported yet."""
        package = str(module).partition(".")[0]
        if package in ("__main__", "__mp_main__", self._package):
            return True
        with contextlib.suppress(ImportError, ValueError):
            if spec := importlib.util.find_spec(package):
                folders = spec.submodule_search_locations or []
                return not any(map(_is_installed, [spec.origin] if spec.origin else folders))
        return True

    def _parts(self, value: Any) -> Iterable[Any]:
        if isinstance(value, numpy.ndarray) and not value.dtype.hasobject:
            return value.shape, str(value.dtype), hashlib.sha256(value.tobytes()).digest()
        if isinstance(value, (set, frozenset)):
            return sorted(map(self.digest, value))
        if isinstance(value, dict):
            kept = self._unchanged(list(value.items()), "KEY")
            items = sorted(self.digest(key) + self.digest(item) for key, item in kept)
            return *items, getattr(value, "default_factory", None)
        if isinstance(value, (tuple, list)):
            return value
        if isinstance(value, enum.Enum):
            return value.name, value.value
        if isinstance(value, re.Pattern):
            return value.pattern, value.flags
        if isinstance(value, types.FunctionType):
            return self._of_function(value)
        if isinstance(value, (types.MethodType, types.BuiltinFunctionType)):
            return value.__name__, getattr(value, "__func__", None), value.__self__
        if isinstance(value, functools.partial):
            return value.func, value.args, value.keywords
        if isinstance(value, types.ModuleType):
            return self._of_module(value)
        if isinstance(value, type):
            return self._of_class(value)
        if isinstance(value, numpy.vectorize):
            return value.pyfunc, value.otypes, value.signature
        if callable(value) and hasattr(value, "__wrapped__") and not self._is_of_own_class(value):
            return [value.__wrapped__]
        return () if isinstance(value, _STREAMS) else self._of_object(value)

    def _is_of_own_class(self, value: Any) -> bool:
        return self._is_own(type(value).__module__)

    def _unchanged(self, variables: Iterable[tuple[Any, Any]], *kinds: str) -> list[Any]:
        """An object of the user's shows by its own code what it changes. A container cannot."""
        kept = []
        for name, value in variables:
            if any((kind, name) in self._changed for kind in kinds):
                continue
            is_filled = any(("IN " + kind, name) in self._changed for kind in kinds)
            if is_filled and (isinstance(value, (dict, list, set))
                              or not self._is_of_own_class(value)):
                value = type(value)
            kept.append((name, value))
        return kept

    def _by_name(self, variables: Iterable[tuple[str, Any]], *kinds: str) -> list[Any]:
        return sorted(dict(self._unchanged(variables, *kinds)).items(), key=lambda one: str(one[0]))

    def _of_function(self, function: types.FunctionType) -> Iterator[Any]:
        code, module = function.__code__, function.__globals__.get("__name__")
        self._package = self._package or str(module).partition(".")[0]
        closure = {}
        for name, cell in zip(code.co_freevars, function.__closure__ or ()):
            with contextlib.suppress(ValueError):  # The variable has no value yet.
                closure[name] = cell.cell_contents
        if not self._is_own(module):  # It may be a decorator's, around a function of the user's.
            yield module, code.co_name, [one for one in closure.values() if callable(one)]
            yield dict(getattr(function, "registry", {}))  # Of singledispatch.
            return
        steps = [step for inner in _codes_in(code) for step in _steps(inner)]
        changed = {variable for inner in _codes_in(code) for variable in _changed_by(inner)}
        self._names.update(name for inner in _codes_in(code) for name in inner.co_names)
        self._names.update(text for kind, text, *_ in steps  # For getattr().
                           if kind == "LOAD_CONST" and isinstance(text, str))
        # A method that nothing calls, such as fit() or __init__(), changes nothing during a job.
        is_method = re.search(r"[^>]\.[^.]+$", function.__qualname__)
        if not is_method or function.__name__ in self._names - {"__init__"}:
            self._changed.update((kind, name) for kind, name in changed
                                 if not kind.endswith(("FAST", "DEREF")) or name in closure)
        defaults = dict(zip(reversed(code.co_varnames[:code.co_argcount]),
                            reversed(function.__defaults__ or ())), **function.__kwdefaults__ or {})
        yield steps
        yield {name: value for name, value in defaults.items() if ("IN FAST", name) not in changed}
        yield self._by_name(closure.items(), "DEREF")
        yield self._by_name(vars(function).items(), "ATTR")
        yield self._by_name(((name, function.__globals__[name]) for kind, name, *_ in steps
                             if kind == "LOAD_GLOBAL" and name in function.__globals__), "GLOBAL")
        for (_, level, *_), (_, parts, *_), (kind, name, *_) in zip(steps, steps[1:], steps[2:]):
            if kind == "IMPORT_NAME" and (level or self._is_own(name)):
                with contextlib.suppress(ImportError, KeyError, ValueError):
                    yield __import__(name, function.__globals__, None, parts or ["__name__"], level)

    def _of_module(self, module: types.ModuleType) -> Iterator[Any]:
        if not self._is_own(module.__name__):
            yield module.__name__
            return
        used = [(name, value) for name, value in vars(module).items()
                if name in self._names and not name.startswith("__")]
        yield self._by_name(used, "GLOBAL", "ATTR")
        if (getattr(module, "__file__", None) or "").endswith(".so"):
            with open(str(module.__file__), "rb") as library:
                yield hashlib.sha256(library.read()).digest()

    def _of_class(self, kind: type) -> Iterator[Any]:
        yield kind.__name__
        if not self._is_own(kind.__module__):
            return
        members = [(name, getattr(member, "fget", getattr(member, "__func__", member)))
                   for name, member in vars(kind).items()]
        yield kind.__bases__
        yield self._by_name(((name, member) for name, member in members if callable(member) or
                             (name in self._names and not name.startswith("__"))), "ATTR")

    def _of_object(self, value: Any) -> Iterator[Any]:
        """As it would be pickled."""
        try:
            reduced = value.__reduce_ex__(2)
        except Exception:
            reduced = None, None, getattr(value, "__dict__", None)
        if isinstance(reduced, str):
            yield reduced
            return
        _, arguments, state, items, pairs = [*reduced, None, None, None][:5]
        yield arguments, list(items or ()), dict(pairs or ())
        for fields in state if isinstance(state, tuple) else [{} if state is None else state]:
            yield self._by_name(fields.items(), "ATTR") if isinstance(fields, dict) else fields
