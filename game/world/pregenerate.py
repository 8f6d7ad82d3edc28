"""Builds chunks ahead of time and stores them."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from game.space import ChunkKey
from game.world.codec import pack_blocks
from game.world.open_world import OpenWorld

# Neighbours share noise samples, so each thread takes a run of them.
CHUNKS_PER_JOB = 32
CHUNKS_PER_SAVE = 2048


def pregenerate(world: OpenWorld, keys: Sequence[ChunkKey], threads: int) -> Iterator[int]:
    """Stores each chunk that is not stored yet. Yields how many more of `keys` are done."""

    def build(run: Sequence[ChunkKey]) -> list[tuple[ChunkKey, bytes]]:
        missing = [key for key in run if world.store.chunk(key) is None]
        return [(key, pack_blocks(world.generator.chunk(key), for_file=True)) for key in missing]

    with ThreadPoolExecutor(threads) as pool:
        for start in range(0, len(keys), CHUNKS_PER_SAVE):
            batch = keys[start : start + CHUNKS_PER_SAVE]
            runs = [batch[at : at + CHUNKS_PER_JOB] for at in range(0, len(batch), CHUNKS_PER_JOB)]
            built = []
            for run, chunks in zip(runs, pool.map(build, runs), strict=True):
                built += chunks
                yield len(run)
            world.store.write({"blocks": world.registry.names}, built, edited=False)
