"""Grades natural ground toward the level floor of a building, so that one can walk up to it."""

import numpy as np
from numpy.typing import NDArray

from game.blocks.registry import AIR
from game.space import Cell
from game.terrain.structures.plan import Piece, blank
from game.terrain.structures.schema import BANK

# A building's foundation goes this far under its floor, and this much above it is cleared.
FOOTING, CLEARANCE = BANK + 1, 10


def bank(ground: NDArray[np.void], corner: Cell) -> Piece:
    """Grades the SURFACE records `ground` toward a level square that lies BANK inside them.

    `corner` is the north-west one of that square, at the height of the feet.
    """
    side = len(ground)
    from_edge = np.minimum(np.arange(side), np.arange(side)[::-1])
    leeway = np.maximum(BANK - np.minimum.outer(from_edge, from_edge), 0)
    natural = ground["height"].astype(int) - corner[1] + FOOTING + 1
    graded = np.clip(natural, FOOTING - leeway, FOOTING + leeway)[..., None]
    y = np.arange(FOOTING + 1 + CLEARANCE)
    blocks = blank(side, side, len(y))
    blocks[(y > graded) & (y <= natural[..., None])] = AIR
    raised = (y <= graded) & (y >= np.minimum(natural[..., None], graded))
    np.copyto(blocks, ground["block"][..., None], where=raised)
    return Piece((corner[0] - BANK, corner[1] - FOOTING - 1, corner[2] - BANK), blocks)
