"""The 3D picture: camera, chunks, sky, fog and the outline of the aimed block."""

import math

import numpy as np
from panda3d.core import (
    CullBinManager,
    CullFaceAttrib,
    Mat4,
    NodePath,
    OmniBoundingVolume,
    PTA_LVecBase3f,
    TransparencyAttrib,
)

from game.meshing.vertices import DETAIL_DISTANCE
from game.play.looking import Look
from game.play.surroundings import Medium
from game.space import HEIGHT, Cell, Point
from game.view.chunk_nodes import TEXTURED_WINDOW_HEIGHT, ChunkNodes
from game.view.daylight import Colours, daylight, seen_through
from game.view.shaders import shader
from game.view.window import Window, unit_shape

FIELD_OF_VIEW = 70.0
DEFAULT_HOUR = 10.0
NEAR = 0.08
# Where fog begins as a share of where it is opaque, the haze before it, and how far one can see.
FOGS = {
    Medium.AIR: (0.8, 0.2, math.inf),
    Medium.WATER: (0.0, 0.3, 56.0),
    Medium.LAVA: (0.0, 0.9, 2.0),
    # Far meshes have no caves.
    Medium.CAVE: (0.1, 0.3, DETAIL_DISTANCE),
}
# Just enough to keep the outline out of the block's own faces.
OUTLINE_SCALE = 1.004
# After the opaque bin, so that no sky is painted behind terrain, and before the transparent one.
_SKY_BIN = 25


class Scene:
    """Its nodes are in world axes. Only the camera knows that ursina's are mirrored."""

    def __init__(self, window: Window, hour: float = DEFAULT_HOUR) -> None:
        self._window = window
        self._root = window.app.render.attach_new_node("world")
        self._root.set_attrib(CullFaceAttrib.make(CullFaceAttrib.M_cull_clockwise))
        self.chunks = ChunkNodes(self._root, window.output.gsg)
        self._light = daylight(hour)
        self._medium: Medium | None = None
        # Arrays that the shaders read directly: changing them makes no new render state.
        self._inputs: dict[str, PTA_LVecBase3f] = {}

        bins = CullBinManager.get_global_ptr()
        bins.set_bin_type("opaque", CullBinManager.BT_front_to_back)
        if bins.find_bin("sky") < 0:
            bins.add_bin("sky", CullBinManager.BT_unsorted, _SKY_BIN)
        sky = self._model("quad", "sky")
        sky.set_bin("sky", 0)
        sky.node().set_bounds(OmniBoundingVolume())
        sky.node().set_final(True)
        self._outline = self._model("cube", "outline")
        self._outline.set_scale(OUTLINE_SCALE)
        self._outline.set_transparency(TransparencyAttrib.M_alpha)
        self.outline(None)
        self.look((0, 0, 0), Look(), clear_distance=1)

    def look(
        self,
        eye: Point,
        look: Look,
        clear_distance: float,
        medium: Medium = Medium.AIR,
        field_of_view: float = FIELD_OF_VIEW,
    ) -> None:
        """Places the camera. Fog is opaque from `clear_distance`; `field_of_view` is vertical."""
        self.chunks.centre_on(eye)
        local = self._local(eye)
        self._window.camera.set_mat(Mat4(*look.right, 0, *look.up, 0, *look.forward, 0, *local, 1))
        across = 2 * math.atan(math.tan(math.radians(field_of_view) / 2) * self._window.aspect)
        lens = self._window.app.camLens
        lens.set_fov(math.degrees(across), field_of_view)
        lens.set_near_far(NEAR, 2 * (clear_distance + max(eye[1], HEIGHT)))
        # Panda3D multiplies each chunk's squared distance by this.
        self._window.app.camNode.lod_scale = (TEXTURED_WINDOW_HEIGHT / self._window.size[1]) ** 2

        if medium != self._medium:
            self._medium = medium
            for name, colours in seen_through(medium, self._light)._asdict().items():
                self._set_input(name, colours)
        start, haze, visibility = FOGS[medium]
        end = max(1.0, min(clear_distance, visibility))
        self._set_input("fog", (start * end, end, haze))
        self._set_input("eye", local)

    def outline(self, cell: Cell | None) -> None:
        """Call it after `look`, which may move the origin."""
        if cell is None:
            self._outline.hide()
        else:
            self._outline.show()
            self._outline.set_pos(*self._local((cell[0] + 0.5, cell[1] + 0.5, cell[2] + 0.5)))

    def close(self) -> None:
        self.chunks.clear()
        self._root.remove_node()

    def _local(self, point: Point) -> Point:
        return point[0] - self.chunks.origin[0], point[1], point[2] - self.chunks.origin[1]

    def _model(self, shape: str, shader_name: str) -> NodePath:
        model = unit_shape(shape, self._root)
        model.set_shader(shader(shader_name), 1)
        model.set_two_sided(True, 1)
        model.set_depth_write(False, 1)
        return model

    def _set_input(self, name: str, values: Colours | Point) -> None:
        rows = np.reshape(values, (-1, 3)).tolist()
        if name not in self._inputs:
            self._inputs[name] = PTA_LVecBase3f.empty_array(len(rows))
            self._root.set_shader_input(name, self._inputs[name])
        for index, row in enumerate(rows):
            self._inputs[name][index] = tuple(row)
