"""The vertex layout, written down once for the mesher and the shaders."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.space import HEIGHT

WORDS = 3
# Meshes are detailed out to this many blocks. The shaders fade the details out before that.
DETAIL_DISTANCE = 80


class BitField(NamedTuple):
    word: int
    shift: int
    bits: int


# Position within the chunk, in sixteenths of a block.
X, Z, Y = BitField(0, 0, 9), BitField(0, 9, 9), BitField(0, 18, 13)
# 1 if the texture's alpha cuts holes, 0 if it says which pixels take the tint.
CUTOUT = BitField(0, 31, 1)
U, V = BitField(1, 0, 9), BitField(1, 9, 9)
LAYER, FACE = BitField(1, 18, 9), BitField(1, 27, 3)
# The texture lies on its side, and the face needs no light.
TURNED, GLOWS = BitField(1, 30, 1), BitField(1, 31, 1)
RED, GREEN, BLUE = BitField(2, 0, 6), BitField(2, 6, 6), BitField(2, 12, 6)
# A corner's shade: its daylight and lamplight, and how open it is (0 in a nook, 3 on open ground).
# A plant is open all over, and has 0 here if it belongs to the thicket.
SKY, LAMP, OPENNESS = BitField(2, 18, 4), BitField(2, 22, 4), BitField(2, 26, 2)
# Part of a plant, a corner that sways, the face of a fluid, and a face under water.
PLANT, SWAYS = BitField(2, 28, 1), BitField(2, 29, 1)
FLUID, WET = BitField(2, 30, 1), BitField(2, 31, 1)

FIELDS = {name: field for name, field in globals().items() if isinstance(field, BitField)}

# Solid quads are grouped by the side that they face, so that a frame can skip half of them. Four
# more groups may face anywhere and have holes: leaves, models, plants, and what only shows close
# by, which is leaves within leaves and most of the plants. Beyond that, leaves have no holes.
LEAVES, MODELS, PLANTS, THICKET = 6, 7, 8, 9
GROUPS = 10
# Of the detail distance.
THICKET_SHARE = 0.55
# Within a group they rise in bands, by their tops, so that a frame can skip the hidden low ones.
BAND_HEIGHT = 8
BANDS = HEIGHT // BAND_HEIGHT

# [quad, corner, word]. Corners run anticlockwise as seen from outside.
Quads: TypeAlias = NDArray[np.uint32]
TWO_TRIANGLES = np.array([0, 1, 2, 0, 2, 3], dtype=np.uint32)
# The blocks that a quad lies in, and whether it is the whole of their faces on that side.
EXTENT = np.dtype(
    [("start", np.uint8, 3), ("size", np.uint8, 3), ("side", np.uint8), ("is_face", np.bool_)]
)


class ChunkMesh(NamedTuple):
    quads: Quads
    extents: NDArray[np.void]
    # Where each band of each group begins, then the see-through quads, and where those end.
    starts: NDArray[np.int32]
    solids: NDArray[np.int16]
    # The heights that the mesh lies between.
    bottom: int
    top: int
    # Only a detailed mesh has it: daylight + 16 · lamplight, [x, z, y], up to where all is sky.
    light: NDArray[np.uint8] | None

    @property
    def solid(self) -> Quads:
        return self.quads[: self.starts[-2]]

    @property
    def see_through(self) -> Quads:
        return self.quads[self.starts[-2] :]


class Patch(NamedTuple):
    """A mesh, and the square of the world that it is stretched over."""

    corner: tuple[int, int]
    side: int
    mesh: ChunkMesh


def read_field(quads: Quads, field: BitField) -> NDArray[np.integer]:
    return quads[..., field.word] >> field.shift & (1 << field.bits) - 1


def triangle_indices(quads: int) -> NDArray[np.uint32]:
    return (4 * np.arange(quads, dtype=np.uint32)[:, None] + TWO_TRIANGLES).ravel()
