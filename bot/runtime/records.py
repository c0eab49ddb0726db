"""Records for kernels: one class gives numpy its dtype, and mypy the type of every field.

    class Shot(Record):
        target: Int32
        damage: float

    Shots = Annotated[Records[Shot], array_of(dtype_of(Shot))]
    shots = blank(Shot, 10)

A kernel reads `shots[i].damage`. Python reads whole columns, as `shots["damage"]`.
"""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_type_hints, overload

import numpy as np
from numpy.typing import NDArray

Int32 = Annotated[int, np.int32]
Float32 = Annotated[float, np.float32]
_SCALARS = {int: np.int64, float: np.float64, bool: np.bool_}


class Record:
    """Only its annotations matter: `int`, `float`, `bool`, `Int32`, `Float32` or another record."""


R = TypeVar("R", bound=Record)
T_co = TypeVar("T_co", covariant=True)


class Records(Protocol[T_co]):
    """A numpy array of records."""

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[T_co]: ...

    @overload
    def __getitem__(self, key: int | np.integer[Any] | tuple[int, int], /) -> T_co: ...

    @overload
    def __getitem__(self, key: str, /) -> NDArray[Any]: ...

    @overload
    def __getitem__(self, key: slice, /) -> "Records[T_co]": ...

    def __setitem__(self, key: Any, value: Any, /) -> None: ...


@cache
def dtype_of(record: type[Record]) -> np.dtype[np.void]:
    hints = get_type_hints(record, include_extras=True)
    return np.dtype([(name, _field_type(hint)) for name, hint in hints.items()], align=True)


def blank(record: type[R], shape: int | tuple[int, int]) -> Records[R]:
    """Records that are all zero."""
    dtype = dtype_of(cast(Any, record))
    records: Any = zeros(shape, dtype) if isinstance(shape, int) else np.zeros(shape, dtype)
    return records


def zeros(count: int, dtype: np.dtype[np.void]) -> NDArray[np.void]:
    """As `np.zeros`, which takes three times as long: it goes through the fields one by one."""
    return np.frombuffer(bytearray(count * dtype.itemsize), dtype)


def _field_type(hint: Any) -> Any:
    return get_args(hint)[1] if get_args(hint) else _SCALARS.get(hint) or dtype_of(hint)
