import numpy as np
import pytest

from game.blocks.registry import Registry
from game.space import CHUNK_SHAPE
from game.terrain.recipes import checked_recipe, load_recipe
from game.terrain.vegetation.trees import grow_tree, reach_of
from game.terrain.world_types import generator_for
from tests.support.walking import PROPERTIES, Area
from tests.support.worlds import generator, heart_of

REGISTRY = Registry()
NAMES = np.array(REGISTRY.names)
TREES = list(load_recipe("overworld", REGISTRY).trees)
IS_WOOD = np.char.endswith(NAMES, "_log") | np.char.endswith(NAMES, "_leaves")


def tree_in_chunks(name, offset, place=(5, 9)):
    """Drawn separately into each of 3×3 chunks, and cut out again around its root."""
    tree = generator(1).land.trees["items"][TREES.index(name)]
    chunks = np.zeros((3, 3, *CHUNK_SHAPE), np.uint16)
    for x, z in np.ndindex(3, 3):
        grow_tree(tree, *place, (offset[0] + 16 - 16 * x, 9, offset[1] + 16 - 16 * z), chunks[x, z])
    area = chunks[..., :64].transpose(0, 2, 1, 3, 4).reshape(48, 48, 64)
    reach, (x, z) = reach_of(tree), np.add(offset, 16)
    cut = area[x - reach : x + reach + 1, z - reach : z + reach + 1]
    assert np.count_nonzero(cut) == np.count_nonzero(area), "it lies within its stated reach"
    return cut


@pytest.mark.parametrize("name", TREES)
def test_a_tree_has_the_same_shape_at_every_offset_in_a_chunk(name):
    first = tree_in_chunks(name, (0, 0))
    assert len(np.unique(first)) == 3, "air, wood and leaves"
    assert all((tree_in_chunks(name, offset) == first).all() for offset in np.ndindex(16, 16))


def test_there_are_many_kinds_and_each_varies():
    assert len(TREES) >= 7
    for name in TREES:
        assert len({tree_in_chunks(name, (8, 8), (x, 0)).tobytes() for x in range(30)}) > 10


@pytest.mark.parametrize("biome", ["jungle", "taiga", "cherry_highlands", "savanna"])
def test_woods_are_whole_across_chunk_borders(biome):
    """Leaves continue across a border as often as they do inside a chunk."""
    on_border, inside = [], []
    for seed in range(3):
        x, z = heart_of(seed, biome)
        wood = IS_WOOD[Area(generator(seed), x - 80, z - 80, x + 80, z + 80).blocks]
        for across in (wood, wood.transpose(1, 0, 2)):
            cuts = (across[:-1] != across[1:]).sum(axis=(1, 2))
            on_border += cuts[15::16].tolist()
            inside += cuts[3::4].tolist()
    assert np.mean(inside) > 10
    assert np.mean(on_border) == pytest.approx(np.mean(inside), rel=0.15)


@pytest.mark.parametrize(
    ("biome", "plant", "soils"),
    [
        (
            "birch_forest",
            "birch_log",
            {"grass_block", "podzol", "moss_block", "coarse_dirt", "mud"},
        ),
        ("desert", "cactus", {"sand"}),
        ("plains", "poppy", {"grass_block"}),
        ("swamp", "sugar_cane", {"sand", "grass_block"}),
        ("kelp_forest", "kelp_plant", {"sand", "gravel", "clay", "moss_block", "mud"}),
    ],
)
def test_plants_stand_on_fitting_ground(biome, plant, soils):
    x, z = heart_of(2, biome)
    blocks = Area(generator(2), x - 60, z - 60, x + 60, z + 60).blocks
    below = blocks[..., :-1][blocks[..., 1:] == REGISTRY.id_of(plant)]
    assert len(below) > 5
    assert set(NAMES[below]) - {plant} <= soils


def test_a_new_kind_of_tree_moves_nothing_else():
    tables = load_recipe("overworld", REGISTRY).model_dump(mode="json")
    redwood = tables["trees"]["pine"] | {"trunk": "bricks", "leaves": "glass"}
    tables["trees"] = {"a_redwood": redwood} | tables["trees"]
    tables["biomes"]["birch_forest"]["groves"].append({"tree": "a_redwood", "share": 0.02})
    changed = generator_for(checked_recipe(tables, REGISTRY, "test"), 2, REGISTRY)
    x, z = heart_of(2, "birch_forest")
    before, after = (
        Area(g, x - 50, z - 50, x + 50, z + 50).blocks for g in (generator(2), changed)
    )
    differs = before != after
    assert {"bricks", "glass"} <= set(NAMES[after[differs]])
    # A plant that stood where the new tree now does is all that may be gone.
    assert set(NAMES[after[differs & ~PROPERTIES["plant"][before]]]) == {"bricks", "glass"}
