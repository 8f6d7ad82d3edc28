"""A drifting layer of blocky clouds, above the highest land."""

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath, TransparencyAttrib

from game.blocks.faces import FAR_ENDS, NORMALS
from game.view.geometry import moving_quads
from game.view.shaders import shader

CELLS, CELL_SIZE = 88, 22
PERIOD = CELLS * CELL_SIZE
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


def _quads() -> NDArray[np.float32]:
    cloudy, sides = cloud_cells(), []
    for side, (dx, dy, dz) in enumerate(NORMALS.tolist()):
        cells = np.argwhere(cloudy if dy else cloudy & ~np.roll(cloudy, (-dx, -dz), (0, 1)))
        quads = np.empty((len(cells), 4, 6), np.float32)
        quads[..., :3] = (FAR_ENDS[side] - (0.5, 0, 0.5)) * (CELL_SIZE, THICKNESS, CELL_SIZE)
        quads[..., 1] += BOTTOM
        quads[..., 3], quads[..., 4:] = side, CELL_SIZE * cells[:, None]
        sides.append(quads)
    # Tops and bottoms first: they hide the sides that lie behind them.
    return np.concatenate([sides[side] for side in np.argsort(NORMALS[:, 1] == 0, kind="stable")])


def cloud_layer(parent: NodePath) -> NodePath:
    layer = parent.attach_new_node(moving_quads(_quads(), "cell"))
    layer.set_shader(shader("clouds"))
    layer.set_shader_input("period", float(PERIOD))
    layer.set_transparency(TransparencyAttrib.M_alpha)
    return layer
