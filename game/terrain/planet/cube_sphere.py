"""A unit sphere made of the six subdivided faces of a cube."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.blocks.faces import NORMALS, RIGHTS, UPS


class CubeSphere(NamedTuple):
    # [point, axis]
    points: NDArray[np.float64]
    # [face, up, right]: which point lies there. Faces share the points on their edges.
    grid: NDArray[np.uint32]


@lru_cache(maxsize=3)
def cube_sphere(resolution: int) -> CubeSphere:
    """Each face has `resolution` × `resolution` points."""
    # At equal angles, or the points would crowd toward the cube's corners.
    steps = np.tan(np.pi / 4 * (2 * np.arange(resolution) - resolution + 1) / (resolution - 1))
    steps[0], steps[-1] = -1, 1
    right, up = np.meshgrid(steps, steps)
    face = (
        np.stack([np.ones_like(up), right, up], axis=-1) / np.sqrt(1 + right**2 + up**2)[..., None]
    )
    faces = (face.reshape(-1, 3) @ np.stack([NORMALS, RIGHTS, UPS], axis=1).astype(float)).reshape(
        6, *face.shape
    )

    on_edge = np.broadcast_to(np.maximum(abs(right), abs(up)) == 1, faces.shape[:3])
    edges, inner = faces[on_edge], faces[:, 1:-1, 1:-1].reshape(-1, 3)
    _, firsts, same = np.unique(
        edges.round(9) + 0.0, return_index=True, return_inverse=True, axis=0
    )
    grid = np.empty(on_edge.shape, np.uint32)
    grid[on_edge] = len(inner) + same.ravel()
    grid[:, 1:-1, 1:-1] = np.arange(len(inner)).reshape(6, resolution - 2, resolution - 2)
    return CubeSphere(np.concatenate([inner, edges[firsts]]), grid)


def triangles_of(grid: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """[triangle, corner], anticlockwise as seen from outside."""
    low, right, high, up = grid[:, :-1, :-1], grid[:, :-1, 1:], grid[:, 1:, 1:], grid[:, 1:, :-1]
    return np.stack([low, right, high, low, high, up], axis=-1).reshape(-1, 3)
