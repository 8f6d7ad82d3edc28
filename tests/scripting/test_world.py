import contextlib
import itertools
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import Build, OverhangError, World
from tests.support.programs import ROOT, overhang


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
        (np.s_[0, :-1, 0], "stone", "y must lie between 0 and 255"),
        ((0, 9, 0), "grass", "Did you mean .*'grass_block'"),
        ((0, 9, 0), "wood", "^There is no block 'wood'.$"),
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


@pytest.mark.parametrize("ending", ["", "del world; World.open(sys.argv[1])", "1 / 0"])
def test_a_world_that_is_never_closed_is_saved_all_the_same(tmp_path, ending):
    program = (
        "import sys; from game import World; world = World.create(sys.argv[1], seed=1);"
        f"world[0, 9, 0] = 'dirt'; world.save(); world[1, 250, 1] = 'glass'; {ending}"
    )
    result = overhang("-c", program, tmp_path / "a.world", program=[sys.executable], cwd=ROOT)
    assert result.stderr.count("Traceback") == ("/" in ending)
    with World.open(tmp_path / "a.world") as world:
        assert world[1, 250, 1] == "glass"


def test_a_closed_world_says_so(world):
    world.close()
    with pytest.raises(OverhangError, match="closed"):
        world[0, 9, 0] = "stone"


def test_a_mask_picks_cells_as_it_does_in_numpy(world):
    area, dice = np.s_[-9:20, 60:90, 5], np.random.default_rng(1)
    model, mask = world[area], dice.random((29, 30)) < 0.3
    whole, picked = dice.integers(0, 40, mask.shape), dice.integers(0, 40, mask.sum())
    for blocks, expected in (
        ("glass", world.block_id("glass")),
        (picked, picked),
        (whole, whole[mask]),
    ):
        world[*area, mask], model[mask] = blocks, expected
        assert (world[area] == model).all()
        assert (world[area, mask] == model[mask]).all()
    with pytest.raises(OverhangError, match="True and False"):
        world[*area, whole] = "stone"


def test_names_may_come_as_an_array_and_numbers_from_numpy(world):
    world[0:2, 200, 0] = ["Oak Log[axis=x]", "glass"]
    world[np.int64(2), np.uint8(200), 0] = np.uint16(world.block_id("bricks"))
    assert [world[x, 200, 0] for x in np.arange(3)] == ["oak_log[axis=x]", "glass", "bricks"]


@pytest.mark.parametrize("recipe", ["overworld", "planet", "tiles"])
def test_maps_agree_with_the_terrain_column_by_column(recipe):
    with World.create(seed=3, recipe=recipe) as world:
        heights, biomes = (
            world.height_map(*np.s_[-20:5, 7:9]),
            world.biome_map(*np.s_[-300:300, 7:9]),
        )
        solid = world._world.registry.properties["solid"][world[-20:5, :, 7:9]]
        assert (heights == 255 - solid[:, ::-1].argmax(axis=1)).all()
        surface = world._world.generator.surface((-300, 7), 1, 600)["biome"][:, :2]
        assert (biomes == surface).all()
        assert len(np.unique(biomes)) > 1
        assert world.biome(-300, 8) == world.biome_names[biomes[0, 1]]


@given(st.lists(st.sampled_from(["one", "slice", "step", "undo", "redo", "save"]), max_size=14))
def test_undo_and_redo_move_along_the_states_that_the_world_was_in(actions):
    with World.create(seed=1, recipe="flat") as world:
        area = np.s_[10:20, 99:102, 0:2]
        states, at = [world[area]], 0
        for number, action in enumerate(actions, 5):
            if action == "undo":
                assert world.undo() == (at > 0)
                at = max(at - 1, 0)
            elif action == "redo":
                assert world.redo() == (at < len(states) - 1)
                at = min(at + 1, len(states) - 1)
            elif action == "save":
                world.save()
            else:
                with world.step() if action == "step" else contextlib.nullcontext():
                    if action != "slice":
                        world[15, 100, 0] = number
                    if action != "one":
                        world[14:18, 100, 1] = number
                states, at = [*states[: at + 1], world[area]], at + 1
            assert (world[area] == states[at]).all()


def test_single_blocks_after_a_save_or_an_undo_are_saved_too(tmp_path, monkeypatch):
    monkeypatch.setattr("game.scripting.world.MOST_ARRAYS", 2)
    with World.create(tmp_path / "a.world", seed=1, recipe="flat") as world:
        for y in range(100, 112):
            for x in (0, 0, 16, 32, 48)[: 2 + y % 4]:
                world[x, y, y % 2] = "glass"
            world[0:2, 200, 0] = "stone"
            world.undo()
            world[1, y, 0] = "glass"
            if y % 3 == 0:
                world.save()
        before = world[0:50, :, 0:2]
    with World.open(tmp_path / "a.world") as world:
        assert (world[0:50, :, 0:2] == before).all()
        assert (before == world.block_id("glass")).sum() == 42


def test_a_paste_that_would_stick_out_changes_nothing(world):
    tower = Build(["bricks"], np.zeros((2, 10, 2), int))
    for at in ((0, 250, 0), (29_999_999, 100, 0)):
        with pytest.raises(OverhangError, match="stick out of the world"):
            world.paste(tower, at)
    assert not world.undo()


def test_a_functions_chunks_are_stored_and_the_function_never_is(tmp_path):
    def ramp(x, y, z):
        return {"stone": y <= 100 + x, "glass": (y == 90) & (z == 1)}

    with World.create(tmp_path / "a.world", generator=ramp) as world:
        assert (world.spawn, world.height(-20, 0), world[3, 90, 1]) == ((0, 101, 0), 80, "glass")
    assert b"ramp" not in (tmp_path / "a.world").read_bytes()
    with World.open(tmp_path / "a.world") as world, World.create(recipe="flat") as flat:
        assert [world.height(x, 0) for x in (5, -20, 50)] == [105, 80, flat.height(50, 0)]
    with World.open(tmp_path / "a.world", lambda x, y, z: np.where(y < 9, "sand", "air")) as world:
        assert [world.height(x, 0) for x in (5, 50)] == [105, 8]


def test_a_generator_that_fails_leaves_no_file_and_no_half_edit(tmp_path):
    with pytest.raises(OverhangError, match="Did you mean 'stone'"):
        World.create(tmp_path / "a.world", generator=lambda x, y, z: {"stoen": y < 9})
    assert not list(tmp_path.iterdir())
    with World.create(generator=lambda x, y, z: {"stone": y < 9 // int(x.min() < 64)}) as world:
        with pytest.raises(ZeroDivisionError):
            world[0:80, 20, 0] = "glass"
        assert world[0, 20, 0] == "air"
