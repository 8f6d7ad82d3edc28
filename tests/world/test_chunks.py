import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import zstandard

from game.blocks.registry import Registry
from game.space import CHUNK_SHAPE
from game.world import chunks
from game.world.chunks import packed_content
from game.world.codec import pack_blocks, unpack_blocks


@pytest.fixture
def cache(monkeypatch):
    """Tiny, over a dictionary that stands for the save file."""
    monkeypatch.setattr(chunks, "MOST_ARRAYS", 2)
    monkeypatch.setattr(chunks, "MOST_PACKED", 3)
    stored, air = {}, pack_blocks(np.zeros(CHUNK_SHAPE, np.uint16))
    cache = chunks.ChunkCache(
        lambda key: unpack_blocks(stored.get(key, air), 60_000),
        Registry([str(block) for block in range(20_000)]),
    )

    def commit(snapshots):
        stored.update(map(packed_content, snapshots))
        cache.mark_saved(snapshots)

    cache.commit = commit
    return cache


def put(cache, key, value):
    with cache.editing(key) as blocks:
        blocks[0, 0, 0] = value


def test_memory_is_bounded_and_unsaved_chunks_stay(cache):
    put(cache, (0, 0), 7)
    for x in range(1, 50):
        cache.get((x, 0))
    assert len(cache) == 2 + 3 + 1
    cache.keep_only(set())
    assert len(cache) == 1
    assert cache.peek((0, 0))[0, 0, 0] == 7
    assert cache.peek((49, 0)) is None


def test_an_edit_during_a_save_is_not_in_it_and_stays_unsaved(cache):
    put(cache, (0, 0), 1)
    snapshots = cache.snapshot_unsaved()
    put(cache, (0, 0), 2)
    assert unpack_blocks(packed_content(snapshots[0])[1], 9)[0, 0, 0] == 1
    cache.commit(snapshots)
    cache.keep_only(set())
    assert cache.unsaved_count == 1
    assert cache.get((0, 0))[0, 0, 0] == 2


def test_a_late_save_does_not_pass_for_a_newer_edit_of_a_reloaded_chunk(cache):
    put(cache, (0, 0), 1)
    first, second = cache.snapshot_unsaved(), cache.snapshot_unsaved()
    cache.commit(first)
    cache.keep_only(set())
    put(cache, (0, 0), 2)
    cache.commit(second)
    cache.keep_only(set())
    assert cache.get((0, 0))[0, 0, 0] == 2


def test_a_chunk_that_is_reloaded_and_edited_while_a_save_is_noted_stays_unsaved(cache):
    class Overtaken(dict):
        """Others get their turn just after the saver has looked the chunk up."""

        def get(self, key):
            cache._chunks = dict(self)
            cache.keep_only(set())
            put(cache, key, 2)
            return self[key]

    put(cache, (0, 0), 1)
    snapshots = cache.snapshot_unsaved()
    cache.commit(snapshots)
    cache._chunks = Overtaken(cache._chunks)
    cache.commit(snapshots)
    assert cache.unsaved_count == 1


def test_no_edit_is_lost_while_other_threads_read_save_and_drop(cache):
    keys, expected, running = [(x, 0) for x in range(8)], {}, True

    def churn(seed):
        dice = random.Random(seed)
        while running:
            cache.get(dice.choice(keys))
            cache.keep_only(set(dice.sample(keys, 6)))

    dice = random.Random(0)
    with ThreadPoolExecutor(2) as readers, ThreadPoolExecutor(1) as saver:
        jobs = [readers.submit(churn, seed) for seed in range(2)]
        try:
            for value in range(1, 1500):
                key = dice.choice(keys)
                assert cache.get(key)[0, 0, 0] == expected.get(key, 0)
                put(cache, key, value)
                expected[key] = value
                jobs.append(saver.submit(cache.commit, cache.snapshot_unsaved()))
        finally:
            running = False
    assert [job.result() for job in jobs] == [None] * len(jobs)


@pytest.mark.parametrize(
    "damage",
    [
        lambda packed: packed[:-5],
        lambda packed: packed[:-1] + bytes([packed[-1] ^ 1]),
        lambda packed: zstandard.compress(bytes(10**7)),
        lambda packed: pack_blocks(np.full(CHUNK_SHAPE, 99, np.uint16)),
        lambda packed: "text",
    ],
)
def test_damaged_bytes_never_become_blocks(damage):
    with pytest.raises(ValueError, match=r"."):
        unpack_blocks(damage(pack_blocks(np.ones(CHUNK_SHAPE, np.uint16))), 50)
