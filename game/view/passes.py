"""The order in which the scene is drawn, and the state that each step needs.

Depth is split in two. One buffer from the block in hand to the horizon would be 200 blocks coarse
at the far end, so tiles get the far half, with a near plane of their own.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from panda3d.core import (
    CallbackNode,
    CullBinManager,
    DepthOffsetAttrib,
    NodePath,
    OmniBoundingVolume,
    PythonCallbackObject,
    RenderState,
    TransparencyAttrib,
)

from game.view.shaders import shader
from game.view.window import Window

NEAR_HALF, FAR_HALF = DepthOffsetAttrib.make(0, 0, 0.5), DepthOffsetAttrib.make(0, 0.5, 1)
# Between Panda3D's opaque and see-through bins. No sky is painted behind terrain.
_BINS = {"terrain": 22, "sky": 25}


def add_bins() -> None:
    bins = CullBinManager.get_global_ptr()
    for name, order in _BINS.items():
        if bins.find_bin(name) < 0:
            bins.add_bin(name, CullBinManager.BT_fixed, order)


@cache
def terrain_state(*switches: str, order: int = 0) -> RenderState:
    """See-through quads never hide one another."""
    example = NodePath("example")
    example.set_shader(shader("terrain", *switches))
    example.set_bin("fixed" if "SEE_THROUGH" in switches else "terrain", order)
    if "SEE_THROUGH" in switches:
        example.set_transparency(TransparencyAttrib.M_alpha)
        example.set_two_sided(True)
        example.set_depth_write(False)
    if "TILE" in switches:
        example.set_attrib(FAR_HALF)
    return example.get_state()


def add_pass(
    window: Window, parent: NodePath, state: RenderState, draw: Callable[[], None]
) -> None:
    """Has Panda3D apply the state, and then call `draw`."""

    def called(drawing: Any) -> None:
        drawing.set_lost_state(False)
        try:
            draw()
        except Exception as error:
            window.fail(error)

    node = CallbackNode("pass")
    node.set_draw_callback(PythonCallbackObject(called))
    node.set_bounds(OmniBoundingVolume())
    node.set_final(True)
    node.set_state(state)
    # Panda3D wants a value for every uniform. `QuadBuffers.draw` sets the real ones.
    parent.attach_new_node(node).set_shader_input("place", (0, 0, 0))
