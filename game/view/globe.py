"""Draws a planet in space."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray
from panda3d.core import (
    CullFaceAttrib,
    Geom,
    GeomNode,
    GeomVertexArrayFormat,
    GeomVertexFormat,
    NodePath,
    SamplerState,
    Texture,
)
from PIL import ImageColor

from game.play.looking import Look
from game.terrain.planet.cube_sphere import triangles_of
from game.terrain.planet.globe import Globe
from game.terrain.planet.schema import Landing
from game.view.camera import Orbit, aim_camera, half_view
from game.view.geometry import backdrop_quad, indexed_geom
from game.view.shaders import shader
from game.view.window import Window

FIELD_OF_VIEW = 30.0
# In radii: where all of it fits the view.
WHOLE_DISTANCE = 4.9
# From there, this many radii fit.
_ROOM = 1.2
# The mesh gives only the outline. Colour and shading are textures, with every point in them.
MESH_POINTS = 86
# Toward the sun, along the camera's right, up and forward, so that the side in view has day.
_SUN = np.array([-0.62, 0.36, -0.7])


def look_at(landing: Landing) -> Look:
    """The direction of view that has this spot in the middle."""
    return Look(180 - landing.longitude, landing.latitude)


def bulk_of(globe: Globe) -> float:
    """How many times as far away the camera has to be for its mountains."""
    return max(1.0, (1 + float(globe.elevations.max())) / _ROOM)


@cache
def _format() -> GeomVertexFormat:
    columns = GeomVertexArrayFormat()
    for name in ("vertex", "at"):
        columns.add_column(name, 3, Geom.NT_float32, Geom.C_other)
    return GeomVertexFormat.register_format(columns)


def _mesh(globe: Globe) -> Geom:
    grid = globe.sphere.grid
    size = grid.shape[1]
    # The same from either end, so that two faces keep the same points of their edge.
    half = np.linspace(0, size - 1, min(size, MESH_POINTS)).round().astype(int)
    kept = np.union1d(half[: len(half) // 2], size - 1 - half[: len(half) // 2])
    face, up, right = np.meshgrid(range(6), kept, kept, indexing="ij")
    at = np.stack([(right + 0.5) / size, (up + 0.5) / size, face], axis=-1)
    vertices = np.concatenate([globe.positions[grid[face, up, right]], at], axis=-1)
    numbers = np.arange(face.size, dtype=np.uint32).reshape(face.shape)
    return indexed_geom(vertices.astype(np.float32), _format(), triangles_of(numbers))


def _texture(pixels: NDArray[np.uint8], grid: NDArray[np.uint32]) -> Texture:
    """`pixels` has a row of four for each point. A shader finds the first three reversed."""
    texture = Texture()
    size = grid.shape[1]
    texture.setup_2d_texture_array(size, size, 6, Texture.T_unsigned_byte, Texture.F_rgba8)
    texture.set_ram_image(pixels.view(np.uint32).ravel()[grid].tobytes())
    texture.minfilter = texture.magfilter = SamplerState.FT_linear
    texture.wrap_u = texture.wrap_v = Texture.WM_clamp
    return texture


class GlobeScene:
    def __init__(self, window: Window) -> None:
        self.root: NodePath = window.app.render.attach_new_node("space")
        self.globe: Globe | None = None
        self._window = window
        self._surface = self.root.attach_new_node(GeomNode("globe"))
        self._surface.set_shader(shader("globe"))
        self._surface.set_attrib(CullFaceAttrib.make(CullFaceAttrib.M_cull_clockwise))
        self._surface.node().set_final(True)
        backdrop_quad(self.root, shader("space")).set_bin("transparent", 0)
        self.root.set_shader_inputs(air=(0, 0, 0, 0), radius=1.0)
        self.mark(None)
        self.look_from(Orbit((0, 0, 0), Look(), WHOLE_DISTANCE))

    def show(self, globe: Globe) -> None:
        self.globe, planet, grid = globe, globe.planet, globe.sphere.grid
        self._surface.node().remove_all_geoms()
        self._surface.node().add_geom(_mesh(globe))
        # How far each normal leans from the upright, so that 8 bits leave the sea smooth.
        leanings = np.zeros_like(globe.colours)
        leanings[:, :3] = ((globe.normals - globe.sphere.points) * 127 + 128.5).clip(0, 255)
        self.root.set_shader_inputs(
            colours=_texture(globe.colours, grid),
            leanings=_texture(leanings, grid),
            air=(
                *(part / 255 for part in ImageColor.getrgb(planet.colours.air)),
                planet.weather.air,
            ),
            radius=planet.radius,
        )

    def mark(self, landing: Landing | None) -> None:
        self.root.set_shader_input(
            "mark", tuple(landing.axes[1].tolist()) if landing else (0, 0, 0)
        )

    def look_from(self, orbit: Orbit) -> None:
        look, depths = orbit.look, (orbit.distance / 50, orbit.distance * 2)
        aim_camera(self._window, orbit.eye, look, FIELD_OF_VIEW, depths)
        sun = _SUN / np.linalg.norm(_SUN) @ (look.right, look.up, look.forward)
        self.root.set_shader_inputs(eye=orbit.eye, sun=tuple(sun.tolist()))

    def spot_under(self, orbit: Orbit, across: float, up: float) -> Landing | None:
        """What is seen at that place in the view, where -1 and 1 are its edges."""
        if self.globe is None:
            return None
        look, half = orbit.look, half_view(self._window, FIELD_OF_VIEW)
        ray = np.array([across * half[0], up * half[1], 1]) @ (look.right, look.up, look.forward)
        away = self.globe.positions - orbit.eye
        along = away @ (ray / np.linalg.norm(ray))
        beside = np.einsum("ij,ij->i", away, away) - along * along
        spacing = self.globe.planet.radius * math.pi / 2 / self.globe.sphere.grid.shape[1]
        if not (near := np.flatnonzero(beside < spacing**2)).size:
            return None
        front = near[along[near] < along[near].min() + 3 * spacing]
        x, y, z = self.globe.sphere.points[front[beside[front].argmin()]]
        latitude, longitude = np.degrees([math.asin(y), math.atan2(x, z)]).round(2).tolist()
        return Landing(latitude=latitude, longitude=longitude)

    def close(self) -> None:
        self.root.remove_node()
