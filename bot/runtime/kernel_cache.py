"""A disk cache of compiled kernels, keyed on everything that goes into one.

Numba's own cache misses an edit to a callee or a constant in another file, forgets everything when
unzipping changes file times, hangs on a read-only folder under Wine, and runs damaged machine code.
"""

import contextlib
import enum
import hashlib
import os
import pickle
import sys
import types
import warnings
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import caching, compiler, serialize

from bot.runtime.folders import kernel_folder

_LIBRARIES = frozenset({"numpy", "numba", "llvmlite", *sys.stdlib_module_names})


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
            constants = (c for c in code.co_consts if not isinstance(c, types.CodeType))
            yield code.co_code + repr(code.co_names).encode()
            yield repr([None if c is value.__doc__ else c for c in constants]).encode()
            yield from _members(value.__globals__, code.co_names, seen)
        for cell in value.__closure__ or ():
            yield from _parts(cell.cell_contents, value.__code__.co_names, seen)
    elif isinstance(value, types.ModuleType):
        if value.__name__.partition(".")[0] not in _LIBRARIES and (value, names) not in seen:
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


def _described(kind: Any) -> str:
    """A numba type. Its own name leaves out what a named tuple calls its fields."""
    members = "".join(map(_described, getattr(kind, "types", ())))
    return f"{kind}{getattr(kind, 'fields', '') if members else ''}{members}"


class KernelCache(caching.NullCache):
    """One file a kernel, led by a checksum. A damaged or unwritable one costs a compilation."""

    read_only = False
    """Set by a tournament entry, which may not write beside its code."""

    def __init__(self, function: types.FunctionType, signature: tuple[Any, ...], cpu: Any) -> None:
        self._name = f"{function.__module__}.{function.__name__}"
        key = fingerprint(function), [*map(_described, signature)], cpu, numba.__version__
        digest = hashlib.sha256(repr(key).encode()).hexdigest()[:20]
        self.path: Path = kernel_folder() / f"{self._name}-{digest}.kernel"

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            pickled = zlib.decompress(self.path.read_bytes())
        except (OSError, zlib.error):  # its checksum tells a damaged file
            return None
        target_context.refresh()
        try:
            return compiler.CompileResult._rebuild(target_context, *pickle.loads(pickled))
        except Exception:  # a class that it names may have moved since
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        if self.read_only:
            return
        if data.library.has_dynamic_globals or data.lifted:
            cause = "it reaches a pointer, or a global array that is large or not contiguous"
            warnings.warn(f"{self._name} must be compiled in every run: {cause}", stacklevel=2)
            return
        pickled = serialize.dumps(data._reduce())
        partial = self.path.with_suffix(f".{os.getpid()}.part")
        with contextlib.suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            try:
                partial.write_bytes(zlib.compress(pickled))
                partial.replace(self.path)
            finally:
                partial.unlink(missing_ok=True)
