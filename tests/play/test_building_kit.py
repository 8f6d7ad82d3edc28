"""Slabs, stairs, fences, ladders, torches and doors, as a player uses them."""

import pytest

from game.blocks.types import SETTINGS
from game.play.controls import Action
from game.play.inventory import Inventory
from tests.support.play import FRAME_RATES, game_at, play
from tests.support.worlds import block_at, fill

START = (0.5, 1, 0.5)


@pytest.fixture
def yard(void):
    fill(void, (-8, 0, -8), (8, 0, 30), "stone")
    return void


def click(world, held, pitch, action=Action.PLACE, feet=START, yaw=0):
    game = game_at(world, feet, yaw, pitch)
    game.hotbar.pick(world.registry.id_of(held))
    game.press(action, 0)
    return game


@pytest.mark.parametrize(
    ("held", "pitch", "placed"),
    [
        ("oak_slab", 10, "oak_slab"),
        ("oak_slab", -5, "oak_slab[type=top]"),
        ("oak_stairs", 10, "oak_stairs[facing=south]"),
        ("oak_stairs", -5, "oak_stairs[facing=south,half=top]"),
        ("oak_log", 0, "oak_log[axis=z]"),
        ("torch", 0, "wall_torch"),
        ("ladder", 0, "ladder"),
        ("oak_fence", 0, "oak_fence[south=true]"),
        ("oak_trapdoor", -5, "oak_trapdoor[half=top]"),
        ("brick_wall", 0, "brick_wall[south=true]"),
        ("red_carpet", 0, "air"),
        ("water", 0, "water"),
        ("poppy", 0, "air"),
        ("oak_door", 0, "air"),
    ],
)
def test_placing_against_a_wall(yard, held, pitch, placed):
    fill(yard, (0, 1, 3), (0, 4, 3), "stone")
    click(yard, held, pitch)
    assert block_at(yard, (0, 2, 2)) == placed


def test_a_slab_on_a_slab_makes_a_whole_block_and_picking_it_gives_the_slab(yard):
    for placed in ("oak_slab", "oak_slab[type=double]"):
        click(yard, "oak_slab", 33)
        assert placed in (block_at(yard, (0, 1, z)) for z in (1, 2))
    game = click(yard, "stone", 33, Action.PICK)
    assert yard.registry.names[game.hotbar.held] == "oak_slab"


def test_a_torch_goes_with_its_wall(yard):
    fill(yard, (0, 2, 3), (0, 2, 3), "stone")
    click(yard, "torch", 0)
    click(yard, "stone", 0, Action.BREAK, feet=(0.5, 1, 6.5), yaw=180)
    assert block_at(yard, (0, 2, 2)) == "air"


def test_the_crosshair_passes_over_a_slab_and_between_fence_posts(yard):
    fill(yard, (0, 2, 1), (0, 2, 1), "oak_slab")
    fill(yard, (0, 2, 2), (0, 2, 2), "oak_fence")
    fill(yard, (0, 2, 4), (0, 2, 4), "stone")
    assert [game_at(yard, (x, 1, 0.5)).aim().cell[2] for x in (0.5, 0.2)] == [2, 4]


@pytest.mark.parametrize("rate", FRAME_RATES)
def test_walking_goes_up_a_slab_and_a_flight_of_stairs(yard, rate):
    fill(yard, (0, 1, 2), (0, 1, 2), "stone_slab")
    for step in range(4):
        fill(yard, (0, 1, 3 + step), (0, 1 + step, 30), "stone")
        fill(yard, (0, 2 + step, 4 + step), (0, 2 + step, 4 + step), "stone_stairs[facing=south]")
        fill(yard, (0, 1 + step, 3 + step), (0, 1 + step, 3 + step), "stone_stairs[facing=south]")
    fill(yard, (0, 5, 7), (0, 5, 7), "air")
    assert play(game_at(yard, START), 3, "FORWARD", rate=rate)[-1][1] == 5


def test_a_fence_cannot_be_jumped(yard):
    fill(yard, (-3, 1, 3), (3, 1, 3), "oak_fence[east=true,west=true]")
    assert play(game_at(yard, START), 4, "FORWARD", "JUMP")[-1][2] == pytest.approx(3.075)


def test_a_ladder_is_climbed_held_and_left_at_the_top(yard):
    fill(yard, (0, 1, 2), (0, 6, 20), "stone")
    fill(yard, (0, 1, 1), (0, 6, 1), "ladder")
    game = game_at(yard, START)
    halfway = play(game, 1.5, "FORWARD")[-1][1]
    assert 3 < halfway < 5
    assert play(game, 1, "SNEAK")[-1][1] == halfway
    assert play(game, 0.3)[-1][1] == pytest.approx(halfway - 0.9, abs=0.1)
    _, y, z = play(game, 3, "FORWARD")[-1]
    assert (y, z > 3) == (7, True)


def test_a_door_blocks_the_way_until_it_is_opened_and_breaks_as_one(yard):
    click(yard, "oak_door", 33)
    halves = [block_at(yard, (0, y, 2)) for y in (1, 2)]
    assert halves == ["oak_door[facing=south]", "oak_door[facing=south,half=upper]"]
    assert play(game_at(yard, START), 1, "FORWARD")[-1][2] < 2
    play(game_at(yard, START), 0.4, "PLACE")  # held down, it opens once
    assert play(game_at(yard, START), 1, "FORWARD")[-1][2] > 4
    click(yard, "stone", 0, Action.BREAK, feet=(-2.5, 1, 2.5), yaw=-90)
    assert [block_at(yard, (0, y, 2)) for y in (1, 2)] == ["air", "air"]
    yard.history.undo()
    assert block_at(yard, (0, 1, 2)) == "oak_door[facing=south,open=true]"


def test_a_gate_joins_a_fence_and_lets_one_through_when_open(yard):
    fill(yard, (1, 1, 2), (1, 1, 2), "oak_fence")
    click(yard, "oak_fence_gate", 33)
    assert block_at(yard, (1, 1, 2)) == "oak_fence[west=true]"
    assert play(game_at(yard, START), 2, "FORWARD", "JUMP")[-1][2] < 2.1
    click(yard, "stone", 25)
    assert play(game_at(yard, START), 1, "FORWARD")[-1][2] > 4


@pytest.mark.parametrize(
    ("held", "left"), [("lava", ["air", "stone"]), ("stone", ["water", "air"])]
)
def test_a_source_is_scooped_up_only_with_a_fluid_in_hand(yard, held, left):
    fill(yard, (0, 2, 2), (0, 2, 2), "water")
    fill(yard, (0, 2, 3), (0, 2, 3), "stone")
    click(yard, held, 0, Action.BREAK)
    assert [block_at(yard, (0, 2, z)) for z in (2, 3)] == left


def test_a_door_that_closes_on_the_player_does_not_lift_them(yard):
    game = game_at(yard, (0.5, 1, 0.9))
    fill(yard, (0, 1, 0), (0, 1, 0), "oak_door")
    assert play(game, 0.2)[-1][1] == 1


def test_steps_and_splashes_are_heard_by_material(yard):
    fill(yard, (0, 0, 0), (0, 0, 8), "oak_planks")
    game = game_at(yard, START)
    play(game, 1.5, "FORWARD")
    assert {(kind, state.type.sound) for kind, state, _ in game.happenings} == {("step", "wood")}
    assert len(game.happenings) in (3, 4)
    fill(yard, (0, 1, 0), (0, 2, 0), "water")
    game = game_at(yard, (0.5, 6, 0.5))
    play(game, 0.5)
    assert [kind for kind, _, _ in game.happenings] == ["splash"]


def test_the_inventory_has_the_whole_kit_and_finds_by_any_words(registry):
    def names(*asked):
        return [registry.names[block] for block in Inventory(registry).find(*asked)]

    assert len(names()) >= 100
    shapes = {registry.states[registry.id_of(name)].shape for name in names()}
    assert shapes == set(SETTINGS) - {"wall_torch"}
    assert [len(names("all", kind)) for kind in ("wool", "concrete", "stained")] == [16, 16, 16]
    assert names("plants", " Stairs  dark_oak") == ["dark_oak_stairs"]
    assert "torch" in names("lights")
    assert "stone" not in names("lights")
