"""Noise caves, lava and ores."""

import numpy as np
from numpy.typing import NDArray

from game.blocks.registry import AIR
from game.compiled import Packed, Record, kernel
from game.noise.curves import mix, smoothstep
from game.noise.fractal import fractal, volume
from game.noise.hashes import chance, pick
from game.space import CHUNK, Blocks, Cell
from game.terrain.overworld.lattice import LEVELS, SPACING

_POINTS = CHUNK // SPACING + 1
# The two tunnel noises and the hall noise, on the chunk's lattice: [noise, x, z, y].
CAVE_NOISE_SHAPE = (3, _POINTS, _POINTS, LEVELS)
# Rock that is left between a cave and water, or a surface that has no mouth.
ROOF = 3
# Halls narrow to nothing over this height, at the top and the bottom of their range.
HALL_TAPER = 14.0


# West, north, east and south.
Area = tuple[int, int, int, int]


@kernel
def is_inside(area: Area, x: int, z: int) -> bool:
    return area[0] <= x < area[2] and area[1] <= z < area[3]


@kernel
def may_open(land: Record, x: int, z: int) -> bool:
    """Whether a cave may break through the surface here."""
    return bool(
        fractal(land.tables, land.caves.mouths, float(x), float(z)) > land.caves.mouths_above
    )


@kernel
def find_cave_tops(packed: Packed, survey: Record, clearing: Area, tops: NDArray[np.int64]) -> None:
    """Writes the height that caves stay below into tops[x, z]. No cave then touches water."""
    land = packed[0]
    for i in range(CHUNK):
        for j in range(CHUNK):
            column = survey.columns[i, j]
            lowest = column.low
            for di, dj in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                lowest = min(lowest, survey.columns[i + di, j + dj].low)
            if lowest < land.sea_level:
                tops[i, j] = lowest - ROOF
            elif not is_inside(clearing, column.x, column.z) and may_open(land, column.x, column.z):
                tops[i, j] = column.low
            else:
                tops[i, j] = column.low - ROOF


@kernel
def _tunnel(land: Record, index: int, x: int, level: int, z: int) -> float:
    y = float(level * SPACING)
    # Moving a tunnel's noise off zero closes it: none ends in a flat cut at the ceiling.
    closing = 1.0 - smoothstep(0.0, HALL_TAPER, land.caves.ceiling - y)
    return volume(land.tables, land.caves.tunnels.items[index], float(x), y, float(z)) + closing


@kernel
def _sample_caves(land: Record, x: int, z: int, levels: int, noise: NDArray[np.float64]) -> None:
    """The second tunnel noise is left as NaN: it matters only where the first is near zero."""
    caves = land.caves
    for level in range(levels):
        y = float(level * SPACING)
        room = smoothstep(0.0, HALL_TAPER, min(y, caves.halls_below - y))
        for i in range(_POINTS):
            for j in range(_POINTS):
                at_x, at_z = float(x + i * SPACING), float(z + j * SPACING)
                noise[0, i, j, level] = _tunnel(land, 0, x + i * SPACING, level, z + j * SPACING)
                noise[1, i, j, level] = np.nan
                hall = volume(land.tables, caves.halls, at_x, y, at_z) if room > 0.0 else 0.0
                noise[2, i, j, level] = room * hall - caves.halls_above


@kernel
def _span(noise: NDArray[np.float64], i: int, j: int, level: int) -> tuple[float, float]:
    """The lowest and highest of one noise at the corners of a lattice cell."""
    low = high = noise[i, j, level]
    for corner in range(1, 8):
        value = noise[i + (corner & 1), j + (corner >> 1 & 1), level + (corner >> 2)]
        low, high = min(low, value), max(high, value)
    return low, high


@kernel
def _may_hold_tunnel(land: Record, x: int, z: int, noise: NDArray[np.float64], cell: Cell) -> bool:
    """`cell` of the lattice is (i, level, j). Samples the second noise there if need be."""
    bore, (low, high) = land.caves.bore, _span(noise[0], cell[0], cell[2], cell[1])
    if low >= bore or high <= -bore:
        return False
    for corner in range(8):
        i, j, level = cell[0] + (corner & 1), cell[2] + (corner >> 1 & 1), cell[1] + (corner >> 2)
        if np.isnan(noise[1, i, j, level]):
            noise[1, i, j, level] = _tunnel(land, 1, x + i * SPACING, level, z + j * SPACING)
    low, high = _span(noise[1], cell[0], cell[2], cell[1])
    return bool(low < bore and high > -bore)


@kernel
def _between(noise: NDArray[np.float64], x: int, z: int, level: int) -> float:
    i, j, east, south = x // SPACING, z // SPACING, x % SPACING / SPACING, z % SPACING / SPACING
    north = mix(noise[i, j, level], noise[i + 1, j, level], east)
    return mix(north, mix(noise[i, j + 1, level], noise[i + 1, j + 1, level], east), south)


@kernel
def _carve_span(
    land: Record, noise: NDArray[np.float64], x: int, z: int, level: int, top: int, column: Blocks
) -> None:
    """Carves column[y] from one lattice level to the next, below `top`."""
    caves = land.caves
    one = _between(noise[0], x, z, level), _between(noise[0], x, z, level + 1)
    other = _between(noise[1], x, z, level), _between(noise[1], x, z, level + 1)
    hall = _between(noise[2], x, z, level), _between(noise[2], x, z, level + 1)
    for y in range(max(level * SPACING, 2), min((level + 1) * SPACING, top)):
        up = y % SPACING / SPACING
        a, b = mix(one[0], one[1], up), mix(other[0], other[1], up)
        if a * a + b * b < caves.bore * caves.bore or mix(hall[0], hall[1], up) > 0.0:
            column[y] = caves.lava if y < caves.lava_level else AIR


@kernel
def carve_caves(
    packed: Packed,
    x: int,
    z: int,
    tops: NDArray[np.int64],
    noise: NDArray[np.float64],
    blocks: Blocks,
) -> None:
    """Tunnels run where two noises are both near zero, and halls lie where a third is high."""
    land = packed[0]
    highest = 0
    for limit in tops.flat:
        highest = max(highest, min(int(limit), land.caves.ceiling))
    levels = (highest + SPACING - 1) // SPACING
    _sample_caves(land, x, z, levels + 1, noise)
    for i in range(_POINTS - 1):
        for j in range(_POINTS - 1):
            for level in range(levels):
                tunnel = _may_hold_tunnel(land, x, z, noise, (i, level, j))
                if tunnel or _span(noise[2], i, j, level)[1] > 0.0:
                    for cell in range(SPACING * SPACING):
                        at_x, at_z = i * SPACING + cell // SPACING, j * SPACING + cell % SPACING
                        top = min(tops[at_x, at_z], land.caves.ceiling)
                        _carve_span(land, noise, at_x, at_z, level, top, blocks[at_x, at_z])


@kernel
def scatter_ores(packed: Packed, x: int, z: int, blocks: Blocks) -> None:
    """Each vein is a short random walk that stays inside the chunk at (x, z)."""
    land = packed[0]
    for index in range(land.ores.count):
        ore = land.ores.items[index]
        salt = pick(ore.salt, x, 0, z, 2**53)
        for vein in range(int(ore.veins + chance(salt, 0, 0, 0))):
            i, j = pick(salt, vein, 1, 0, CHUNK), pick(salt, vein, 2, 0, CHUNK)
            y = ore.lowest + pick(salt, vein, 3, 0, max(1, ore.highest - ore.lowest + 1))
            for step in range(ore.size):
                if blocks[i, j, y] == ore.host:
                    blocks[i, j, y] = ore.block
                way = pick(salt, vein, 4, step, 6)
                move = 1 if way % 2 else -1
                i = min(max(i + move * (way // 2 == 0), 0), CHUNK - 1)
                j = min(max(j + move * (way // 2 == 1), 0), CHUNK - 1)
                y = min(max(y + move * (way // 2 == 2), ore.lowest), max(ore.lowest, ore.highest))
