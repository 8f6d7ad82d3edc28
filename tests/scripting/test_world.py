import itertools
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import OverhangError, World
from tests.support.programs import ROOT


@pytest.fixture
def world():
    with World.create(seed=1) as world:
        yield world


def test_the_documented_example(tmp_path):
    with World.create(tmp_path / "demo.world", seed="hello", recipe="overworld") as world:
        assert world.seed == 99162322
        x, y, z = world.spawn
        assert world.height(x, z) == y - 1
        assert world.biome(10, -3).isidentifier()
        world[10, 90, -3] = "glass"
        ids = world[-8:8, 0:256, -8:8]
        assert (ids.shape, ids.dtype) == ((16, 256, 16), np.uint16)
        assert world.block_names[ids[0, 0, 0]] == "bedrock"
        world[0:4, 100:104, 0:4] = "stone"
    with World.open(tmp_path / "demo.world") as world:
        assert (world.seed, world.spawn, world[10, 90, -3]) == (99162322, (x, y, z), "glass")
        assert (world[0:4, 100:104, 0:4] == world.block_names.index("stone")).all()


def test_it_imports_no_window_and_numba_only_when_used():
    program = (
        "import sys, game.cli.parser, game.world.choice; assert 'numba' not in sys.modules;"
        "game.World.create(seed=1).height(0, 0);"
        "assert not {'ursina', 'panda3d'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0


def test_edits_at_chunk_borders_and_at_the_top_and_bottom_land_in_the_right_cell(tmp_path):
    borders, area = (-17, -16, -1, 0, 15, 16), np.s_[-20:20, :, -20:20]
    with World.create(tmp_path / "a.world", seed=1) as world:
        expected = world[area]
        for index, (x, y, z) in enumerate(itertools.product(borders, (0, 255), borders)):
            name = ("air", "glass", "bricks")[index % 3]
            world[x, y, z] = name
            expected[x + 20, y, z + 20] = world.block_names.index(name)
    with World.open(tmp_path / "a.world") as world:
        assert (world[area] == expected).all()


def spans(low, high):
    ends = st.integers(low, high)
    return st.integers(low, high - 1) | st.builds(slice, ends, ends)


@given(st.lists(st.tuples(spans(0, 40), spans(0, 256), spans(0, 40)), max_size=5))
def test_slices_behave_like_numpys(indices):
    def west_and_north(part):
        return part - 20 if isinstance(part, int) else slice(part.start - 20, part.stop - 20)

    dice = np.random.default_rng(0)
    with World.create(seed=1) as world:
        model = world[-20:20, :, -20:20]
        for x, y, z in indices:
            model[x, y, z] = ids = dice.integers(0, 40, np.shape(model[x, y, z]))
            world[west_and_north(x), y, west_and_north(z)] = ids
            read = world[west_and_north(x), y, west_and_north(z)]
            assert np.array_equal(read, ids) if ids.ndim else read == world.block_names[ids]
        assert (world[-20:20, :, -20:20] == model).all()


def test_height_counts_what_was_built_and_not_water(world):
    world[3, 250, 3], world[3, 251, 3] = "oak_leaves", "water"
    assert world.height(3, 3) == 250
    world[3, :, 3] = "air"
    assert world.height(3, 3) == -1


@pytest.mark.parametrize(
    ("index", "blocks", "message"),
    [
        ((0, -1, 0), "stone", "y must lie between 0 and 255"),
        ((0, 256, 0), "stone", "y must lie between 0 and 255"),
        ((30_000_000, 9, 0), "stone", "x must lie between"),
        ((0.5, 9, 0), "stone", "whole number"),
        (np.s_[:, 9, 0], "stone", "needs both ends"),
        (np.s_[0:4:2, 9, 0], "stone", "step"),
        (np.s_[0:9999, :, 0:9999], "stone", "at most"),
        (np.s_[0:9_999_999, 9, 0], "stone", "at most"),
        ((0, 9, 0), "ston", "Did you mean 'stone'"),
        (np.s_[0:2, 9, 0], [1, 60_000], "ids lie between"),
        (np.s_[0:2, 9, 0], [1, -1], "ids lie between"),
        (np.s_[0:2, 9, 0], [1.5, 1], "whole-number"),
        (np.s_[0:2, 9, 0], [1, 1, 1], "does not fit"),
    ],
)
def test_a_mistake_is_refused_and_changes_nothing(world, index, blocks, message):
    before = world[0:4, :, 0:4]
    with pytest.raises(OverhangError, match=message):
        world[index] = blocks
    assert (world[0:4, :, 0:4] == before).all()


def test_a_save_outlives_a_process_that_dies_right_after_it(tmp_path):
    program = (
        "import os, sys; from game import World; world = World.create(sys.argv[1], seed=1);"
        "world[1, 250, 1] = 'glass'; world.save(); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", program, tmp_path / "a.world"], cwd=ROOT, check=True)
    with World.open(tmp_path / "a.world") as world:
        assert world[1, 250, 1] == "glass"


def test_a_closed_world_says_so(world):
    world.close()
    with pytest.raises(OverhangError, match="closed"):
        world[0, 9, 0] = "stone"
