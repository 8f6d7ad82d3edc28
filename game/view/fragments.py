"""The pieces that fly from a broken block. Their shader moves them."""

from collections import deque
from functools import cache

import numpy as np
from panda3d.core import GeomNode, NodePath, Vec3

from game.blocks.faces import CORNERS, DOWN
from game.blocks.textures import texture_names, tint_colour
from game.blocks.types import BlockState
from game.space import Point
from game.view.geometry import moving_quads
from game.view.shaders import CLOCK_PERIOD, shader

PIECES = 40
LIFE_SECONDS = 0.9


@cache
def _pieces() -> GeomNode:
    quads = np.empty((PIECES, 4, 6))
    quads[..., :4], quads[..., 4:] = np.random.RandomState(1).random_sample((PIECES, 1, 4)), CORNERS
    return moving_quads(quads, "corner")


class Fragments:
    def __init__(self, parent: NodePath) -> None:
        self._root = parent.attach_new_node("fragments")
        self._root.set_shader(shader("fragments", f"LIFE_SECONDS {LIFE_SECONDS}"))
        self._root.set_two_sided(True)
        self._bursts: deque[tuple[float, NodePath]] = deque()

    def burst(
        self, state: BlockState, corner: Point, drop: float, light: tuple[float, float], now: float
    ) -> None:
        """They land `drop` blocks below the block's lowest `corner`."""
        node = self._root.attach_new_node("burst")
        node.attach_new_node(_pieces())
        node.set_pos(*corner)
        # The bottom, so that a grass block crumbles into earth.
        layer = texture_names().index(state.texture(DOWN))
        node.set_shader_input("burst", Vec3(now % CLOCK_PERIOD, layer, -drop))
        node.set_shader_input("tint", Vec3(*tint_colour(state.tint(DOWN))))
        node.set_shader_input("at_burst", Vec3(*light, 0))
        self._bursts.append((now + LIFE_SECONDS, node))

    def sweep(self, now: float) -> None:
        while self._bursts and self._bursts[0][0] < now:
            self._bursts.popleft()[1].remove_node()
