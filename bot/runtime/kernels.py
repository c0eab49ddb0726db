"""The kernel registry: numba functions with fixed signatures, compiled before a match."""

from collections.abc import Callable
from enum import IntEnum
from pathlib import Path
from typing import Any, TypeVar, cast, get_type_hints

import numba
from numba.extending import register_jitable

from bot.runtime.kernel_cache import KernelCache

F = TypeVar("F", bound=Callable[..., Any])

_SCALARS = {int: numba.int64, float: numba.float64, bool: numba.boolean}
_REGISTRY: list[Any] = []  # code, not game state: two bots in one process share it safely


def kernel(function: F) -> F:
    """Compile a function that Python calls.

    The signature comes from its annotations: `int`, `float`, `bool`, or an array annotated as in
    `bot.runtime.arrays`. Arguments of any other type raise TypeError rather than compile mid-game.
    """
    dispatcher = numba.njit(function, error_model="numpy", no_cfunc_wrapper=True)
    dispatcher._compile_for_args = lambda *args, **kwargs: _compiled(dispatcher)
    # numba would type every member of an enum on each call: a millisecond for a `UnitType`.
    typeof = dispatcher.typeof_pyval
    dispatcher.typeof_pyval = lambda v: numba.int64 if isinstance(v, IntEnum) else typeof(v)
    _REGISTRY.append(dispatcher)
    return cast(F, dispatcher)


def subroutine(function: F) -> F:
    """Let kernels call a function. Python calls it uncompiled."""
    return cast(F, register_jitable(error_model="numpy", no_cfunc_wrapper=True)(function))


def warm(progress: Callable[[int, int], None] | None = None) -> None:
    """Load or compile every kernel imported so far, reporting (done, total) along the way."""
    for done, dispatcher in enumerate(_REGISTRY, start=1):
        _compiled(dispatcher)
        if progress:
            progress(done, len(_REGISTRY))


def _compiled(dispatcher: Any) -> Any:
    if not dispatcher.overloads:
        hints = get_type_hints(dispatcher.py_func, include_extras=True)
        hints.pop("return", None)
        signature = tuple(_SCALARS.get(hint) or hint.__metadata__[0] for hint in hints.values())
        cpu = dispatcher.targetctx.codegen().magic_tuple()
        dispatcher._cache = KernelCache(dispatcher.py_func, signature, cpu)
        dispatcher.compile(signature)
        dispatcher.disable_compile()
    return dispatcher


def cache_files() -> list[Path]:
    """After `warm`: each kernel's file in the cache, unless it could not be saved."""
    return [dispatcher._cache.path for dispatcher in _REGISTRY]


def cache_misses() -> int:
    """How many kernels this process has had to compile."""
    return sum(len(dispatcher.stats.cache_misses) for dispatcher in _REGISTRY)
