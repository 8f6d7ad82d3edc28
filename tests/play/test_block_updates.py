"""Flowing, falling and joining."""

from contextlib import closing

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.play import block_updates
from game.play.game import Game
from game.space import chunks_around
from game.world.boxes import Box
from game.world.open_world import OpenWorld
from tests.support.play import game_at, play
from tests.support.worlds import block_at, empty_world, fill, generator

AREA = Box((-24, 0, -24), (24, 30, 24))


def on_a_floor(world):
    fill(world, (-24, 0, -24), (23, 0, 23), "stone")
    return game_at(world, (40.5, 0, 40.5))


@pytest.fixture
def game(void):
    return on_a_floor(void)


def put(game, cell, name):
    fill(game.world, cell, cell, name)


def settle(game):
    for _ in range(3000):
        if not game.updates.unsettled:
            return
        game.updates.tick()
    pytest.fail("it never settles")


def count(world, kind):
    ids = [block for block, state in enumerate(world.registry.states) if state.type_name == kind]
    return np.isin(world.read(AREA), ids).sum()


@pytest.mark.parametrize(("fluid", "levels"), [("water", range(1, 8)), ("lava", (2, 4, 6))])
def test_a_source_spreads_over_chunk_borders_and_recedes_when_it_is_gone(game, fluid, levels):
    put(game, (0, 1, 0), fluid)
    settle(game)
    row = [block_at(game.world, (-x, 1, 0)) for x in range(len(levels) + 2)]
    assert row == [fluid, *(f"{fluid}[level={level}]" for level in levels), "air"]
    assert count(game.world, fluid) == 2 * len(levels) * (len(levels) + 1) + 1
    put(game, (0, 1, 0), "air")
    settle(game)
    assert count(game.world, fluid) == 0


@pytest.mark.parametrize("rate", [5, 60])
def test_water_goes_four_blocks_a_second_at_any_frame_rate(game, rate):
    put(game, (8, 1, 8), "water")
    play(game, 1.2, rate=rate)
    assert [block_at(game.world, (8 + x, 1, 8)) for x in (4, 6)] == ["water[level=4]", "air"]


def test_water_falls_over_an_edge_and_washes_plants_away(game):
    fill(game.world, (-3, 1, -3), (0, 5, 3), "stone")
    put(game, (3, 1, 0), "poppy")
    put(game, (0, 6, 0), "water")
    settle(game)
    cells = ((1, 3, 0), (2, 3, 0), (3, 1, 0))
    assert [block_at(game.world, cell) for cell in cells] == [
        "water[level=8]",
        "air",
        "water[level=2]",
    ]


def test_a_hole_in_a_lake_fills_with_still_water(game):
    fill(game.world, (-24, 1, -24), (23, 3, 23), "stone")
    fill(game.world, (-5, 1, -5), (5, 3, 5), "water")
    fill(game.world, (0, 1, 0), (1, 3, 1), "air")
    settle(game)
    assert (
        game.world.read(Box((-5, 1, -5), (6, 4, 6))) == game.world.registry.id_of("water")
    ).all()


@pytest.mark.parametrize(("gap", "left"), [(1, "obsidian"), (7, "lava")])
def test_water_turns_lava_to_rock(game, gap, left):
    put(game, (0, 1, 0), "lava")
    settle(game)
    put(game, (gap, 1, 0), "water")
    settle(game)
    assert block_at(game.world, (0, 1, 0)) == left
    assert count(game.world, "cobblestone") > 0


cells = st.tuples(st.integers(-3, 3), st.integers(1, 20), st.integers(-3, 3))


@settings(max_examples=25)
@given(st.dictionaries(cells, st.sampled_from(["sand", "stone", "water", "lava"]), max_size=25))
def test_any_heap_settles_with_all_its_sand_on_something(blocks):
    with closing(empty_world()) as world:
        game = on_a_floor(world)
        for cell, name in blocks.items():
            put(game, cell, name)
        settle(game)
        assert count(world, "sand") == list(blocks.values()).count("sand")
        ids = world.read(AREA)
        below = ids[:, :-1][ids[:, 1:] == world.registry.id_of("sand")]
        assert world.registry.properties["solid"][below].all()


def test_a_tick_does_bounded_work_however_much_is_unsettled(game, monkeypatch):
    fill(game.world, (-24, 100, -24), (23, 200, 23), "sand")
    looked_at, apply_rules = [], block_updates.apply_rules
    monkeypatch.setattr(
        block_updates,
        "apply_rules",
        lambda *given: looked_at.append(given[1].size) or apply_rules(*given),
    )
    assert len(game.updates.unsettled) > 100
    game.updates.tick()
    assert 0 < sum(looked_at) <= block_updates.MOST_VISITS_PER_TICK * 18**3


def test_a_flow_and_a_fall_carry_on_after_a_reload(tmp_path):
    with closing(empty_world(tmp_path / "a.world")) as world:
        game = on_a_floor(world)
        put(game, (0, 1, 0), "water")
        put(game, (12, 28, 12), "sand")
        play(game, 0.6)
        assert 1 < count(world, "water") < 30
        game.autosave.save().result()
    with closing(OpenWorld.open(tmp_path / "a.world")) as world:
        game = Game(world)
        game.updates.tick()
        assert game.updates.unsettled, "it waits for its chunks"
        for key in chunks_around((0, 0), 2):
            world.chunks.get(key)
        settle(game)
        assert (count(world, "water"), block_at(world, (12, 1, 12))) == (113, "sand")


def test_undo_takes_back_the_flood_and_the_fallen_sand_too(game):
    before = game.world.read(AREA)
    game.world.history.begin_step()
    put(game, (0, 5, 0), "water")
    put(game, (12, 9, 0), "sand")
    settle(game)
    game.world.history.undo()
    assert np.array_equal(game.world.read(AREA), before)


def test_generated_seas_and_plants_are_at_rest(world):
    game = Game(world)
    for plan in list(generator(1).structures((0, 0), 512))[:3]:
        box = Box.of_cell(plan.entrance).grown(24).within(Box((-999, 0, -999), (999, 256, 999)))
        before = world.read(box.grown(0))
        for key in box.chunks(margin=3):
            world.chunks.get(key)
        world.write(box, before)
        settle(game)
        fluid = world.registry.properties["fluid"]
        assert np.array_equal(fluid[world.read(box)] == 1, fluid[before] == 1)


def test_fences_and_panes_join_their_own_kind_and_walls(game):
    for cell, name in {
        (0, 1, 0): "oak_fence",
        (-1, 1, 0): "birch_fence",
        (0, 1, 1): "stone",
        (1, 1, 0): "glass_pane",
        (2, 1, 0): "glass",
    }.items():
        put(game, cell, name)
    settle(game)
    assert block_at(game.world, (0, 1, 0)) == "oak_fence[south=true,west=true]"
    assert block_at(game.world, (1, 1, 0)) == "glass_pane[east=true]"
    put(game, (-1, 1, 0), "air")
    settle(game)
    assert block_at(game.world, (0, 1, 0)) == "oak_fence[south=true]"


@pytest.mark.parametrize(
    ("z", "facing", "shape"),
    [(-1, "west", "outer_left"), (-1, "east", "outer_right"), (1, "west", "inner_left")],
)
def test_stairs_turn_corners(game, z, facing, shape):
    put(game, (0, 1, 0), "oak_stairs[facing=north]")
    put(game, (0, 1, z), f"brick_stairs[facing={facing}]")
    settle(game)
    assert block_at(game.world, (0, 1, 0)) == f"oak_stairs[shape={shape}]"
