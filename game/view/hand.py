"""The block that the player holds, in the corner of the view."""

import math

import numpy as np
from panda3d.core import GeomNode, Mat4, NodePath

from game.blocks.registry import Registry
from game.exchange.build_meshes import LIFT, LooseMesher
from game.exchange.icons import as_shown
from game.view.loose_geometry import add_mesh

SWING_SECONDS, RAISE_SECONDS = 0.22, 0.16
_SMALL_SHAPES = ("torch", "lantern")


class Hand:
    def __init__(self, parent: NodePath, registry: Registry) -> None:
        self.node = parent.attach_new_node(GeomNode("hand"))
        self._registry = registry
        self._mesher = LooseMesher(registry)
        self._block: int | None = None
        self._since_swing, self._since_change = SWING_SECONDS, RAISE_SECONDS

    def swing(self) -> None:
        self._since_swing = 0.0

    def hold(self, block: int, seconds: float) -> None:
        self._since_swing += seconds
        self._since_change += seconds
        if block != self._block:
            self._block, self._since_change = block, seconds
            shown = map(self._registry.id_of_state, as_shown(self._registry.states[block]))
            (patch,) = self._mesher.patches(np.fromiter(shown, np.uint16).reshape(1, -1, 1))
            self.node.node().remove_all_geoms()
            add_mesh(self.node.node(), patch.mesh, "HELD")

    def place(self, camera: Mat4, half_view: tuple[float, float], stride: float) -> None:
        """`half_view` is the tangents of half the view. `stride` counts the steps walked."""
        swing = math.sin(math.pi * min(self._since_swing / SWING_SECONDS, 1))
        lowered = 1 - min(self._since_change / RAISE_SECONDS, 1)
        across, up = half_view
        x = across - up * (0.55 + 0.2 * swing + 0.03 * math.sin(math.pi * stride))
        y = -up * (0.72 + 0.5 * lowered - 0.1 * swing + 0.03 * abs(math.cos(math.pi * stride)))
        is_small = self._registry.states[self._block or 0].shape in _SMALL_SHAPES
        self.node.set_mat(
            Mat4.translate_mat(-0.5, -LIFT - (0.3 if is_small else 0.5), -0.5)
            * Mat4.rotate_mat(20 + 25 * swing, (0, 1, 0))
            * Mat4.rotate_mat(12 - 40 * swing, (1, 0, 0))
            # The camera's axes are mirrored.
            * Mat4.scale_mat(*(np.array([1, 1, -1]) * up * (0.8 if is_small else 0.38)))
            * Mat4.translate_mat(x, y, 1 + 0.15 * swing)
            * camera
        )
