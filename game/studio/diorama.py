"""A square of a world, cut out to be looked at from all sides."""

import threading
from itertools import product
from typing import NamedTuple

import numpy as np

from game.blocks.registry import AIR, Registry
from game.exchange.maps import MapView, sampled
from game.meshing.mesher import Mesher
from game.meshing.vertices import Patch
from game.parallel import Report, in_parallel
from game.space import (
    CHUNK,
    CHUNK_SHAPE,
    HEIGHT,
    ChunkKey,
    Spot,
    chunk_of,
    chunks_around,
    corner_of,
)
from game.terrain.generator import Generator
from game.terrain.woods import Woods
from game.world.chunks import LitChunk
from game.world.light.lighter import Lighter

# In blocks: the widest square that has plants and smooth light, and the widest made of chunks.
DETAILED_SPAN, CHUNKS_SPAN = 128, 256
# What has been cut through is shown as this, so that hollows stand out.
CUT_FACE = "blackstone"


class Diorama(NamedTuple):
    patches: list[Patch]
    # The middle of its ground, and the height above which it has been cut off.
    ground: float
    cut: int


def cut_for(generator: Generator) -> int:
    """Takes the roof off a world whose one structure is buried."""
    if generator.map_layer != "structures":
        return HEIGHT
    floors = [y for plan in generator.structures((0, 0), 1) for _, y, _ in plan.places]
    return max(floors) + 2 if floors and max(floors) < generator.buried_below else HEIGHT


def _middle(focus: Spot) -> Spot:
    return corner_of(chunk_of(focus[0] + CHUNK // 2, focus[1] + CHUNK // 2))


def from_heights(
    generator: Generator, focus: Spot, span: int, columns: int, cut: int, report: Report
) -> Diorama:
    """With `columns` columns to a side, and no caves or structures."""
    registry, view = Registry(), MapView(span, most_columns=columns, centre=_middle(focus))
    surface, step = sampled(generator.surface, view, report), view.step
    crowns = Woods(generator, registry).over(surface, view.corner, step)
    surface["height"] = np.minimum(surface["height"], cut - 1)
    surface["water"] = np.minimum(surface["water"], cut - 1 - surface["height"])
    crowns["height"] = np.minimum(crowns["height"], cut - 1 - surface["height"])
    ground = float(np.median(surface["height"] + surface["water"]))
    # With a rim of nothing, so that its sides are walls.
    surface, crowns = (
        np.pad(part, 1, constant_values=np.zeros((), part.dtype)) for part in (surface, crowns)
    )
    mesher, patches = Mesher(registry), []
    for i, j in product(range(0, view.columns, CHUNK), repeat=2):
        corner = (view.corner[0] + i * step, view.corner[1] + j * step)
        tile = np.s_[i : i + CHUNK + 2, j : j + CHUNK + 2]
        mesh = mesher.mesh_tile(surface[tile], crowns[tile], generator.tints(corner, step))
        patches.append(Patch(corner, step * CHUNK, mesh))
    return Diorama(patches, ground, cut)


def from_chunks(generator: Generator, focus: Spot, span: int, cut: int, report: Report) -> Diorama:
    """Block for block as the game makes it."""
    registry, middle = Registry(), _middle(focus)
    first, across = chunk_of(middle[0] - span // 2, middle[1] - span // 2), range(span // CHUNK)
    rows = [[(first[0] + i, first[1] + j) for j in across] for i in across]
    lighter, empty, room = Lighter(registry), np.zeros(CHUNK_SHAPE, np.uint16), threading.local()
    outside, chunks = LitChunk(empty, lighter.alone(empty)), dict[ChunkKey, LitChunk]()

    solid, dark = registry.properties["solid"], registry.id_of(CUT_FACE)

    def generate(keys: list[ChunkKey]) -> None:
        for key in keys:
            blocks = generator.chunk(key)
            if cut < HEIGHT:
                blocks[:, :, cut - 1][solid[blocks[:, :, cut - 1 : cut + 1]].all(axis=2)] = dark
                blocks[:, :, cut:] = AIR
            chunks[key] = LitChunk(blocks, lighter.alone(blocks))

    def mesh(key: ChunkKey) -> Patch:
        if not hasattr(room, "mesher"):
            room.mesher = Mesher(registry, min(generator.buried_below, cut - CHUNK))
        around = [chunks.get(near, outside) for near in chunks_around(key, 1)]
        tints = generator.tints(corner_of(key))
        return Patch(corner_of(key), CHUNK, room.mesher.mesh(around, tints, span <= DETAILED_SPAN))

    in_parallel(generate, rows, report)
    patches = in_parallel(mesh, list(chunks), report)
    ground = generator.surface(corner_of(first), span // 8, 8)
    return Diorama(patches, min(cut, float(np.median(ground["height"] + ground["water"]))), cut)
