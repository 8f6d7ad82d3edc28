"""How fast a world is saved and loaded."""

import statistics
import time
from contextlib import closing
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from game.cli.bench.timing import milliseconds
from game.play.game import Game
from game.space import CHUNK, chunks_around
from game.world.boxes import Box
from game.world.codec import pack_blocks
from game.world.header import read_chunk
from game.world.open_world import OpenWorld
from game.world.pregenerate import pregenerate

RADIUS, ROUNDS = 16, 9


def _at_size(path: Path, seed: int, side: int) -> dict[str, float]:
    """A world of side × side edited chunks."""
    with closing(OpenWorld.create(path, seed, "overworld")) as world:
        packed = pack_blocks(world.generator.chunk((0, 0)))
        world.store.write({}, [((x, z), packed) for x, z in product(range(side), repeat=2)])
    opening, saving = [], []
    for _ in range(ROUNDS):
        opening.append(milliseconds(lambda: OpenWorld.open(path).close()))
        with closing(OpenWorld.open(path)) as world:
            world.write(Box.of_cell((0, 255, 0)), world.registry.id_of("glass"))
            saving.append(milliseconds(lambda: world.save_later().result()))
    return {
        f"open_ms_at_{side * side}_chunks": statistics.median(opening),
        f"save_one_edit_ms_at_{side * side}_chunks": statistics.median(saving),
    }


def storage(seed: int) -> dict[str, float]:
    keys = chunks_around((0, 0), RADIUS)
    with TemporaryDirectory() as folder:
        path = Path(folder, "bench.world")
        with closing(OpenWorld.create(path, seed, "overworld")) as world:
            generating = milliseconds(lambda: [world.generator.chunk(key).size for key in keys])
            sum(pregenerate(world, keys, 1))
            loading = milliseconds(
                lambda: [read_chunk(world.store, key, world.registry) is None for key in keys]
            )
        return {
            "generate_ms_per_chunk": generating / len(keys),
            "load_ms_per_chunk": loading / len(keys),
            "bytes_per_chunk": path.stat().st_size // len(keys),
        }


def saves(seed: int) -> dict[str, float]:
    with TemporaryDirectory() as folder:
        with closing(OpenWorld.create(Path(folder, "bench.world"), seed, "overworld")) as world:
            # As many chunks as /fill can change.
            game, far, starting = Game(world), RADIUS * CHUNK, []
            for y in range(200, 200 + ROUNDS):
                world.write(Box((-far, y, -far), (far, y + 1, far)), world.registry.id_of("bricks"))
                started = time.perf_counter()
                saving = game.autosave.save()
                starting.append(1000 * (time.perf_counter() - started))
                whole = starting[-1] + milliseconds(saving.result)
        return {
            "save_1024_chunks_ms": whole,
            "of_that_main_thread_ms_worst": max(starting),
            **_at_size(Path(folder, "small.world"), seed, 32),
            **_at_size(Path(folder, "large.world"), seed, 317),
        }
