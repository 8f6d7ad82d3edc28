"""The quads that show a block. Cubes have theirs too, but the mesher merges its own."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.blocks.faces import (
    AXIS,
    CORNERS,
    FACING_SIDES,
    FACINGS,
    FAR_ENDS,
    NORMALS,
    RIGHTS,
    UP,
    UPS,
)
from game.blocks.shapes import SUBSTEPS, Cuboids, shape_of
from game.blocks.types import BlockState

QUAD = np.dtype(
    [
        # In sixteenths, for each corner.
        ("position", np.uint8, (4, 3)),
        ("uv", np.uint8, (4, 2)),
        # Whose texture and light it takes.
        ("side", np.uint8),
        # It lies in the block's side, so that a neighbour can hide it.
        ("flush", np.bool_),
    ]
)
Model = NDArray[np.void]
_TEXTURE_AXES = np.stack([RIGHTS, UPS], axis=2)
# A wall torch stands this high, and its foot and its head are this far from the block's middle.
_TORCH_LIFT, _TORCH_FOOT, _TORCH_HEAD = 3, 7, 3


def _is_buried(corners: NDArray[np.int64], side: int, boxes: Cuboids) -> bool:
    outside = (corners + NORMALS[side]).T.tolist()
    return any(
        all(box[axis] <= min(at) and max(at) <= box[axis + 3] for axis, at in enumerate(outside))
        for box in boxes
    )


@cache
def _of_boxes(boxes: Cuboids) -> Model:
    quads = []
    for box in boxes:
        for side in range(6):
            corners = np.where(FAR_ENDS[side], box[3:], box[:3])
            if not _is_buried(corners, side, boxes):
                # Each quad shows the part of the texture that a whole face would show there.
                uv = (corners - SUBSTEPS // 2) @ _TEXTURE_AXES[side]
                flush = corners[0, AXIS[side]] % SUBSTEPS == 0
                quads.append((corners, uv + SUBSTEPS // 2, side, flush))
    return np.array(quads, QUAD)


@cache
def _crossed_sheets() -> Model:
    """Both sides of both. A plant is lit like the ground that it stands on."""
    sheets = [
        [(x ^ right, up, z ^ right) for right, up in CORNERS.tolist()]
        for x in (0, 1)
        for z in (0, 1)
    ]
    quads = [(np.multiply(sheet, SUBSTEPS), CORNERS * SUBSTEPS, UP, False) for sheet in sheets]
    return np.array(quads, QUAD)


def _leaning(upright: Model, facing: str) -> Model:
    model, position = upright.copy(), upright["position"].astype(int)
    to_wall = np.where(position[..., 1:2] == 0, _TORCH_FOOT, _TORCH_HEAD)
    away = NORMALS[FACING_SIDES[FACINGS.index(facing)]]
    model["position"], model["flush"] = position - to_wall * away + (0, _TORCH_LIFT, 0), False
    return model


def model_of(state: BlockState) -> Model:
    if state.shape == "plant":
        return _crossed_sheets()
    model = _of_boxes(shape_of(state).drawn)
    return _leaning(model, state.settings["facing"]) if state.shape == "wall_torch" else model
