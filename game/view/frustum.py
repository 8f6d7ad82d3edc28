"""What the camera can see."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.play.looking import Look
from game.space import Point


class Frustum(NamedTuple):
    eye: Point
    look: Look
    # The tangents of half the view, across and up.
    half_view: tuple[float, float]

    def sees(self, low: NDArray[np.float64], high: NDArray[np.float64]) -> NDArray[np.bool_]:
        """Which boxes may be in view. Their corners are [box, axis], measured from the eye."""
        forward, edges = np.array(self.look.forward), np.array([self.look.right, self.look.up])
        leaning = np.outer(self.half_view, forward)
        inward = np.concatenate([leaning + edges, leaning - edges]).T
        deepest = high @ np.maximum(inward, 0) + low @ np.minimum(inward, 0)
        seen: NDArray[np.bool_] = (deepest >= 0).all(axis=1)
        return seen
