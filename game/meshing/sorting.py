"""The order in which see-through quads must be drawn."""

import numpy as np

from game.blocks.shapes import SUBSTEPS
from game.meshing import vertices as layout
from game.meshing.vertices import Quads, read_field
from game.space import Point


def needs_sorting(see_through: Quads) -> bool:
    """Layers of water alone look the same in any order."""
    return len(see_through) > 0 and not read_field(see_through[:, 0], layout.FLUID).all()


def farthest_first(quads: Quads, eye: Point) -> Quads:
    """By each quad's nearest point, which stays right for merged ones. `eye` is in the chunk."""
    corners = np.stack([read_field(quads[:, ::2], axis) for axis in (layout.X, layout.Y, layout.Z)])
    at = np.multiply(eye, SUBSTEPS)[:, None]
    gaps = np.clip(at, corners.min(axis=2), corners.max(axis=2)) - at
    return quads[np.argsort(-(gaps * gaps).sum(axis=0), kind="stable")]
