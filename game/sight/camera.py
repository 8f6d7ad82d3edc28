"""What the camera can see."""

from typing import TypeAlias

import numpy as np

from game.compiled import Record, kernel
from game.space import Point

CAMERA = np.dtype(
    [
        ("eye", np.float64, 3),
        # The normals of the view's four sides, which point inward. The first is the bottom's.
        ("sides", np.float64, (4, 3)),
        # The level direction (x, z), and the least cosine between it and any other that is in view.
        ("heading", np.float64, 2),
        ("least_cosine", np.float64),
        # Fog hides all that is farther, as seen from above.
        ("reach", np.float64),
        # Beyond the first no plant is left, and beyond the second a face has one colour.
        ("detail_distance", np.float64),
        ("textured_distance", np.float64),
        # The meshes need not form a quadtree, and none counts as hidden.
        ("is_outside", np.bool_),
    ],
    align=True,
)
# Plants sway this far out of their block.
SWAY = 0.125
# Its lowest and its highest corner, measured from the eye.
Box: TypeAlias = tuple[Point, Point]


@kernel
def sees(camera: Record, box: Box) -> bool:
    """Whether some of it may be in view."""
    (low, high), is_seen = box, True
    for side in range(4):
        deepest = 0.0
        for axis in range(3):
            inward = camera.sides[side, axis]
            deepest += max(inward * (low[axis] - SWAY), inward * (high[axis] + SWAY))
        is_seen &= deepest >= 0
    return is_seen


@kernel
def gaps_to(box: Box) -> Point:
    """Along each axis."""
    low, high = box
    return max(low[0], -high[0], 0.0), max(low[1], -high[1], 0.0), max(low[2], -high[2], 0.0)
