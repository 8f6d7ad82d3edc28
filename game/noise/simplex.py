"""opensimplex's noise for kernels. The only module that touches its private names."""

from functools import lru_cache

import numpy as np
from opensimplex import internals
from opensimplex.internals import _noise2, _noise3

from game.compiled import Record, keep_in_cache, kernel

for _compiled in (_noise2, _noise3, internals._extrapolate2, internals._extrapolate3):
    keep_in_cache(_compiled)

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
