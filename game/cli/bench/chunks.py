"""How fast chunks are generated and meshed."""

import random
import statistics
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from game.cli.progress import progress_bar
from game.space import ChunkKey, chunks_around
from game.streaming.workers import mesher_for
from game.terrain.generator import Generator
from game.terrain.recipes import DEFAULT_RECIPE
from game.world.open_world import OpenWorld

# Squares of 5×5 chunks, as wide as one of Luanti's map chunks, scattered over all biomes.
SQUARES, SQUARE_RADIUS, SCATTER_CHUNKS = 120, 2, 50_000
ROUNDS = 3


def _squares(seed: int) -> list[list[ChunkKey]]:
    dice = random.Random(seed)
    places = range(-SCATTER_CHUNKS, SCATTER_CHUNKS)
    centres = [(dice.choice(places), dice.choice(places)) for _ in range(SQUARES)]
    return [chunks_around(centre, SQUARE_RADIUS) for centre in centres]


def _ms_per_chunk(generator: Generator, squares: list[list[ChunkKey]], threads: int) -> float:
    def build(keys: Iterable[ChunkKey]) -> None:
        for key in keys:
            generator.chunk(key)

    with ThreadPoolExecutor(threads) as pool:
        started = time.perf_counter()
        list(pool.map(build, squares))
        return 1000 * (time.perf_counter() - started) / sum(map(len, squares))


def generate(seed: int) -> dict[str, float]:
    squares = _squares(seed)
    times: dict[int, list[float]] = {1: [], 2: []}
    with (
        closing(OpenWorld.create(None, seed, DEFAULT_RECIPE)) as world,
        progress_bar("Generating", ROUNDS * len(times) * sum(map(len, squares))) as bar,
    ):
        for _ in range(ROUNDS):
            for threads, measured in times.items():
                measured.append(_ms_per_chunk(world.generator, squares, threads))
                bar.update(sum(map(len, squares)))
    one, two = map(statistics.median, times.values())
    return {"ms_per_chunk": one, "ms_per_chunk_two_threads": two, "two_thread_speedup": one / two}


def mesh(seed: int) -> dict[str, float]:
    seconds, quads = [], []
    with closing(OpenWorld.create(None, seed, DEFAULT_RECIPE)) as world:
        mesher = mesher_for(world)
        for square in _squares(seed):
            for key in chunks_around(square[len(square) // 2], SQUARE_RADIUS - 1):
                chunks = [world.chunks.get(neighbour) for neighbour in chunks_around(key, 1)]
                started = time.perf_counter()
                built = mesher.mesh(chunks, world.generator.tints(key))
                seconds.append(time.perf_counter() - started)
                quads.append(len(built.solid) + len(built.see_through))
    return {
        "ms_per_chunk": 1000 * statistics.median(seconds),
        "ms_per_chunk_mean": 1000 * statistics.fmean(seconds[1:]),
        "quads_per_chunk": round(statistics.fmean(quads)),
    }
