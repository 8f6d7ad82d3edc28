"""The sky's gradient, stars, sun and moon. Each is drawn only where and when it shows."""

import numpy as np
from panda3d.core import ColorBlendAttrib, NodePath

from game.blocks.faces import CORNERS
from game.view.geometry import backdrop_quad, moving_quads
from game.view.passes import FAR_HALF
from game.view.shaders import shader

# The gradient is worked out at the corners of this many cells across and up the screen. In the
# usual sizes of window they end where a renderer's 4×4 blocks of pixels do.
CELLS = (16, 30)
_OVER = ColorBlendAttrib.make(
    ColorBlendAttrib.M_add, ColorBlendAttrib.O_one, ColorBlendAttrib.O_one_minus_incoming_alpha
)


class Sky:
    def __init__(self, parent: NodePath) -> None:
        root = parent.attach_new_node("sky")
        root.set_attrib(FAR_HALF)
        root.set_two_sided(True)
        root.set_depth_write(False)
        quads = np.zeros((CELLS[0] * CELLS[1], 4, 6))
        quads[..., :2] = (np.argwhere(np.ones(CELLS))[:, None] + CORNERS) / CELLS - 0.5
        gradient = root.attach_new_node(moving_quads(quads, "unused"))
        gradient.set_shader(shader("sky"))
        gradient.set_bin("sky", 0)
        self._stars = backdrop_quad(root, shader("stars"))
        discs = [backdrop_quad(root, shader("disc", *name)) for name in ((), ("MOON",))]
        for order, layer in enumerate([self._stars, *discs], 1):
            layer.set_attrib(_OVER)
            layer.set_bin("sky", order)

    def show_stars(self, wanted: bool) -> None:
        (self._stars.show if wanted else self._stars.hide)()
