"""A maze on the surface, with its way in on the north side and treasure at its centre."""

import numpy as np

from game.blocks.registry import AIR, Registry
from game.noise.hashes import pick
from game.space import Cell
from game.terrain.grids.maze import maze
from game.terrain.structures.bank import CLEARANCE, FOOTING
from game.terrain.structures.plan import Piece, Plan
from game.terrain.structures.schema import MazeSettings


def maze_plan(settings: MazeSettings, salt: int, corner: Cell, registry: Registry) -> Plan:
    """`corner` is the north-west one, at the height of the feet."""
    cells, pitch = settings.cells, settings.path_width + 1
    grid = maze(cells, cells, salt)
    middle = cells // 2 * 2 + 1
    grid[middle, 0] = True
    if cells > 4:
        grid[middle - 2 : middle + 3, middle - 2 : middle + 3] = True
    widths = [1, settings.path_width] * cells + [1]
    floor = grid.repeat(widths, axis=0).repeat(widths, axis=1)

    feet = FOOTING + 1
    blocks = np.full((*floor.shape, feet + CLEARANCE), AIR, np.uint16)
    blocks[:, :, :feet] = registry.id_of(settings.path)
    wall = registry.id_of(settings.walls[pick(salt, 0, 3, 0, len(settings.walls))])
    blocks[~floor, feet : feet + settings.wall_height] = wall
    centre, light = cells // 2 * pitch, registry.id_of(settings.light)
    blocks[[centre, centre + pitch], 0, feet + settings.wall_height] = light
    # On a corner post, so that it blocks no path, and tall enough to steer by.
    blocks[centre, centre, feet : feet + settings.wall_height + 1] = registry.id_of(
        settings.treasure
    )
    blocks[centre, centre, feet + settings.wall_height + 1] = light

    x, y, z = corner
    places = [(x + 1 + i * pitch, y, z + 1 + j * pitch) for i, j in np.ndindex(cells, cells)]
    piece = Piece((x, y - feet, z), blocks)
    return Plan("maze", [piece], (x + centre + 1, y, z), places, corner, floor)
