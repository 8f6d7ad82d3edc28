"""What shows of editing at scale: a box, and the ghost of a build that is to be pasted."""

from collections.abc import Sequence

from panda3d.core import GeomNode, NodePath, TransparencyAttrib

from game.meshing.vertices import Patch
from game.space import Point
from game.view.geometry import see_through_shape
from game.view.loose_geometry import add_mesh
from game.view.shaders import shader
from game.world.boxes import Box

SELECTING, PASTING = (1.0, 0.82, 0.2), (0.45, 0.9, 1.0)
# It stands off the blocks by this much, so that it does not flicker in their faces.
MARGIN = 0.03
PATCHES_PER_FRAME = 24


class EditMarks:
    def __init__(self, parent: NodePath) -> None:
        self._root = parent.attach_new_node("marks")
        self._box = self._root.attach_new_node("box")
        # Its edges also show faintly through whatever hides them.
        for order, switches in enumerate((("BOX", "HIDDEN"), ("BOX",)), 1):
            cube = see_through_shape("cube", self._box, shader("outline", *switches))
            cube.set_transparency(TransparencyAttrib.M_alpha)
            cube.set_depth_test("HIDDEN" not in switches, 1)
            cube.set_bin("fixed", order)
        self._ghost = self._root.attach_new_node("ghost")
        self._patches: Sequence[Patch] = ()
        self._root.hide()

    def show(
        self, box: Box | None, origin: Point, ghost: Sequence[Patch] | None = None, lift: int = 0
    ) -> None:
        """With no `ghost`, the box is the selection."""
        (self._root.hide if box is None else self._root.show)()
        (self._ghost.hide if ghost is None else self._ghost.show)()
        if box is None:
            return
        self._root.set_pos(*(at - zero for at, zero in zip(box.start, origin, strict=True)))
        self._box.set_pos(*(side / 2 for side in box.shape))
        self._box.set_scale(*(side + 2 * MARGIN for side in box.shape))
        self._box.set_shader_input("ink", SELECTING if ghost is None else PASTING)
        if ghost is not None:
            self._ghost.set_y(-lift)
            self._build(ghost)

    def _build(self, patches: Sequence[Patch]) -> None:
        if patches is not self._patches:
            self._patches = patches
            self._ghost.node().remove_all_children()
        for (x, z), _, mesh in patches[self._ghost.get_num_children() :][:PATCHES_PER_FRAME]:
            add_mesh(node := GeomNode("patch"), mesh, "GHOST")
            self._ghost.attach_new_node(node).set_pos(x, 0, z)
