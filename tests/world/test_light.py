"""Light against a slow, obvious version."""

from contextlib import closing

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.blocks.faces import DOWN, NORMALS, UP
from game.space import chunks_around
from game.world.boxes import Box
from game.world.light.lighter import light_together
from tests.support.worlds import empty_world, fill

MATERIALS = (
    *("air", "stone", "torch", "glowstone", "lava", "water", "oak_leaves", "glass", "magma_block"),
    *("stone_slab", "stone_slab[type=top]", "oak_stairs[facing=east]"),
)


def obvious_light(world, key=(0, 0)):
    """Daylight and lamplight of a chunk and its rim, [x, y, z], by relaxing every cell 15 times."""
    ids = world.read(
        Box.of_chunk(key).grown(16).within(Box((-(2**20), 0, -(2**20)), (2**20, 256, 2**20)))
    )
    ids = np.pad(ids, ((0, 0), (0, 1), (0, 0)))
    closed, dims, lamp = (
        world.registry.properties[name][ids].astype(np.int16)
        for name in ("closed", "dims", "light")
    )
    sky, quarters = np.zeros_like(lamp), np.full((48, 48), 62)
    for y in range(256, -1, -1):
        quarters = np.where(closed[:, y] >> UP & 1, 0, quarters - dims[:, y])
        sky[:, y] = np.maximum(quarters, 0) // 4
        quarters = np.where(closed[:, y] >> DOWN & 1, 0, quarters)
    light = np.stack([sky, lamp]).astype(np.int8)
    steps = []
    for side, normal in enumerate(NORMALS):
        here, there = (
            tuple(
                slice(max(-d, 0), size - max(d, 0)) for d, size in zip(way, ids.shape, strict=True)
            )
            for way in (normal, -normal)
        )
        leaves = (closed[here] >> side & 1 == 0) | (closed[here] == 63)
        steps.append((here, there, leaves & (closed[there] >> (side ^ 1) & 1 == 0)))
    for _ in range(15):
        for here, there, is_open in steps:
            light[:, *there] = np.maximum(light[:, *there], (light[:, *here] - 1) * is_open)
    return light[:, 15:33, :, 15:33]


def kept_light(world, key=(0, 0)):
    own = [world.chunks.lit(near).own_light for near in chunks_around(key, 1)]
    field, height = light_together(own)
    cells = np.full((18, 257, 18), 15)
    cells[:, : height - 1] = field[15:33, 15:33, 1:height].transpose(0, 2, 1)
    return np.stack([cells & 15, cells >> 4 & 15])


places = st.tuples(
    st.integers(-15, 24), st.sampled_from([0, 1, 2, 3, 5, 251]), st.integers(-15, 24)
)
sizes = st.sampled_from([(0, 0, 0), (0, 4, 0), (2, 1, 2), (30, 0, 30), (0, 4, 30), (30, 4, 0)])


@settings(max_examples=40)
@given(st.lists(st.tuples(places, sizes, st.sampled_from(MATERIALS)), min_size=4, max_size=14))
def test_after_any_edits_the_light_is_what_a_fresh_computation_gives(edits):
    with closing(empty_world()) as world:
        fill(world, (-16, 4, -16), (20, 4, 31), "stone")
        for start, size, name in edits:
            kept_light(world)  # so that there is old light to be left behind
            fill(world, start, tuple(np.add(start, size).tolist()), name)
        assert np.array_equal(kept_light(world), obvious_light(world))


@pytest.mark.parametrize("key", [(-147, 133), (0, 0), (-18, -122), (40, 7)])
def test_real_terrain_is_lit_as_the_obvious_way_lights_it(world, key):
    assert np.array_equal(kept_light(world, key), obvious_light(world, key))


def test_a_cave_is_dark_until_its_roof_is_opened_or_a_torch_is_lit(void):
    fill(void, (-16, 0, -16), (31, 20, 31), "stone")
    fill(void, (-10, 5, 0), (15, 6, 0), "air")
    along_the_floor = np.s_[:, 1:7, 5, 1]
    assert not kept_light(void)[along_the_floor].any()
    fill(void, (-3, 7, 0), (-3, 20, 0), "air")
    fill(void, (5, 5, 0), (5, 5, 0), "torch")
    sky, lamp = kept_light(void)[along_the_floor].tolist()
    assert (sky, lamp) == ([12, 11, 10, 9, 8, 7], [9, 10, 11, 12, 13, 14])
