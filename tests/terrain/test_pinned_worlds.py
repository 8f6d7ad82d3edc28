"""Saved worlds generate their unedited land again, so only a new recipe may change these."""

import hashlib

import numpy as np
import pytest

from game.blocks.registry import Registry
from game.space import chunk_of, chunks_around
from game.terrain.recipes import WORLD_TYPES
from tests.support.worlds import generator

NAMES = np.array(Registry().names)
PINNED = {
    "overworld": "9ec3364683ff32d6",
    "amplified": "6d86063b70e32d74",
    "planet": "799bcdb719b00a78",
    "hills": "e4cdbca876006370",
    "island": "99c35621c861760d",
    "tiles": "621048acc073e737",
    "caverns": "5ac586f84509c46c",
    "dungeon": "033cfdaa068c7b49",
    "maze": "b426a56648d4362c",
    "flat": "2a5ce924b3373bd4",
}


def fingerprint(recipe):
    """Of the blocks' names, because their ids belong to one world."""
    terrain, digest = generator(20270103, recipe), hashlib.sha256()
    keys = [(index * 37 - 3000, index * index - 9000) for index in range(160)]
    keys += chunks_around((0, 0), 3)
    keys += [chunk_of(*plan.entrance[::2]) for plan in terrain.structures((-512, -512), 1024)]
    for key in keys:
        used, order = np.unique(terrain.chunk(key), return_inverse=True)
        digest.update(NAMES[used].argsort().argsort()[order].astype("<u2").tobytes())
        digest.update(" ".join(sorted(NAMES[used])).encode())
    return digest.hexdigest()[:16]


@pytest.mark.parametrize("recipe", WORLD_TYPES)
def test_a_seed_gives_the_same_blocks_on_every_machine(recipe):
    assert fingerprint(recipe) == PINNED[recipe]
