import math

import pytest

from game.play.body import Body
from game.play.controls import Action
from game.space import EDGE
from tests.support.play import FRAME_RATES, game_at, play
from tests.support.worlds import fill

START = (0.5, 10, 0.5)
at_every_rate = pytest.mark.parametrize("rate", FRAME_RATES)


@pytest.fixture
def floor(void):
    fill(void, (-70, 0, -70), (70, 9, 70), "stone")
    return void


@pytest.mark.parametrize("rate", [5, 240])
@pytest.mark.parametrize(
    ("keys", "flying", "speed"),
    [
        (["FORWARD"], False, 4.317),
        (["BACK", "LEFT"], False, 4.317),
        (["FORWARD", "SPRINT"], False, 5.612),
        (["FORWARD", "SNEAK", "SPRINT"], False, 1.295),
        (["FORWARD"], True, 10.92),
        (["FORWARD", "SPRINT"], True, 21.6),
        (["JUMP"], True, 7.5),
        (["SNEAK"], True, 7.5),
    ],
)
def test_speeds_are_minecrafts(floor, rate, keys, flying, speed):
    game = game_at(floor, (0.5, 60 if flying else 10, 0.5), flying=flying)
    trail = play(game, 3, *keys, rate=rate)
    assert math.dist(trail[-61], trail[-1]) == pytest.approx(speed, rel=0.002)


@pytest.mark.parametrize(
    ("yaw", "key", "signs"),
    [(0, "FORWARD", (0, 1)), (90, "FORWARD", (-1, 0)), (180, "RIGHT", (1, 0)), (0, "LEFT", (1, 0))],
)
def test_directions_are_minecrafts(floor, yaw, key, signs):
    x, _, z = play(game_at(floor, START, yaw), 1, key)[-1]
    assert (round((x - 0.5) / 4), round((z - 0.5) / 4)) == signs


@at_every_rate
def test_a_jump_peaks_at_the_same_height(floor, rate):
    heights = [y for _, y, _ in play(game_at(floor, START), 2, "JUMP", rate=rate)]
    assert max(heights) == pytest.approx(11.25, abs=0.002)


@at_every_rate
@pytest.mark.parametrize("stall", [0, 2])
def test_a_fall_from_the_top_lands_on_one_block(void, rate, stall):
    fill(void, (0, 3, 0), (0, 3, 0), "stone")
    game = game_at(void, (0.5, 255, 0.5))
    speeds = play(game, 4, rate=rate, watch=lambda: -game.player.body.velocity[1])
    game.advance(stall)
    play(game, 2, rate=rate)
    assert max(speeds) == 78
    assert game.player.body.feet == (0.5, 4, 0.5)


@at_every_rate
def test_a_ceiling_stops_a_jump(floor, rate):
    fill(floor, (-2, 12, -2), (2, 12, 2), "stone")
    heights = [y for _, y, _ in play(game_at(floor, START), 1, "JUMP", rate=rate)]
    assert (min(heights), max(heights)) == pytest.approx((10, 10.2))


@at_every_rate
def test_a_tunnel_one_by_two_lets_the_player_through(floor, rate):
    fill(floor, (-3, 10, 0), (3, 14, 30), "stone")
    fill(floor, (0, 10, 0), (0, 11, 30), "air")
    trail = play(game_at(floor, START, yaw=10), 4, "FORWARD", "JUMP", rate=rate)
    assert trail[-1][2] > 14
    assert all(0.299 < x < 0.701 and 10 <= y < 10.201 for x, y, _ in trail)


@at_every_rate
@pytest.mark.parametrize("yaw", [-165, -105, -75, -15, 15, 75, 105, 165])
def test_the_player_slides_along_a_wall_without_sticking(floor, rate, yaw):
    along = 2 if abs(yaw) in (15, 165) else 0
    fill(floor, (-20, 10, -20), (20, 12, 20), "stone")
    fill(floor, *([(0, 10, -20), (0, 12, 20)] if along else [(-20, 10, 0), (20, 12, 0)]), "air")
    feet = play(game_at(floor, START, yaw), 3, "FORWARD", rate=rate)[-1]
    assert abs(feet[along] - 0.5) == pytest.approx(
        4.317 * math.cos(math.radians(15)) * 2.92, abs=0.1
    )
    assert abs(feet[2 - along] - 0.5) == pytest.approx(0.2)


@at_every_rate
@pytest.mark.parametrize(("bank", "gets_out"), [(0, True), (1, True), (2, False)])
def test_space_lifts_a_swimmer_onto_a_bank_one_block_high(floor, rate, bank, gets_out):
    fill(floor, (-9, 10, -9), (9, 14, 3), "water")
    fill(floor, (-9, 10, 4), (9, 14 + bank, 60), "stone")
    _, y, z = play(game_at(floor, START), 7, "FORWARD", "JUMP", rate=rate)[-1]
    assert (z > 5 and y >= 15 + bank) == gets_out


def test_swimming_is_slow_and_the_player_sinks_gently(floor):
    fill(floor, (-9, 10, -9), (9, 30, 9), "water")
    trail = play(game_at(floor, (0.5, 25, 0.5)), 3, "FORWARD")
    assert trail[-1][2] - trail[-61][2] == pytest.approx(2, rel=0.01)
    assert 0.2 < trail[-61][1] - trail[-1][1] < 1


@at_every_rate
@pytest.mark.parametrize("yaw", [0, 45, 90, 200])
def test_sneaking_stops_at_an_edge(void, rate, yaw):
    fill(void, (0, 9, 0), (0, 9, 0), "stone")
    game = game_at(void, START, yaw)
    x, y, z = play(game, 3, "FORWARD", "SNEAK", rate=rate)[-1]
    assert y == 10
    assert max(abs(x - 0.5), abs(z - 0.5)) > 0.75
    assert play(game, 1, "FORWARD", rate=rate)[-1][1] < 9


@pytest.mark.parametrize(("ledge", "reached"), [(0.5, 0.5), (0.6, 0.6), (0.7, 0)])
def test_walking_steps_up_a_low_ledge(ledge, reached):
    class Ledge:
        def obstacles(self, region):
            return [(-9, -1, -9, 9, 0, 9), (1, 0, -9, 9, ledge, 9)]

    body = Body(Ledge(), (0, 0, 0))
    for _ in range(30):
        body.move(0.07, -0.01, 0)
    assert body.feet[1] == pytest.approx(reached)


def tap(game, action, *times):
    for now in times:
        game.press(Action[action], now)
        game.controls.release(Action[action])
        game.advance(0.1)


def test_two_quick_taps_of_space_fly_and_landing_ends_it(floor):
    game = game_at(floor, START)
    tap(game, "JUMP", 0, 1)
    assert not game.player.flying
    tap(game, "JUMP", 1.2)
    assert play(game, 2)[-1][1] > 10.5
    play(game, 2, "SNEAK")
    assert not game.player.flying


def test_two_taps_within_one_slow_frame_fly_from_the_ground(floor):
    game = game_at(floor, START)
    game.press(Action.JUMP, 0)
    tap(game, "JUMP", 0)
    play(game, 1)
    assert game.player.flying


def test_two_quick_taps_of_forward_sprint_until_it_is_let_go(floor):
    game = game_at(floor, START)
    tap(game, "FORWARD", 0)
    game.press(Action.FORWARD, 0.2)
    game.advance(0.2)
    assert game.player.sprinting
    play(game, 0.1)
    assert not game.player.sprinting


def test_above_the_top_is_air_and_below_the_bottom_is_solid(void):
    fill(void, (0, 0, 0), (0, 3, 0), "stone")
    assert play(game_at(void, (0.5, 250, 0.5), flying=True), 3, "JUMP")[-1][1] > 270
    assert play(game_at(void, (5.5, 3, 0.5)), 2)[-1][1] == 0


def test_the_edge_of_the_world_is_a_wall(void):
    game = game_at(void, (EDGE - 2.5, 0, 0.5), yaw=-90)
    assert play(game, 2, "FORWARD")[-1][0] == pytest.approx(EDGE - 0.3, abs=1e-6)
    assert game.autosave.save().exception() is None


def test_a_player_saved_inside_rock_comes_up_to_the_surface(floor):
    assert game_at(floor, (0.5, 3.3, 0.5)).player.body.feet == START


@pytest.mark.parametrize("far", [10_000_000, -10_000_000])
def test_the_same_room_gives_the_same_walk_far_away(void, far):
    trails = []
    for at in (0, far):
        fill(void, (at - 5, 9, at - 5), (at + 5, 14, at + 5), "stone")
        fill(void, (at - 4, 10, at - 4), (at + 4, 13, at + 4), "air")
        fill(void, (at - 4, 10, at + 2), (at + 4, 10, at + 2), "stone")
        game = game_at(void, (at + 0.5, 10, at + 0.5), yaw=25)
        trail = play(game, 3, "FORWARD", "JUMP") + play(game, 3, "BACK", "LEFT")
        trails.append([part for x, y, z in trail for part in (x - at, y, z - at)])
    assert trails[1] == pytest.approx(trails[0], abs=1e-5)
