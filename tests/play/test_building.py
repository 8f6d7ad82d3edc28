import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.blocks.faces import NORMALS
from game.errors import SaveError
from game.play.aiming import REACH, cast_ray, cells_along
from game.play.autosave import AUTOSAVE_SECONDS
from game.play.controls import Action
from game.play.game import Game
from game.play.looking import Look
from game.world.open_world import OpenWorld
from tests.support.play import game_at, play
from tests.support.worlds import block_at, empty_world, eventually, fill

AXES = {
    (0, 0): (0, 0, 1),
    (180, 0): (0, 0, -1),
    (90, 0): (-1, 0, 0),
    (-90, 0): (1, 0, 0),
    (0, 90): (0, -1, 0),
    (135, -90): (0, 1, 0),
}


@pytest.mark.parametrize(("look", "step"), AXES.items())
@pytest.mark.parametrize("start", [(0, 10, 0), (-16, 10, 16)])
def test_a_ray_along_an_axis_from_whole_coordinates(look, step, start):
    target = tuple(np.add(start, np.multiply(step, 3)).tolist())
    box = (*target, *np.add(target, 1))
    hit = cast_ray(lambda cell: [box] * (cell == target), start, Look(*look).forward)
    assert (hit.cell, tuple(-NORMALS[hit.side])) == (target, step)
    assert cast_ray(lambda cell: [], start, Look(*look).forward) is None


@given(st.floats(-180, 180), st.floats(-90, 90), st.tuples(*[st.floats(0.01, 0.99)] * 3))
def test_a_ray_visits_every_cell_on_its_way(yaw, pitch, start):
    direction = Look(yaw, pitch).forward
    visited = list(cells_along(start, direction))
    points = np.array(start) + np.outer(np.linspace(0, REACH - 0.01, 400), direction)
    assert set(map(tuple, np.floor(points).astype(int).tolist())) <= set(visited)
    assert all(math.dist(*pair) == 1 for pair in itertools.pairwise(visited))


@pytest.mark.parametrize("x", [-17, -16, -1, 0, 15, 16])
@pytest.mark.parametrize("z", [-17, -16, -1, 0, 15, 16])
@pytest.mark.parametrize(("y", "support"), [(0, 1), (255, 254)])
def test_placing_and_breaking_at_borders_and_limits(void, x, z, y, support):
    fill(void, (x, support, z), (x, support, z), "stone")
    if y:
        game = game_at(void, (x + 0.5, 257, z + 0.5), pitch=90, flying=True)
    else:
        fill(void, (x + 1, 0, z), (x + 1, 0, z), "stone")
        game = game_at(void, (x - 2.5, 0, z + 0.5), yaw=-90, pitch=20)
    game.press(Action.PLACE, 0)
    assert block_at(void, (x, y, z)) == "grass_block"
    game.press(Action.BREAK, 0)
    assert [block_at(void, (x, at, z)) for at in (y, support)] == ["air", "stone"]


def test_nothing_can_be_placed_above_the_top(void):
    fill(void, (0, 255, 0), (0, 255, 0), "stone")
    game_at(void, (0.5, 258, 0.5), pitch=90, flying=True).press(Action.PLACE, 0)
    assert np.count_nonzero(void.chunks.get((0, 0))) == 1


def test_a_block_at_your_feet_is_refused_until_you_jump(void):
    fill(void, (0, 9, 0), (0, 9, 0), "stone")
    game = game_at(void, (0.5, 10, 0.5), pitch=90)
    game.press(Action.PLACE, 0)
    assert block_at(void, (0, 10, 0)) == "air"
    play(game, 0.25, "JUMP")
    game.press(Action.PLACE, 0)
    assert play(game, 1)[-1] == (0.5, 11, 0.5)


@pytest.mark.parametrize(("z", "left"), [(5, "air"), (6, "stone")])
def test_the_reach_is_five_blocks_and_goes_through_water(void, z, left):
    fill(void, (0, 1, 2), (0, 1, 4), "water")
    fill(void, (0, 1, z), (0, 1, z), "stone")
    game_at(void, (0.5, 0, 0.5)).press(Action.BREAK, 0)
    assert block_at(void, (0, 1, z)) == left


def test_picking_and_choosing_slots(void):
    game, names = game_at(void, (0.5, 0, 0.5)), void.registry.names
    for block, slot, held in (("sand", 0, "sand"), ("oak_log[axis=x]", 6, "oak_log")):
        fill(void, (0, 1, 3), (0, 1, 3), block)
        game.press(Action.PICK, 0)
        assert (game.hotbar.selected, names[game.hotbar.held]) == (slot, held)
    game.press(Action.PLACE, 0)
    assert block_at(void, (0, 1, 2)) == "oak_log[axis=z]"
    for _ in range(3):
        game.press(Action.NEXT_SLOT, 0)
    assert game.hotbar.selected == 0


def test_autosave_keeps_blocks_position_view_flight_and_hotbar(tmp_path):
    world = empty_world(tmp_path / "a.world")
    game = game_at(world, (-3.25, 300, 7.5), yaw=-33, pitch=12, flying=True)
    game.hotbar.select(4)
    game.hotbar.pick(world.registry.id_of("sand"))
    fill(world, (1, 255, 1), (1, 255, 1), "bricks")
    game.autosave.advance(AUTOSAVE_SECONDS)
    world.close()

    world = OpenWorld.open(tmp_path / "a.world")
    loaded = Game(world)
    assert (loaded.player.body.feet, loaded.player.look) == ((-3.25, 300, 7.5), (-33, 12))
    assert (loaded.player.flying, loaded.hotbar) == (True, game.hotbar)
    assert block_at(world, (1, 255, 1)) == "bricks"
    world.close()


def test_a_failed_save_is_reported_and_tried_again(void, monkeypatch):
    def full_disk(*_):
        raise SaveError("The disk is full.")

    game = game_at(void, (0.5, 0, 0.5))
    fill(void, (1, 9, 1), (1, 9, 1), "bricks")
    with monkeypatch.context() as patch:
        patch.setattr(void.store, "write", full_disk)
        eventually(lambda: game.autosave.advance(1) or game.autosave.error)
        assert void.chunks.unsaved_count == 1
    eventually(lambda: game.autosave.advance(1) or not game.autosave.error)
    assert void.store.chunk((0, 0)) is not None


def test_a_held_button_repeats_and_stops_at_bedrock(void):
    fill(void, (0, 1, 1), (0, 1, 3), "stone")
    fill(void, (0, 1, 4), (0, 1, 4), "bedrock")
    game = game_at(void, (0.5, 0, 0.5))
    play(game, 0.4, "BREAK")
    assert [block_at(void, (0, 1, z)) for z in (2, 3)] == ["air", "stone"]
    play(game, 2, "BREAK")
    assert [block_at(void, (0, 1, z)) for z in (3, 4)] == ["air", "bedrock"]


def test_plants_are_walked_through_built_over_and_fall_with_their_ground(void):
    fill(void, (0, 0, 0), (0, 0, 9), "sand")
    fill(void, (0, 1, 3), (0, 3, 3), "sugar_cane")
    fill(void, (0, 1, 8), (0, 2, 8), "kelp_plant")
    assert play(game_at(void, (0.5, 1, 0.5)), 1, "FORWARD")[-1][2] > 4
    game_at(void, (0.5, 1, 0.5)).press(Action.PLACE, 0)
    assert block_at(void, (0, 2, 3)) == "grass_block"
    game_at(void, (0.5, 1, 0.5)).press(Action.BREAK, 0)
    game = game_at(void, (0.5, 1, 6.5), flying=True, pitch=30)
    game.press(Action.BREAK, 0)
    play(game, 0.3)
    assert [block_at(void, (0, y, 3)) for y in (1, 2, 3)] == ["sugar_cane", "air", "air"]
    assert [block_at(void, (0, y, 8)) for y in (1, 2)] == ["water", "water"]
