"""Brick rooms and corridors, with a stair that comes down from a ruin to their west."""

import numpy as np

from game.blocks.registry import AIR, Registry
from game.noise.hashes import pick
from game.space import Blocks, Cell
from game.terrain.grids.cellular import neighbours
from game.terrain.grids.partition import Dungeon, bsp_dungeon
from game.terrain.structures.bank import FOOTING
from game.terrain.structures.plan import KEEP, Piece, Plan, blank, sprinkled
from game.terrain.structures.schema import RUIN_RADIUS, DungeonSettings

CORRIDOR_HEIGHT, STAIR_HEADROOM = 3, 4
RUIN_HEIGHT = 8
LAMP_SPACING = 6


def dungeon_corner(settings: DungeonSettings, ruin: Cell) -> Cell:
    """The lowest north-west corner of the rooms, if the feet stand at `ruin`."""
    x, y, z = ruin
    return x + settings.stair + 1, y - settings.stair - 1, z - settings.size // 2


def _rooms(settings: DungeonSettings, dungeon: Dungeon, registry: Registry) -> Blocks:
    headroom = dungeon.floor * CORRIDOR_HEIGHT
    for room in dungeon.rooms:
        headroom[room.cells] = settings.room_height
    y = np.arange(settings.room_height + 2)
    blocks = blank(settings.size, settings.size, len(y))
    blocks[dungeon.floor | (neighbours(dungeon.floor, outside=False) > 0)] = registry.id_of(
        settings.wall
    )
    blocks[(y > 0) & (y <= headroom[..., None])] = AIR
    lamps = np.indices(headroom.shape).sum(axis=0) % LAMP_SPACING == 0
    light = registry.id_of(settings.light)
    blocks[lamps & (headroom == CORRIDOR_HEIGHT), CORRIDOR_HEIGHT + 1] = light
    for room in dungeon.rooms:
        blocks[(*room.cells, 0)] = registry.id_of(settings.room_floor)
        blocks[(*room.cells, -1)][1::4, 1::4] = light
    return blocks


def _ruin(settings: DungeonSettings, salt: int, registry: Registry) -> Blocks:
    """A paved square, with broken walls that have a gap in each side."""
    side = 2 * RUIN_RADIUS + 1
    blocks = np.full((side, side, FOOTING + RUIN_HEIGHT), AIR, np.uint16)
    blocks[:, :, :FOOTING] = wall = registry.id_of(settings.wall)
    for x, z in np.ndindex(side, side):
        near, far = sorted((abs(x - RUIN_RADIUS), abs(z - RUIN_RADIUS)))
        if far == RUIN_RADIUS - 1 and near > 1:
            height = RUIN_HEIGHT - 2 if near == far else 1 + pick(salt, x, 2, z, 4)
            blocks[x, z, FOOTING : FOOTING + height] = wall
            if near == far:
                blocks[x, z, FOOTING + height] = registry.id_of(settings.light)
    return blocks


def _stair(settings: DungeonSettings, registry: Registry) -> Blocks:
    """Three wide, one down for each block east. Its lowest layer is the floor of the rooms."""
    blocks = blank(settings.stair, 5, settings.stair + STAIR_HEADROOM + 1)
    for step in range(settings.stair):
        feet = settings.stair - step
        roof = feet + STAIR_HEADROOM
        # No masonry stands above the ruin's floor, so the first steps are open to the sky.
        blocks[step, :, feet - 1 : min(roof, settings.stair) + 1] = registry.id_of(settings.wall)
        blocks[step, 1:4, feet:roof] = AIR
        if step % LAMP_SPACING == LAMP_SPACING - 1:
            blocks[step, ::4, feet + 2] = registry.id_of(settings.light)
    return blocks


def dungeon_plan(settings: DungeonSettings, salt: int, ruin: Cell, registry: Registry) -> Plan:
    """`ruin` is where the feet stand at the head of the stair."""
    size = settings.size
    dungeon = bsp_dungeon(size, size, salt, settings.splits, settings.smallest_room)
    centres = sorted(
        (room.centre for room in dungeon.rooms), key=lambda at: at[0] + abs(at[1] - size // 2)
    )
    (first_x, first_z), (last_x, last_z) = centres[0], centres[-1]
    dungeon.floor[: first_x + 1, size // 2] = True
    dungeon.floor[first_x, min(first_z, size // 2) : max(first_z, size // 2) + 1] = True
    rooms = _rooms(settings, dungeon, registry)
    doorway = rooms[0, size // 2 - 2 : size // 2 + 3]
    doorway[doorway == KEEP] = registry.id_of(settings.wall)
    rooms[last_x, last_z, 0] = registry.id_of(settings.treasure)

    x, y, z = ruin
    west, bottom, north = corner = dungeon_corner(settings, ruin)
    pieces = [
        Piece(corner, rooms),
        Piece((x - RUIN_RADIUS, y - FOOTING, z - RUIN_RADIUS), _ruin(settings, salt, registry)),
        Piece((x + 1, bottom, z - 2), _stair(settings, registry)),
    ]
    for _, blocks in pieces:
        worn = sprinkled(salt, settings.wear, blocks.shape)
        blocks[worn & (blocks == registry.id_of(settings.wall))] = registry.id_of(settings.worn)
    places = [(west + at_x, bottom + 1, north + at_z) for at_x, at_z in centres]
    return Plan("dungeon", pieces, ruin, places, corner, dungeon.floor)
