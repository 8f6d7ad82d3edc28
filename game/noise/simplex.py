"""opensimplex's noise for kernels. The only module that touches its private names."""

from collections.abc import Callable
from functools import lru_cache
from types import FunctionType
from typing import Any

import numpy as np
from opensimplex import internals

from game.compiled import Record, kernel


def _as_kernel(theirs: Any, *helpers: Any) -> Callable[..., float]:
    """The same code, compiled apart from theirs, which a program that imports us may use too."""
    names = vars(internals) | {helper.__name__: _as_kernel(helper) for helper in helpers}
    return kernel(FunctionType(theirs.py_func.__code__, names))


_noise2 = _as_kernel(internals._noise2, internals._extrapolate2)
_noise3 = _as_kernel(internals._noise3, internals._extrapolate3)

# The tables repeat after this many cells.
NOISE_PERIOD = 256
PERMUTATION = np.dtype([("order", np.int64, 256), ("gradients", np.int64, 256)])


@lru_cache(maxsize=16)
def permutation(seed: int) -> Record:
    """The tables that make a seed's noise its own."""
    return np.array([internals._init(int(seed))], dtype=PERMUTATION).view(np.recarray)[0]


@kernel
def noise2(tables: Record, x: float, y: float) -> float:
    """Spans ±0.866, with a deviation of about 0.37."""
    return float(_noise2(x, y, tables.order))


@kernel
def noise3(tables: Record, x: float, y: float, z: float) -> float:
    """Stays within ±1, with a deviation of about 0.31."""
    return float(_noise3(x, y, z, tables.order, tables.gradients))
