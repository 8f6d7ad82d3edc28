"""How fast terrain is generated, lit, meshed and mapped."""

import random
import statistics
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, cast

from game.blocks.registry import Registry
from game.cli.bench.timing import seconds_of
from game.cli.progress import progress_bar
from game.exchange.maps import MapView, draw_map, preview
from game.meshing.mesher import Mesher
from game.meshing.vertices import ChunkMesh
from game.play.rehearsal import run_kernels
from game.space import ChunkKey, chunks_around, corner_of
from game.terrain.generator import Generator
from game.terrain.grids.cellular import cellular_caves
from game.terrain.grids.maze import maze
from game.terrain.grids.partition import bsp_dungeon
from game.terrain.overworld.stages import Overworld
from game.terrain.recipes import DEFAULT_RECIPE, WORLD_TYPES, load_recipe
from game.terrain.world_types import generator_for
from game.world.chunks import LitChunk
from game.world.light.lighter import Lighter

# Squares of 13×13 chunks, far apart, so that all kinds of biome take part. A view is larger, and
# so is the area that Luanti is timed on, which spreads the cost of finding structures further.
SQUARES, SQUARE_RADIUS, SCATTER_CHUNKS = 30, 6, 50_000
ROUNDS = 3
FINITE = ("island", "tiles", "caverns", "dungeon", "maze")
Result = TypeVar("Result")


def _squares(seed: int) -> list[list[ChunkKey]]:
    dice = random.Random(seed)
    places = range(-SCATTER_CHUNKS, SCATTER_CHUNKS)
    centres = [(dice.choice(places), dice.choice(places)) for _ in range(SQUARES)]
    return [chunks_around(centre, SQUARE_RADIUS) for centre in centres]


def _generator(seed: int, recipe: str = DEFAULT_RECIPE) -> Generator:
    """A new one each time, so that no measurement finds plans that an earlier one made."""
    registry = Registry()
    return generator_for(load_recipe(recipe, registry), seed, registry)


def _ms_per_chunk(
    build: Callable[[ChunkKey], object], squares: list[list[ChunkKey]], threads: int = 1
) -> float:
    def build_all(keys: Iterable[ChunkKey]) -> None:
        for key in keys:
            build(key)

    with ThreadPoolExecutor(threads) as pool:
        started = time.perf_counter()
        list(pool.map(build_all, squares))
        return 1000 * (time.perf_counter() - started) / sum(map(len, squares))


def generate(seed: int) -> dict[str, float]:
    """The overworld with everything on, and its bare terrain: rock, soil, sea and rivers."""
    run_kernels(DEFAULT_RECIPE)
    squares, rounds = _squares(seed), []
    with progress_bar("Generating", ROUNDS, unit=" rounds") as bar:
        for _ in range(ROUNDS):
            bare = cast(Overworld, _generator(seed)).ground
            whole = [_ms_per_chunk(_generator(seed).chunk, squares, threads) for threads in (1, 2)]
            rounds.append((_ms_per_chunk(bare, squares), *whole))
            bar.update()
    terrain, one, two = map(statistics.median, zip(*rounds, strict=True))
    return {
        "ms_per_chunk_terrain_only": terrain,
        "ms_per_chunk": one,
        "ms_per_chunk_two_threads": two,
        "two_thread_speedup": one / two,
    }


def types(seed: int) -> dict[str, float]:
    """Each world type. The finite ones are measured where they have their content."""
    run_kernels(*WORLD_TYPES)
    middle = [chunks_around((0, 0), 10)]
    return {
        f"{name}_ms_per_chunk": _ms_per_chunk(
            _generator(seed, name).chunk, middle if name in FINITE else _squares(seed)
        )
        for name in WORLD_TYPES
    }


def grids(seed: int) -> dict[str, float]:
    run_kernels(*WORLD_TYPES)
    builders: dict[str, Callable[[int], object]] = {
        "maze": lambda side: maze(side, side, seed),
        "caves": lambda side: cellular_caves(side, side, seed),
        "dungeon": lambda side: bsp_dungeon(side, side, seed, splits=64),
    }
    figures = {}
    for name, build in builders.items():
        figures[f"{name}_1001_seconds"] = small = seconds_of(build, 1001)
        figures[f"{name}_cost_of_10x_area"] = seconds_of(build, 3165) / small
    return figures


def maps(seed: int) -> dict[str, float]:
    run_kernels(*WORLD_TYPES)
    return {
        "map_4096_seconds": seconds_of(draw_map, _generator(seed), Registry(), MapView(4096)),
        "slowest_preview_seconds": max(seconds_of(preview, name, seed) for name in WORLD_TYPES),
    }


def mesh(seed: int) -> dict[str, float]:
    """All that it takes to show a chunk near the player: generating, lighting and meshing it."""
    run_kernels(DEFAULT_RECIPE)
    registry, generator = Registry(), _generator(seed)
    lighter, mesher = Lighter(registry), Mesher(registry)
    seconds: dict[str, list[float]] = {"generate": [], "own_light": [], "shared_light_and_mesh": []}
    quads = []

    def timed(stage: str, work: Callable[..., Result], *arguments: object) -> Result:
        started = time.perf_counter()
        result = work(*arguments)
        seconds[stage].append(time.perf_counter() - started)
        return result

    def build(key: ChunkKey) -> ChunkMesh:
        return mesher.mesh(
            [lit[near] for near in chunks_around(key, 1)], generator.tints(corner_of(key))
        )

    for square in _squares(seed):
        lit = {}
        for key in square:
            blocks = timed("generate", generator.chunk, key)
            lit[key] = LitChunk(blocks, timed("own_light", lighter.alone, blocks))
        for key in chunks_around(square[len(square) // 2], SQUARE_RADIUS - 1):
            built = timed("shared_light_and_mesh", build, key)
            quads.append(len(built.solid) + len(built.see_through))
    stages = {f"{stage}_ms": 1000 * statistics.fmean(times) for stage, times in seconds.items()}
    quad_count = round(statistics.fmean(quads))
    return stages | {"ms_per_chunk_shown": sum(stages.values()), "quads_per_chunk": quad_count}
