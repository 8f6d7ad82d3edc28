"""Puts what has been built into a coarse view of the land."""

import numpy as np
from numpy.typing import NDArray

from game.space import CHUNK, HEIGHT, Blocks, Spot, chunk_of
from game.terrain.generator import SURFACE
from game.world.open_world import OpenWorld

# A build as wide as a chunk covers at least a quarter of one, however it lies.
_TALL_QUARTER = CHUNK * CHUNK * 3 // 4


def highest(marked: NDArray[np.bool_], none: int = 0) -> NDArray[np.intp]:
    """The y of the top one of marked[x, z, y]."""
    return np.where(marked.any(axis=-1), HEIGHT - 1 - marked[..., ::-1].argmax(axis=-1), none)


def _surface_of(blocks: Blocks, properties: NDArray[np.void]) -> NDArray[np.void]:
    """SURFACE records for blocks[x, z, y], with no biomes."""
    solid, fluid = properties["solid"][blocks], properties["fluid"][blocks] > 0
    ground, cover = highest(solid), highest(solid | fluid)
    surface = np.zeros(ground.shape, SURFACE)
    surface["height"], surface["water"] = ground, cover - ground
    for name, y in (("block", ground), ("cover", cover), ("rock", np.maximum(ground - 4, 0))):
        surface[name] = np.take_along_axis(blocks, y[..., None], axis=-1)[..., 0]
    # A roof has air under it.
    surface["rock"] = np.where(
        properties["solid"][surface["rock"]], surface["rock"], surface["block"]
    )
    return surface


def add_builds(
    world: OpenWorld, origin: Spot, step: int, surface: NDArray[np.void], crowns: NDArray[np.void]
) -> None:
    """Writes the real columns of edited chunks into a `Generator.surface`, and its crowns."""
    (west, north), properties, reach = origin, world.registry.properties, step * len(surface) - 1
    for key in world.edited_between(chunk_of(west, north), chunk_of(west + reach, north + reach)):
        i, j = (key[0] * CHUNK - west) // step, (key[1] * CHUNK - north) // step
        if step <= CHUNK:
            real = _surface_of(world.chunks.get(key)[::step, ::step], properties)
        else:
            columns = _surface_of(world.chunks.get(key), properties).ravel()
            real = columns[columns["height"].argsort()[[[_TALL_QUARTER]]]]
            if real["height"] <= surface["height"][i, j] + surface["water"][i, j]:
                continue
        here = np.s_[i : i + len(real), j : j + len(real)]
        surface[here], crowns["height"][here] = real, 0
