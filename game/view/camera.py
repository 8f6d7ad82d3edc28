"""Points the camera."""

import math
from typing import NamedTuple

import numpy as np
from panda3d.core import Mat4

from game.play.looking import Look
from game.space import Point
from game.view.window import Window


class Orbit(NamedTuple):
    """A camera that looks at `target`."""

    target: Point
    look: Look
    distance: float

    @property
    def eye(self) -> Point:
        x, y, z = np.subtract(self.target, np.multiply(self.look.forward, self.distance)).tolist()
        return x, y, z


def half_view(window: Window, field_of_view: float) -> tuple[float, float]:
    """The tangents of half the view, across and up. `field_of_view` is vertical, in degrees."""
    up = math.tan(math.radians(field_of_view) / 2)
    return up * window.view_aspect, up


def aim_camera(
    window: Window, eye: Point, look: Look, field_of_view: float, depths: tuple[float, float]
) -> Mat4:
    """`depths` are the nearest and the farthest that is drawn."""
    camera = Mat4(*look.right, 0, *look.up, 0, *look.forward, 0, *eye, 1)
    window.camera.set_mat(camera)
    across, _ = half_view(window, field_of_view)
    window.app.camLens.set_fov(2 * math.degrees(math.atan(across)), field_of_view)
    window.app.camLens.set_near_far(*depths)
    return camera
