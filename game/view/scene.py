"""The 3D picture: camera, chunks, sky, fog and the outline of the aimed block."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from panda3d.core import (
    CullFaceAttrib,
    Mat4,
    NodePath,
    PTA_LVecBase3f,
    TransparencyAttrib,
)

from game.blocks.types import BlockState
from game.meshing.vertices import DETAIL_DISTANCE
from game.play.clock import MORNING
from game.play.collision import Bounds
from game.play.looking import Look
from game.play.surroundings import Medium
from game.space import HEIGHT, Cell, Point
from game.view import clouds
from game.view.block_art import block_art
from game.view.camera import aim_camera, half_view
from game.view.chunk_meshes import ChunkMeshes
from game.view.daylight import POLE, Colours, daylight, enclosed, under_water
from game.view.edit_marks import EditMarks
from game.view.fragments import Fragments
from game.view.frustum import Frustum
from game.view.geometry import see_through_shape
from game.view.passes import FAR_HALF, NEAR_HALF, add_bins
from game.view.shaders import CLOCK_PERIOD, LOW_EYE, shader
from game.view.sky import Sky
from game.view.window import Window

NEAR = 0.08
# Where fog begins as a share of where it is opaque, the haze before it, and how far one can see.
FOGS = {
    Medium.AIR: (0.8, 0.2, math.inf),
    Medium.WATER: (0.0, 0.3, 64.0),
    Medium.LAVA: (0.0, 0.9, 2.0),
}
# Where one can see this far, there is twice the haze, to tell one range from the next.
HAZIEST_DISTANCE = 2048
CAVE_MURK, LAVA_MURK = np.array([0.012, 0.012, 0.02]), np.array([0.85, 0.3, 0.04])
# How much of the way into a cave's gloom, or out of it, the eyes go in a second.
ADAPTING = 0.8
# How quickly the light at the eye follows that of the block it is in, per second.
EYE_FOLLOWING = 5.0
# The sun is moved when it has gone about half a pixel.
SUN_STEPS_PER_HOUR = 300
# Just enough to keep the outline out of the block's own faces.
OUTLINE_MARGIN = 0.004
MOST_OUTLINES = 5
# From this far a block is under five pixels wide, in a window of the height below.
TEXTURED_DISTANCE, TEXTURED_WINDOW_HEIGHT = 104, 720


class Viewpoint(NamedTuple):
    eye: Point
    look: Look
    # Fog is opaque from here.
    clear_distance: float
    medium: Medium = Medium.AIR
    hour: float = MORNING
    # Vertical, in degrees.
    field_of_view: float = 70.0
    # Nothing nearer is drawn.
    nearest: float = NEAR


class Scene:
    """Its nodes are in world axes. Only the camera knows that ursina's are mirrored."""

    def __init__(self, window: Window) -> None:
        # From 0 to 1: how much can be seen where there is no light.
        self.brightness = 0.5
        # Plants and shaded corners fade out toward this distance, and textures reach in proportion.
        self.detail_distance = DETAIL_DISTANCE
        self.has_clouds = self.has_haze = True
        self.root: NodePath = window.app.render.attach_new_node("world")
        self.root.set_attrib(CullFaceAttrib.make(CullFaceAttrib.M_cull_clockwise))
        self.root.set_shader_input("blocks", block_art().array)
        self.camera = Mat4()
        # The tangents of half the view, across and up.
        self.half_view = (1.0, 1.0)
        self._window = window
        self._fragments = Fragments(self.root)
        self._clock = self._gloom = 0.0
        self._daylit, self._lamplit = 1.0, 0.0
        self._lit_for: object = None
        # Arrays that the shaders read directly: changing them makes no new render state.
        self._inputs: dict[str, PTA_LVecBase3f] = {}
        self._set_input("pole", POLE)

        add_bins()
        self.root.set_attrib(NEAR_HALF)
        self.chunks = ChunkMeshes(self.root, window)
        self._sky = Sky(self.root)
        self._clouds = clouds.cloud_layer(self.root)
        self._clouds.set_bin("sky", 9)
        self._outlines = [
            see_through_shape("cube", self.root, shader("outline")) for _ in range(MOST_OUTLINES)
        ]
        for outline in self._outlines:
            outline.set_transparency(TransparencyAttrib.M_alpha)
        self.outline([])
        self.marks = EditMarks(self.root)
        self.show(Viewpoint((0, 0, 0), Look(), clear_distance=1), 0)

    def show(self, view: Viewpoint, seconds: float) -> None:
        """Places the camera and the sun, and lets water, plants and clouds move for `seconds`."""
        self._clock += seconds
        self._fragments.sweep(self._clock)
        block_art().animate(self._window, self._clock)
        self._set_vector("two_by_two", block_art().two_by_two, 0, 0)
        daylit, lamplit = self.chunks.light_at(view.eye)
        in_cave = view.medium is Medium.CAVE and daylit == 0
        self._gloom = min(max(self._gloom + (2 * in_cave - 1) * ADAPTING * seconds, 0), 1)
        self._light_up(view, daylit)

        start, haze, visibility = FOGS.get(view.medium, FOGS[Medium.AIR])
        end = max(1.0, min(view.clear_distance, visibility))
        # Far meshes have no caves.
        end += self._gloom * min(0, self.detail_distance - end)
        self._place_camera(view, end)
        self.chunks.sort_see_through(most_chunks=1 + int(min(seconds, 60) * 10))
        haze *= self.has_haze * (1 + min(end / HAZIEST_DISTANCE, 1))
        self._set_vector("fog", start * (1 - 0.6 * self._gloom) * end, end, haze)
        least_light = 0.025 + 0.36 * self.brightness**2
        self._set_vector("view", self._clock % CLOCK_PERIOD, self.detail_distance, least_light)
        kept = math.exp(-EYE_FOLLOWING * seconds)
        self._daylit, self._lamplit = (
            now + (before - now) * kept
            for before, now in ((self._daylit, daylit), (self._lamplit, lamplit))
        )
        self._set_vector("at_eye", self._daylit, self._lamplit, 0)
        open_sky = view.medium in (Medium.AIR, Medium.CAVE) and self._gloom < 1 and self.has_clouds
        (self._clouds.show if open_sky else self._clouds.hide)()
        self._clouds.set_attrib(FAR_HALF if view.eye[1] < LOW_EYE else NEAR_HALF)
        x, z = view.eye[0] - clouds.WIND * self._clock, view.eye[2]
        self._set_vector("drift", x % clouds.PERIOD, z % clouds.PERIOD, 1 - self._gloom)

    def outline(self, boxes: Sequence[Bounds]) -> None:
        """Call it after `show`, which may move the origin."""
        for node in self._outlines[len(boxes) :]:
            node.hide()
        for node, box in zip(self._outlines, boxes, strict=False):
            x, y, z = ((box[axis] + box[axis + 3]) / 2 for axis in range(3))
            node.show()
            node.set_pos(*self._local((x, y, z)))
            node.set_scale(*(box[axis + 3] - box[axis] + OUTLINE_MARGIN for axis in range(3)))

    def shatter(self, state: BlockState, cell: Cell, drop: float) -> None:
        """Call it once the block's mesh is gone, and light has come into its place."""
        light = self.chunks.light_at(cell)
        self._fragments.burst(state, self._local(cell), drop, light, self._clock)

    def close(self) -> None:
        self.chunks.close()
        self.root.remove_node()

    def _place_camera(self, view: Viewpoint, reach: float) -> None:
        window = self._window
        self.half_view = half_view(window, view.field_of_view)
        sharpness = self.detail_distance / DETAIL_DISTANCE * window.size[1] / TEXTURED_WINDOW_HEIGHT
        distances = (reach, self.detail_distance, TEXTURED_DISTANCE * sharpness)
        self.chunks.look_through(Frustum(view.eye, view.look, self.half_view, *distances))
        local = self._local(view.eye)
        far = clouds.PERIOD / 2 + view.clear_distance + max(local[1], HEIGHT)
        self.camera = aim_camera(window, local, view.look, view.field_of_view, (view.nearest, far))
        self._set_vector("eye", *local)

    def _light_up(self, view: Viewpoint, daylit: float) -> None:
        submerged = view.medium is Medium.WATER
        wanted = (int(view.hour * SUN_STEPS_PER_HOUR), view.medium, self._gloom, submerged * daylit)
        if wanted == self._lit_for:
            return
        self._lit_for, light = wanted, daylight(view.hour)
        if submerged:
            light = under_water(light, daylit)
        elif view.medium is Medium.LAVA:
            light = enclosed(light, LAVA_MURK)
        elif self._gloom:
            light = enclosed(light, CAVE_MURK, self._gloom)
        self._sky.show_stars(bool(light.starlight.any()))
        for name, colours in light._asdict().items():
            self._set_input(name, colours)

    def _local(self, point: Point) -> Point:
        return point[0] - self.chunks.origin[0], point[1], point[2] - self.chunks.origin[2]

    def _input(self, name: str, rows: int) -> PTA_LVecBase3f:
        if name not in self._inputs:
            self._inputs[name] = PTA_LVecBase3f.empty_array(rows)
            self.root.set_shader_input(name, self._inputs[name])
        return self._inputs[name]

    def _set_input(self, name: str, values: Colours) -> None:
        self._input(name, values.size // 3).set_data(values.astype(np.float32).tobytes())

    def _set_vector(self, name: str, x: float, y: float, z: float) -> None:
        self._input(name, 1)[0] = (x, y, z)
