"""Calls every kernel once, which loads it from the cache or compiles it."""

from contextlib import closing

import numpy as np

from game.blocks.registry import Registry
from game.compiled import spare_room
from game.meshing.vertices import EXTENT
from game.play.block_updates import BlockUpdates
from game.sight.camera import CAMERA
from game.sight.coverage import open_mask
from game.sight.draw_calls import ALL_SOLID, Calls, draw_meshes
from game.sight.sifting import AIM, ROOM, sift
from game.sight.table import MeshTable
from game.sight.views import VIEW, views_of
from game.streaming.tiles import Tile, build_tile
from game.streaming.workers import build_mesh, mesher_for
from game.terrain.overworld.stages import Overworld
from game.terrain.planet.globe import build_globe
from game.terrain.planet.schema import PlanetRecipe
from game.terrain.recipes import SCHEMAS, load_recipe
from game.terrain.woods import Woods
from game.world.open_world import OpenWorld


def run_kernels(*recipes: str) -> None:
    """All that making and meshing these world types needs."""
    for recipe in recipes:
        with closing(OpenWorld.create(None, 0, recipe, (0, 0))) as world:
            mesher, woods = mesher_for(world), Woods(world.generator, world.registry)
            build_mesh(world, mesher, ((0, 0), True))
            build_tile(world, mesher, woods, Tile(1, 0, 0))
            BlockUpdates(world)
            world.generator.biome(0, 0)


def _planet() -> PlanetRecipe:
    recipe = load_recipe("planet", Registry())
    assert isinstance(recipe, PlanetRecipe)
    return recipe


def run_studio_kernels() -> None:
    build_globe(_planet(), 0, resolution=2)
    Overworld(_planet(), 0, Registry()).workings((0, 0), 1, 1)


def compile_overworld() -> None:
    overworld = Overworld(_planet(), 0, Registry())
    overworld.surface((0, 0), 1, 1)
    overworld.chunk((0, 0))
    list(overworld.structures((0, 0), 512))
    views, aims, extents = np.zeros(1, VIEW), np.zeros(1, AIM), np.zeros(0, EXTENT)
    sift(open_mask(1, 1), views, aims, 0, extents, spare_room(1, ROOM)[0], 0)


def compile_the_rest() -> None:
    """It takes about as long, and needs few of the same kernels."""
    run_kernels(*(name for name in SCHEMAS if name not in ("overworld", "planet")))
    run_studio_kernels()
    overworld = Overworld(_planet(), 0, Registry())
    overworld.tints((0, 0))
    overworld.biome(0, 0)
    views = views_of(MeshTable(), np.zeros(1, CAMERA))
    draw_meshes(Calls(0, 0, 0, 0, 0, 0), views, np.zeros(0, np.intp), ALL_SOLID, (0, 0, 0))
