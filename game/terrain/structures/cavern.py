"""Cellular-automata caverns, with rounded floors and ceilings."""

import numpy as np

from game.blocks.registry import AIR, Registry
from game.terrain.grids.cellular import cellular_caves, neighbours
from game.terrain.structures.plan import Piece, Plan, blank, sprinkled
from game.terrain.structures.schema import HEADROOM, CavernSettings

# The floor sinks one block for every two from the wall, and this far at most.
DEEPEST = 3
# At this many blocks from a wall, the ceiling is at its highest.
WIDE = 7


def cavern_plan(settings: CavernSettings, salt: int, x: int, z: int, registry: Registry) -> Plan:
    """(x, z) is the north-west corner."""
    grid = cellular_caves(
        settings.cells, settings.cells, salt, settings.wall_share, settings.steps, settings.balance
    )
    if not grid.any():
        grid[settings.cells // 2, settings.cells // 2] = True
    width = settings.cell_width
    floor = np.pad(grid.repeat(width, axis=0).repeat(width, axis=1), 1)
    # Filling the inner corners rounds the outline, and cannot close a passage.
    floor |= neighbours(floor, outside=False) >= 5

    from_wall, inner = np.zeros(floor.shape, int), floor
    for ring in range(WIDE):
        # Squares and diamonds in turn come close to circles.
        inner = inner & (neighbours(inner, outside=False) >= 8 - ring % 2)
        from_wall += inner
    toward_wall = 1 - from_wall / WIDE
    feet = DEEPEST - np.minimum(from_wall // 2, DEEPEST)
    ceiling = (
        DEEPEST + HEADROOM + np.rint(settings.vault * (1 - toward_wall * toward_wall)).astype(int)
    )

    y = np.arange(DEEPEST + HEADROOM + settings.vault + 1)
    blocks = blank(settings.size, settings.size, len(y))
    blocks[floor[..., None] & (y >= feet[..., None]) & (y < ceiling[..., None])] = AIR
    lit = floor & sprinkled(salt ^ 1, settings.lights, floor.shape)
    blocks[lit, ceiling[lit]] = registry.id_of(settings.light)

    bottom = settings.floor - DEEPEST
    cells = np.argwhere(grid) * width + 1
    places = [
        (x + i, bottom + int(feet[i, j]), z + j) for i, j in cells[:: 1 + len(cells) // 64].tolist()
    ]
    i, j = map(int, np.unravel_index((from_wall + floor).argmax(), floor.shape))
    entrance = (x + i, bottom + int(feet[i, j]), z + j)
    return Plan("cavern", [Piece((x, bottom, z), blocks)], entrance, places, (x, bottom, z), floor)
