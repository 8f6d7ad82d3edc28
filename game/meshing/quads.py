"""Packs rectangles of faces, and the models of other blocks, into vertices."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.blocks.faces import CORNERS, FAR_ENDS
from game.blocks.properties import OPAQUE, WATER
from game.blocks.shapes import SUBSTEPS
from game.compiled import Record, kernel, signed
from game.meshing import vertices as layout
from game.meshing.culling import DROP_BITS, block_at, cover_at, next_to
from game.meshing.merging import AXES
from game.meshing.shading import (
    CORNER_BITS,
    CORNER_MASK,
    OPENNESS_SHIFT,
    even_shade,
    face_shade,
    shade_at,
)
from game.meshing.vertices import (
    BAND_HEIGHT,
    BANDS,
    GROUPS,
    LEAVES,
    MODELS,
    PLANTS,
    THICKET,
    Quads,
)
from game.noise.curves import mix
from game.space import CHUNK, HEIGHT, Cell
from game.terrain.generator import TINT_SPACING

_WHITE = (1 << layout.RED.bits) - 1
_CHANNEL_SHIFTS = (layout.RED.shift, layout.GREEN.shift, layout.BLUE.shift)
_UNTINTED = sum(_WHITE << shift for shift in _CHANNEL_SHIFTS)
# Quads are sorted into piles: each band of each group, and then all that are see-through.
PILES = GROUPS * BANDS + 1


class Palette(NamedTuple):
    properties: NDArray[np.void]
    models: NDArray[np.void]
    # As `Generator.tints` gives them.
    tints: NDArray[np.float64]


class Piles(NamedTuple):
    # Where each pile's next quad goes.
    ends: NDArray[np.int32]
    quads: Quads
    extents: NDArray[np.void]


@kernel
def _tint(tints: NDArray[np.float64], kind: int, x: int, z: int) -> int:
    if kind == 0:
        return _UNTINTED
    spacing = TINT_SPACING * SUBSTEPS
    i, j = min(x // spacing, len(tints) - 2), min(z // spacing, len(tints) - 2)
    east, south, colour = x / spacing - i, z / spacing - j, 0
    for channel in range(3):
        near = mix(tints[i, j, kind - 1, channel], tints[i + 1, j, kind - 1, channel], east)
        far = mix(tints[i, j + 1, kind - 1, channel], tints[i + 1, j + 1, kind - 1, channel], east)
        colour |= int(mix(near, far, south) * (_WHITE / 255.0) + 0.5) << _CHANNEL_SHIFTS[channel]
    return colour


@kernel
def _write_vertex(
    words: Quads,
    block: Record,
    side: int,
    place: tuple[int, int, int, int, int],
    last_word: int,
    tints: NDArray[np.float64],
) -> None:
    """`place` is x, y, z, u and v in sixteenths. `last_word` holds the shade and some flags."""
    x, y, z, u, v = place
    words[0] = (
        x << layout.X.shift
        | z << layout.Z.shift
        | y << layout.Y.shift
        | signed(block.cutout) << layout.CUTOUT.shift
    )
    words[1] = (
        u << layout.U.shift
        | v << layout.V.shift
        | block.layer[side] << layout.LAYER.shift
        | side << layout.FACE.shift
        | block.turned[side] << layout.TURNED.shift
        | signed(block.light > 0) << layout.GLOWS.shift
    )
    words[2] = (
        last_word
        | _tint(tints, signed(block.tint[side]), x, z)
        | signed(block.plant) << layout.PLANT.shift
        | signed(block.fluid > 0 and not block.plant) << layout.FLUID.shift
    )


@kernel
def _pile_of(see_through: bool, group: int, top: int) -> int:
    return PILES - 1 if see_through else group * BANDS + (top - 1) // BAND_HEIGHT


@kernel
def _face_pile(around: Record, properties: NDArray[np.void], face: Record) -> int:
    block, group = properties[face.block], signed(face.side)
    if around.detailed and block.cutout:
        group = THICKET if face.in_thicket else LEAVES
    return _pile_of(face.see_through, group, signed(face.start[1]) + face.size[1])


@kernel
def _model_group(block: Record, cell: Cell) -> int:
    """Two plants in three fade out sooner, where too many are in view to miss them."""
    return MODELS if not block.plant else THICKET if (cell[0] + 2 * cell[2]) % 3 else PLANTS


@kernel
def _is_hidden(around: Record, part: Record, cell: Cell) -> bool:
    return bool(part.flush and cover_at(around, *next_to(cell, signed(part.side))) == OPAQUE)


@kernel
def _first_corner(corners: int) -> int:
    """It decides the diagonal. Split so that one dark corner stays round."""
    difference = 0
    for corner in range(4):
        openness = corners >> corner * CORNER_BITS + OPENNESS_SHIFT & 3
        difference += openness if corner & 1 else -openness
    return 1 if difference > 0 else 0


@kernel
def _write_face(face: Record, block: Record, tints: NDArray[np.float64], quad: Quads) -> None:
    side, first = signed(face.side), _first_corner(face.corners)
    for index in range(4):
        corner = (first + index) % 4
        far = FAR_ENDS[side, corner]
        drop = signed(face.drops) >> (far[0] + 2 * far[2]) * DROP_BITS & (1 << DROP_BITS) - 1
        place = (
            (signed(face.start[0]) + far[0] * face.size[0]) * SUBSTEPS,
            (signed(face.start[1]) + far[1] * face.size[1]) * SUBSTEPS - far[1] * drop,
            (signed(face.start[2]) + far[2] * face.size[2]) * SUBSTEPS,
            CORNERS[corner, 0] * face.size[AXES[side, 0]] * SUBSTEPS,
            # A tile's walls are taller than V can count, and have no texture.
            CORNERS[corner, 1] * min(face.size[AXES[side, 1]], CHUNK) * SUBSTEPS,
        )
        shade = face.corners >> corner * CORNER_BITS & CORNER_MASK
        last_word = shade << layout.SKY.shift | signed(face.wet) << layout.WET.shift
        _write_vertex(quad[index], block, side, place, last_word, tints)


@kernel
def _add_quad(piles: Piles, pile: int, start: Cell, size: Cell, side: int, is_face: bool) -> int:
    """Writes its extent, and returns its index."""
    index = signed(piles.ends[pile])
    piles.ends[pile] += 1
    extent = piles.extents[index]
    extent.start[0], extent.start[1], extent.start[2] = start
    extent.size[0], extent.size[1], extent.size[2] = size
    extent.side, extent.is_face = side, is_face
    return index


@kernel
def _cell_of(numbers: NDArray[np.uint8]) -> Cell:
    return signed(numbers[0]), signed(numbers[1]), signed(numbers[2])


@kernel
def _write_model(around: Record, palette: Palette, cell: Cell, piles: Piles) -> None:
    x, y, z = cell
    block = palette.properties[block_at(around, x, y, z)]
    group = _model_group(block, cell)
    pile = _pile_of(block.see_through, group, y + 1)
    is_stacked = block.plant and palette.properties[block_at(around, x, y - 1, z)].plant
    for index in range(block.first_quad, block.first_quad + block.quad_count):
        part = palette.models[index]
        if _is_hidden(around, part, cell):
            continue
        side = signed(part.side)
        front = next_to(cell, side) if part.flush else cell
        corners = even_shade(around, cell) if block.plant else face_shade(around, front, side)
        wet = palette.properties[block_at(around, *front)].fluid == WATER
        quad = piles.quads[_add_quad(piles, pile, cell, (1, 1, 1), side, False)]
        for corner in range(4):
            at, u, v = part.position[corner], signed(part.uv[corner, 0]), signed(part.uv[corner, 1])
            shade = corners & CORNER_MASK if block.plant else shade_at(corners, u, v)
            shade &= ~((group == THICKET) * 3 << OPENNESS_SHIFT)
            sways = block.plant and (v > 0 or is_stacked)
            last_word = shade << layout.SKY.shift | signed(sways) << layout.SWAYS.shift
            last_word |= signed(wet) << layout.WET.shift
            place = (x * SUBSTEPS + at[0], y * SUBSTEPS + at[1], z * SUBSTEPS + at[2], u, v)
            _write_vertex(quad[corner], block, side, place, last_word, palette.tints)


@kernel
def count_quads(
    around: Record,
    palette: Palette,
    faces: NDArray[np.void],
    modelled: NDArray[np.uint8],
    starts: NDArray[np.int32],
) -> tuple[int, int]:
    """Writes where each pile starts, and the last ends, into the zeroed `starts`.

    Returns the heights that the quads lie between.
    """
    bottom, top = HEIGHT, 0
    for index in range(len(faces)):
        face = faces[index]
        starts[_face_pile(around, palette.properties, face) + 1] += 1
        bottom, top = (
            min(bottom, signed(face.start[1])),
            max(top, signed(face.start[1]) + face.size[1]),
        )
    for at in modelled:
        cell = _cell_of(at)
        block = palette.properties[block_at(around, *cell)]
        bottom, top, pile = (
            min(bottom, cell[1]),
            max(top, cell[1] + 1),
            _pile_of(block.see_through, _model_group(block, cell), cell[1] + 1),
        )
        for index in range(block.first_quad, block.first_quad + block.quad_count):
            starts[pile + 1] += not _is_hidden(around, palette.models[index], cell)
    for pile in range(PILES):
        starts[pile + 1] += starts[pile]
    return bottom, top


@kernel
def write_quads(
    around: Record,
    palette: Palette,
    faces: NDArray[np.void],
    modelled: NDArray[np.uint8],
    piles: Piles,
) -> None:
    for index in range(len(faces)):
        face = faces[index]
        block, pile = palette.properties[face.block], _face_pile(around, palette.properties, face)
        start, size = _cell_of(face.start), _cell_of(face.size)
        quad = _add_quad(piles, pile, start, size, signed(face.side), face.drops == 0)
        _write_face(face, block, palette.tints, piles.quads[quad])
    for at in modelled:
        _write_model(around, palette, _cell_of(at), piles)
