"""How fast a world is saved and loaded."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from game import World
from game.errors import OverhangError
from game.space import CHUNK

SIDE_CHUNKS = 32


def saves(seed: int) -> dict[str, float]:
    """A world in which something has been built in each of 1,024 chunks."""
    side = slice(0, SIDE_CHUNKS * CHUNK)
    with TemporaryDirectory() as folder:
        path = Path(folder) / "bench.world"
        with World.create(path, seed) as world:
            world[side, 200, side] = "bricks"
            started = time.perf_counter()
            world.save()
            saving, built = time.perf_counter() - started, world[side, 60:201, side]
            world[0, 255, 0], started = "glass", time.perf_counter()
            world.save()
            saving_one = time.perf_counter() - started
        started = time.perf_counter()
        with World.open(path) as world:
            opening, loaded = time.perf_counter() - started, world[side, 60:201, side]
            loading = time.perf_counter() - started - opening
        if not np.array_equal(built, loaded):
            raise OverhangError("The world came back changed.")
        return {
            "save_1024_chunks_ms": 1000 * saving,
            "save_one_edit_ms": 1000 * saving_one,
            "open_ms": 1000 * opening,
            "load_1024_chunks_ms": 1000 * loading,
            "bytes_per_chunk": path.stat().st_size // SIDE_CHUNKS**2,
        }
