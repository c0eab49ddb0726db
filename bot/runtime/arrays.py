"""Array annotations that mypy reads as types and `kernel` reads as a signature."""

from typing import Annotated, Any

import numpy as np
from numba import from_dtype, types
from numpy.typing import NDArray


def array_of(dtype: Any, dimensions: int = 1) -> Any:
    """The numba type of an array. One dimension takes any stride; more must be C-contiguous."""
    return types.Array(from_dtype(np.dtype(dtype)), dimensions, "A" if dimensions == 1 else "C")


Bools = Annotated[NDArray[np.bool_], array_of(np.bool_)]
Ints = Annotated[NDArray[np.int32], array_of(np.int32)]
Floats = Annotated[NDArray[np.float32], array_of(np.float32)]

BoolGrid = Annotated[NDArray[np.bool_], array_of(np.bool_, 2)]
ByteGrid = Annotated[NDArray[np.uint8], array_of(np.uint8, 2)]
ShortGrid = Annotated[NDArray[np.int16], array_of(np.int16, 2)]
IntGrid = Annotated[NDArray[np.int32], array_of(np.int32, 2)]
FloatGrid = Annotated[NDArray[np.float32], array_of(np.float32, 2)]
