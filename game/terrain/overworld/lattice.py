"""Raw 3D noise, sampled on a coarse lattice in world coordinates and interpolated.

Samples are made on demand and remembered, so only heights at which the ground can lie cost
anything. What is remembered never changes a result.
"""

import numpy as np

from game.compiled import Record, kernel
from game.noise.fractal import volume
from game.space import HEIGHT

SPACING = 4
LEVELS = HEIGHT // SPACING + 1
# Remembered lattice columns: this many along x and z, for this many sets of noises at once.
_SPAN, _SOURCES = 32, 4
SHARED = -1

_SAMPLES = np.dtype(
    [
        ("x", np.int64),
        ("z", np.int64),
        ("source", np.int64),
        ("start", np.int64),
        ("stop", np.int64),
        ("main", np.float32, LEVELS),
        ("fine", np.float32, LEVELS),
    ]
)
LATTICE = np.dtype(
    [("known", _SAMPLES, _SPAN * _SPAN * _SOURCES), ("sum", np.float64, LEVELS)], align=True
)


@kernel
def _sample(
    tables: Record, lattice: Record, noises: Record, place: tuple[int, int, int], levels: range
) -> int:
    """Samples `levels` of the lattice column (source, x, z). Returns its index in `known`."""
    source, x, z = place
    # The sum of a biome's three bands, so that neighbouring biomes never share a slot.
    slot = _SOURCES - 1 if source == SHARED else (source + source // 3 + source // 9) % 3
    slot = (slot * _SPAN + x % _SPAN) * _SPAN + z % _SPAN
    known = lattice.known[slot]
    if known.x != x or known.z != z or known.source != source or known.start == known.stop:
        known.x, known.z, known.source = x, z, source
        known.start = known.stop = levels.start
    if known.start <= levels.start and levels.stop <= known.stop:
        return slot
    start, stop = min(known.start, levels.start), max(known.stop, levels.stop)
    at_x, at_z = float(x * SPACING), float(z * SPACING)
    for level in range(start, stop):
        if not known.start <= level < known.stop:
            at_y = float(level * SPACING)
            known.main[level] = volume(tables, noises.items[0], at_x, at_y, at_z)
            fine = 0.0
            for index in range(1, noises.count):
                fine += volume(tables, noises.items[index], at_x, at_y, at_z)
            known.fine[level] = fine
    known.start, known.stop = start, stop
    return slot


@kernel
def add_noises(
    tables: Record,
    lattice: Record,
    noises: Record,
    place: tuple[int, int, int],
    weights: tuple[float, float],
    levels: range,
) -> None:
    """Adds the weighted main and fine noise of the column (source, x, z) to `lattice.sum`."""
    source, x, z = place
    east, south = x % SPACING / SPACING, z % SPACING / SPACING
    for dx in range(2):
        for dz in range(2):
            nearness = (east if dx else 1.0 - east) * (south if dz else 1.0 - south)
            if nearness == 0.0:
                continue
            corner = (source, x // SPACING + dx, z // SPACING + dz)
            known = lattice.known[_sample(tables, lattice, noises, corner, levels)]
            main, fine = nearness * weights[0], nearness * weights[1]
            for level in range(np.uint64(levels.start), np.uint64(levels.stop)):
                lattice.sum[level] += main * known.main[level] + fine * known.fine[level]
