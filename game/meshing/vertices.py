"""The vertex layout, written down once for the mesher and the shaders."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

WORDS = 3
# Positions and texture coordinates count in sixteenths of a block.
SUBSTEPS = 16
# Meshes are detailed out to this many blocks. The shaders fade the details out before that.
DETAIL_DISTANCE = 80


class BitField(NamedTuple):
    word: int
    shift: int
    bits: int


# Position within the chunk.
X, Z, Y = BitField(0, 0, 9), BitField(0, 9, 9), BitField(0, 18, 13)
# 1 if the texture's alpha cuts holes, 0 if it says which pixels take the tint.
CUTOUT = BitField(0, 31, 1)
U, V = BitField(1, 0, 9), BitField(1, 9, 9)
LAYER, FACE = BitField(1, 18, 11), BitField(1, 29, 3)
RED, GREEN, BLUE = BitField(2, 0, 7), BitField(2, 7, 7), BitField(2, 14, 7)
# How open a corner is (0 in a nook, 3 on open ground), and how much sky it sees.
OPENNESS, SKY = BitField(2, 21, 2), BitField(2, 23, 4)
PLANT, GLOWS = BitField(2, 27, 1), BitField(2, 28, 1)

FIELDS = {name: field for name, field in globals().items() if isinstance(field, BitField)}

# [quad, corner, word]. Corners run anticlockwise as seen from outside.
Quads: TypeAlias = NDArray[np.uint32]


class ChunkMesh(NamedTuple):
    solid: Quads
    see_through: Quads
    # The heights that the mesh lies between.
    bottom: int
    top: int
    detailed: bool
