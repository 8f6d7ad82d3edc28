import random
from functools import cache

import numpy as np
import pytest

from game.blocks.registry import AIR, Registry
from tests.support.walking import PROPERTIES, Area
from tests.support.worlds import generator

REGISTRY = Registry()
NAMES = np.array(REGISTRY.names)


@cache
def scattered_chunks():
    dice = random.Random(0)
    keys = [(dice.randrange(-999, 999), dice.randrange(-999, 999)) for _ in range(300)]
    return tuple(
        np.array([build(key) for key in keys])
        for build in (generator(1).ground, generator(1).chunk)
    )


def heights_of(name):
    return np.nonzero(scattered_chunks()[1] == REGISTRY.id_of(name))[3]


def test_caves_hollow_out_a_few_hundredths_of_the_rock_and_some_reach_the_surface():
    bare, final = scattered_chunks()
    rock = PROPERTIES["solid"][bare]
    carved = rock & (final == AIR)
    assert 0.015 < carved.sum() / rock.sum() < 0.08
    mouths = (carved[..., :-1] & (bare[..., 1:] == AIR)).any(axis=(1, 2, 3))
    assert 0.01 < mouths.mean() < 0.3


def test_the_floor_is_whole_and_lava_lies_deep():
    assert (scattered_chunks()[1][..., 0] == REGISTRY.id_of("bedrock")).all()
    assert len(heights_of("lava")) > 500
    assert heights_of("lava").max() <= 10


def test_the_rarer_an_ore_the_deeper_it_lies():
    ores = [heights_of(f"{name}_ore") for name in ("coal", "iron", "gold", "diamond")]
    for measure in (len, np.mean):
        values = [measure(heights) for heights in ores]
        assert values == sorted(values, reverse=True)
    assert ores[-1].max() <= 16


@pytest.mark.parametrize("recipe", ["overworld", "amplified", "hills", "island", "tiles"])
@pytest.mark.parametrize("seed", range(4))
def test_no_water_or_lava_has_air_beside_or_below_it(recipe, seed):
    step = 24 if recipe in ("overworld", "amplified") else 6
    wet = generator(seed, recipe).surface((-48 * step, -48 * step), step, 96)["water"] > 0
    coasts = ((np.argwhere(wet[1:] != wet[:-1]) - 48) * step).tolist()
    for x, z in random.Random(seed).sample(coasts, 12):
        area = Area(generator(seed, recipe), x - 32, z - 32, x + 48, z + 32)
        empty = ~area.solid & ~area.fluid
        assert area.fluid.any()
        assert not (area.fluid[..., 1:] & empty[..., :-1]).any()
        for fluid, air in ((area.fluid, empty), (area.fluid.swapaxes(0, 1), empty.swapaxes(0, 1))):
            assert not ((fluid[1:] & air[:-1]) | (fluid[:-1] & air[1:])).any()
