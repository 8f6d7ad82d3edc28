"""A planet as a coloured, closed surface."""

from collections.abc import Callable, Sequence
from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.blocks.registry import Registry
from game.compiled import Packed, Record, kernel
from game.noise.curves import mix, smoothstep
from game.parallel import Report, in_parallel, unreported
from game.terrain.packing import pack
from game.terrain.planet.climate import temperature
from game.terrain.planet.cube_sphere import CubeSphere, cube_sphere, triangles_of
from game.terrain.planet.elevation import elevation_and_depth
from game.terrain.planet.schema import Planet, PlanetRecipe

RESOLUTION = 256
POINTS_PER_TASK = 8192
# The values of A at which the cold band and the mild one end.
_COLD, _MILD = 1.0, 2.0


class Globe(NamedTuple):
    planet: Planet
    sphere: CubeSphere
    # One row for each of the sphere's points. A colour is sRGB, and then 255 for open sea.
    elevations: NDArray[np.float64]
    colours: NDArray[np.uint8]
    positions: NDArray[np.float64]
    normals: NDArray[np.float64]


@kernel
def _paint(
    planet: Record, elevation: float, depth: float, warmth: float, colour: NDArray[np.uint8]
) -> None:
    heights, paints = planet.heights, planet.colours
    deep = sqrt(min(depth / heights.deep_sea, 1.0))
    ashore = smoothstep(0.0, 0.4 * heights.green, elevation)
    green = smoothstep(0.6 * heights.green, 1.6 * heights.green, elevation)
    bleak = max(0.3 * elevation / heights.rock, 0.45 * smoothstep(_MILD, _COLD, warmth))
    rocky = max(min(bleak, 1.0), smoothstep(0.75 * heights.rock, 1.15 * heights.rock, elevation))
    snowy = smoothstep(0.92 * heights.snow, 1.08 * heights.snow, elevation)
    frozen = smoothstep(_COLD + 0.02, _COLD - 0.02, warmth + 0.12 * deep)
    for part in range(3):
        sea = mix(paints.shallows[part], paints.deep_sea[part], deep)
        land = mix(paints.shore[part], mix(paints.green[part], paints.rock[part], rocky), green)
        ice = mix(paints.ice[part], paints.snow[part], ashore)
        thawed = mix(sea, mix(land, paints.snow[part], snowy), ashore)
        colour[part] = int(mix(thawed, ice, frozen))
    colour[3] = int(255 * (1.0 - ashore) * (1.0 - frozen))


@kernel
def _measure(packed: Packed, points: NDArray[np.float64], relief: NDArray[np.float64]) -> None:
    for index in range(len(points)):
        point = (points[index, 0], points[index, 1], points[index, 2])
        found = elevation_and_depth(packed[0].tables, packed[0].planet, point)
        relief[index, 0], relief[index, 1] = found


@kernel
def _colour(
    packed: Packed,
    points: NDArray[np.float64],
    relief: NDArray[np.float64],
    colours: NDArray[np.uint8],
) -> None:
    tables, planet = packed[0].tables, packed[0].planet
    for index in range(len(points)):
        warmth = temperature(tables, planet, (points[index, 0], points[index, 1], points[index, 2]))
        _paint(planet, relief[index, 0], relief[index, 1], warmth, colours[index])


@kernel
def _add_normals(
    positions: NDArray[np.float64], triangles: NDArray[np.uint32], normals: NDArray[np.float64]
) -> None:
    """Adds each triangle's normal to its three points, on whichever face they lie."""
    for index in range(len(triangles)):
        a, b, c = triangles[index, 0], triangles[index, 1], triangles[index, 2]
        for axis, (u, v) in enumerate(((1, 2), (2, 0), (0, 1))):
            part = (positions[b, u] - positions[a, u]) * (positions[c, v] - positions[a, v])
            part -= (positions[b, v] - positions[a, v]) * (positions[c, u] - positions[a, u])
            for point in (a, b, c):
                normals[point, axis] += part


def _in_stretches(
    work: Callable[..., None], packed: Packed, arrays: Sequence[NDArray[Any]], report: Report
) -> None:
    def stretch(start: int) -> None:
        work(packed, *(array[start : start + POINTS_PER_TASK] for array in arrays))

    in_parallel(stretch, range(0, len(arrays[0]), POINTS_PER_TASK), report)


def relief_at(
    packed: Packed, points: NDArray[np.float64], report: Report = unreported
) -> NDArray[np.float64]:
    """[point, elevation/depth]"""
    relief = np.empty((len(points), 2))
    _in_stretches(_measure, packed, (points, relief), report)
    return relief


def build_globe(
    recipe: PlanetRecipe, seed: int, resolution: int = RESOLUTION, report: Report = unreported
) -> Globe:
    sphere, packed = cube_sphere(resolution), pack(recipe, seed, Registry())
    points, colours = sphere.points, np.empty((len(sphere.points), 4), np.uint8)
    relief = relief_at(packed, points, report)
    _in_stretches(_colour, packed, (points, relief, colours), report)
    elevations = relief[:, 0]
    positions = points * (recipe.planet.radius * (1 + elevations))[:, None]
    normals = np.zeros_like(points)
    _add_normals(positions, triangles_of(sphere.grid), normals)
    normals /= np.sqrt(np.einsum("ij,ij->i", normals, normals))[:, None]
    return Globe(recipe.planet, sphere, elevations, colours, positions, normals)
