"""A disk cache of compiled kernels, keyed on everything that goes into one.

Numba's own cache misses an edit to a callee or a constant in another file, forgets everything when
unzipping changes file times, and hangs on a read-only folder under Wine.
"""

import contextlib
import enum
import hashlib
import types
from collections.abc import Iterator
from typing import Any

import numpy as np
from numba.core import caching

from bot.runtime.folders import kernel_folder


def fingerprint(function: types.FunctionType) -> str:
    """A digest of a function's code and of every function and constant that it reaches."""
    digest = hashlib.sha256()
    for part in _parts(function, (), set()):
        digest.update(part)
    return digest.hexdigest()[:20]


def _parts(value: Any, names: tuple[str, ...], seen: set[Any]) -> Iterator[bytes]:
    """`names` are those in the code that refers to `value`: the attributes that it may read."""
    value = getattr(value, "py_func", value)
    if isinstance(value, types.FunctionType) and value not in seen:
        seen.add(value)
        yield repr(value.__defaults__).encode()
        for code in _code_objects(value.__code__):
            yield code.co_code + repr(code.co_names).encode()
            yield repr([c for c in code.co_consts if not isinstance(c, types.CodeType)]).encode()
            yield from _members(value.__globals__, code.co_names, seen)
    elif isinstance(value, types.ModuleType) and value.__name__.startswith("bot."):
        if (value, names) not in seen:
            seen.add((value, names))
            yield from _members(vars(value), names, seen)
    elif isinstance(value, enum.EnumMeta):
        members: Any = value.__members__
        yield repr([members[name].value for name in names if name in members]).encode()
    elif isinstance(value, np.ndarray):
        yield repr((value.dtype, value.shape)).encode() + value.tobytes()
    elif isinstance(value, tuple):
        for item in value:
            yield from _parts(item, names, seen)
    elif isinstance(value, type) and issubclass(value, tuple):
        yield repr(getattr(value, "_fields", ())).encode()
    elif isinstance(value, int | float | str | np.generic | np.dtype):
        yield repr(value).encode()


def _members(scope: dict[str, Any], names: tuple[str, ...], seen: set[Any]) -> Iterator[bytes]:
    for name in names:
        if name in scope:
            yield from _parts(scope[name], names, seen)


def _code_objects(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _code_objects(constant)


class _Locator:
    """Tells numba where a kernel's files are. It creates nothing until there is one to save."""

    def __init__(self, function: types.FunctionType) -> None:
        self._fingerprint = fingerprint(function)

    def get_cache_path(self) -> str:
        return str(kernel_folder())

    def ensure_cache_path(self) -> None:
        kernel_folder().mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> str:
        return self._fingerprint


class _Files(caching.CompileResultCacheImpl):
    def __init__(self, function: types.FunctionType) -> None:
        self._lineno = function.__code__.co_firstlineno
        self._locator = _Locator(function)
        name = f"{function.__module__}.{function.__name__}"
        self._filename_base = f"{name}-{self._locator.get_source_stamp()}"


class KernelCache(caching.FunctionCache):
    """A damaged or unwritable cache only costs a compilation."""

    _impl_class = _Files
    read_only = False
    """Set by a tournament entry, which may not write beside its code."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # unpickling a damaged file can raise anything
            if not self.read_only:
                with contextlib.suppress(OSError):
                    self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        if not self.read_only:
            with contextlib.suppress(OSError):
                super().save_overload(sig, data)
