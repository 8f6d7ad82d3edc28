"""A drifting layer of blocky clouds, above the highest land."""

import math
from itertools import product

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath, TransparencyAttrib

from game.blocks.faces import FAR_ENDS, NORMALS
from game.view.geometry import moving_quads
from game.view.shaders import shader

CELLS, CELL_SIZE = 88, 22
PERIOD = CELLS * CELL_SIZE
# A quad may be this many cells long. A longer one would still show when it jumps to the far side.
MERGED = (1, 2, 4)
# In blocks. Without it, the sky would sparkle where small quads meet a large one.
OVERLAP = 0.006
BOTTOM, THICKNESS = 268, 7
COVER = 0.27
# Blocks a second, toward the east.
WIND = 1.4


def cloud_cells() -> NDArray[np.bool_]:
    """[x, z]. Random values with their fine detail damped, which repeat without a seam."""
    frequency = np.hypot(*np.meshgrid(*[np.fft.fftfreq(CELLS, 1 / CELLS)] * 2))
    spectrum = np.fft.fft2(np.random.RandomState(4).standard_normal((CELLS, CELLS)))
    thickness = np.fft.ifft2(spectrum / (1 + (frequency / 11) ** 2.6)).real
    cloudy: NDArray[np.bool_] = thickness > np.quantile(thickness, 1 - COVER)
    return cloudy


def _rectangles(cells: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Covers the cells with few rectangles: [rectangle, corner/size, x/z]."""
    found = []
    for size in sorted(product(MERGED, repeat=2), key=math.prod, reverse=True):
        whole = cells.reshape(-1, size[0], CELLS // size[1], size[1]).all(axis=(1, 3))
        cells = cells & ~whole.repeat(size[0], axis=0).repeat(size[1], axis=1)
        found.append(np.stack(np.broadcast_arrays(np.argwhere(whole) * size, size), axis=1))
    return np.concatenate(found)


def _quads() -> NDArray[np.float32]:
    cloudy, sides = cloud_cells(), []
    for side, (dx, dy, dz) in enumerate(NORMALS.tolist()):
        facing = cloudy if dy else cloudy & ~np.roll(cloudy, (-dx, -dz), (0, 1))
        corners, sizes = CELL_SIZE * _rectangles(facing).transpose(1, 0, 2)[:, :, None]
        quads = np.empty((len(corners), 4, 6), np.float32)
        quads[..., 0:3:2] = (FAR_ENDS[side, :, ::2] - 0.5) * (sizes + OVERLAP)
        quads[..., 1], quads[..., 3] = BOTTOM + THICKNESS * FAR_ENDS[side, :, 1], side
        quads[..., 4:] = corners + sizes / 2
        sides.append(quads)
    # Tops and bottoms first: they hide the sides that lie behind them.
    return np.concatenate([sides[side] for side in np.argsort(NORMALS[:, 1] == 0, kind="stable")])


def cloud_layer(parent: NodePath) -> NodePath:
    layer = parent.attach_new_node(moving_quads(_quads(), "cell"))
    layer.set_shader(shader("clouds"))
    layer.set_shader_input("period", float(PERIOD))
    layer.set_transparency(TransparencyAttrib.M_alpha)
    return layer
