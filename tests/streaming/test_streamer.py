import math
import threading
from contextlib import closing

import numpy as np
import pytest

from game.space import chunk_of, chunks_around
from game.streaming import workers
from game.streaming.streamer import Streamer
from game.streaming.workers import mesher_for
from tests.support.play import Screenless, game_at, play, settle
from tests.support.worlds import block_at, eventually, fill

HOME = (8, 100, 8)


@pytest.fixture
def screen():
    return Screenless()


@pytest.fixture
def streamer(world, screen):
    with closing(Streamer(world, screen, 64, threads=1)) as streamer:
        yield streamer


class Gate:
    """Holds the workers back, each with a finished mesh or chunk in hand."""

    def __init__(self, monkeypatch, owner, name):
        self.reached, self.open, work = threading.Event(), threading.Event(), getattr(owner, name)
        self.calls = []

        def held(*arguments):
            self.calls.append(arguments[-1])
            result = work(*arguments)
            self.reached.set()
            assert self.open.wait(60)
            return result

        monkeypatch.setattr(owner, name, held)


def is_fresh(world, screen, key, detailed=True):
    fresh = workers.build_mesh(world, mesher_for(world), (key, detailed))
    return all(map(np.array_equal, screen.meshes[key], fresh))


def test_the_view_is_complete_in_every_direction(streamer, screen):
    assert streamer.update((15.9, 100, 0), (0, 1)) or streamer.clear_distance < 32
    settle(streamer, (15.9, 100, 0))
    for angle in np.linspace(0, 2 * math.pi, 200):
        assert chunk_of(15.9 + 63.9 * math.cos(angle), 63.9 * math.sin(angle)) in screen.meshes
    assert streamer.clear_distance == 64


def test_near_chunks_and_those_in_view_come_first(streamer, screen):
    settle(streamer, HOME, heading=(1, 0))
    assert set(screen.order[:9]) == set(chunks_around((0, 0), 1))
    ranks = [screen.order.index(key) for key in ((2, 0), (4, 0), (-3, 0), (-4, 0))]
    assert ranks == sorted(ranks)


def test_far_chunks_are_dropped(world, streamer, screen):
    for x in range(0, 1000, 40):
        settle(streamer, (x, 100, 0))
    assert min(x for x, _ in screen.meshes) * 16 > 960 - 64 - 48
    assert len(world.chunks) <= 13 * 13


def test_work_for_a_place_that_was_left_is_cancelled(streamer, screen, monkeypatch):
    gate = Gate(monkeypatch, workers, "build_mesh")
    streamer.update(HOME, (0, 1))
    assert gate.reached.wait(60)
    streamer.update((5000, 100, 0), (0, 1))
    gate.open.set()
    settle(streamer, (5000, 100, 0))
    assert [key for key, _ in gate.calls if key[0] < 200] == [(0, 0)]
    assert min(screen.order)[0] > 200


def test_an_edit_at_a_corner_shows_in_all_four_chunks_in_the_next_frame(world, streamer, screen):
    fill(world, (-3, 250, -3), (3, 250, 3), "stone")
    settle(streamer, HOME)
    before, screen.order = dict(screen.meshes), []
    fill(world, (0, 251, 0), (0, 251, 0), "bricks")
    streamer.update(HOME, (0, 1))
    assert sorted(screen.order) == [(-1, -1), (-1, 0), (0, -1), (0, 0)]
    for key in screen.order:
        assert is_fresh(world, screen, key)
        assert not np.array_equal(screen.meshes[key].solid, before[key].solid)


def test_a_torch_at_a_corner_leaves_every_mesh_as_a_fresh_build_gives_it(world, streamer, screen):
    fill(world, (-20, 250, -20), (20, 250, 20), "stone")
    settle(streamer, HOME)
    for cell, block in (((0, 251, 0), "torch"), ((9, 251, 3), "lantern"), ((0, 251, 0), "air")):
        fill(world, cell, cell, block)
        settle(streamer, HOME)
        assert all(is_fresh(world, screen, key) for key in chunks_around((0, 0), 2))
    assert screen.meshes[1, 0].light[0, 3, 251] >> 4 == 8


def test_edits_in_every_frame_do_not_keep_meshes_from_showing(world, streamer, screen):
    settle(streamer, HOME)
    screen.order = []

    def frame():
        fill(world, (-30, 250, -30), (30, 250, 30), "stone")
        streamer.update(HOME, (0, 1))
        return (0, 0) in screen.order

    eventually(frame)


def test_the_distance_can_change_while_playing(streamer, screen):
    for distance, farthest in ((64, 4), (128, 8), (32, 4)):
        streamer.see(distance, 40)
        settle(streamer, HOME)
        assert max(screen.meshes)[0] == farthest


@pytest.mark.parametrize("already_shown", [False, True])
def test_an_old_mesh_never_wins(world, streamer, screen, monkeypatch, already_shown):
    if already_shown:
        settle(streamer, HOME)
        fill(world, (-30, 250, -30), (30, 250, 30), "stone")  # too large to rebuild at once
    gate = Gate(monkeypatch, workers, "build_mesh")
    streamer.update(HOME, (0, 1))
    assert gate.reached.wait(60)
    fill(world, (8, 251, 8), (8, 251, 8), "bricks")
    streamer.update(HOME, (0, 1))
    gate.open.set()
    settle(streamer, HOME)
    assert all(is_fresh(world, screen, key) for key in chunks_around((0, 0), 2))


@pytest.mark.parametrize("save_is_queued", [False, True])
def test_a_build_is_there_after_flying_away_and_back(
    world, streamer, screen, monkeypatch, save_is_queued
):
    settle(streamer, HOME)
    fill(world, (8, 250, 8), (8, 250, 8), "bricks")
    gate = Gate(monkeypatch, world.store, "write")
    if not save_is_queued:
        gate.open.set()
    saves = [world.save_later(), world.save_later()]
    eventually(lambda: save_is_queued or saves[1].done())
    settle(streamer, (2008, 100, 8))
    assert (world.chunks.peek((0, 0)) is not None) == save_is_queued
    settle(streamer, HOME)
    gate.open.set()
    assert block_at(world, (8, 250, 8)) == "bricks"
    assert screen.meshes[0, 0].top == 251


def test_with_slow_workers_the_player_waits_and_never_falls_through(world, streamer, monkeypatch):
    gate = Gate(monkeypatch, world.generator, "chunk")
    x, y, z = world.spawn
    game = game_at(world, (x + 0.5, y + 3, z + 0.5), loaded=False)
    streamer.update(game.player.body.feet, (0, 1))
    assert set(play(game, 3, "FORWARD")) == {(x + 0.5, y + 3, z + 0.5)}
    gate.open.set()
    settle(streamer, game.player.body.feet)
    assert play(game, 1)[-1] == (x + 0.5, y, z + 0.5)


def test_the_loaded_edge_holds_a_runner_until_more_arrives(void):
    fill(void, (0, 0, 0), (15, 9, 15), "stone")
    game = game_at(void, (8.5, 10, 8.5), loaded=False)
    assert play(game, 4, "FORWARD", "SPRINT")[-1] == pytest.approx((8.5, 10, 15.7))
    assert play(game, 1, "BACK")[-1][2] < 13
    fill(void, (0, 0, 16), (15, 9, 31), "stone")
    assert play(game, 2, "FORWARD")[-1][2] > 18


def test_an_error_on_a_worker_reaches_the_main_thread(world, streamer, monkeypatch):
    monkeypatch.setattr(world.generator, "chunk", lambda key: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        settle(streamer, HOME)


def test_meshes_gain_detail_as_the_player_nears_and_lose_it_again(world, screen):
    with closing(Streamer(world, screen, 192)) as streamer:
        for x, detailed in ((8, False), (100, True), (70, True), (8, False)):
            settle(streamer, (x, 100, 8))
            assert is_fresh(world, screen, (11, 0), detailed)
            assert not is_fresh(world, screen, (11, 0), not detailed)


def test_old_meshes_go_as_fast_as_new_ones_come_however_slow_the_frames(
    streamer, screen, monkeypatch
):
    settle(streamer, HOME)
    most = len(streamer._area.kept)
    monkeypatch.setattr("game.streaming.streamer.MOST_BUDGET", 0)
    monkeypatch.setattr("game.streaming.streamer.LEAST_SECONDS", 0)
    for x in range(0, 400, 40):
        eventually(lambda x=x: streamer.update((x, 100, 8), (0, 1)) or not streamer.pending)
        assert len(screen.meshes) <= most


def test_a_frame_that_is_late_already_still_gives_streaming_its_time(streamer, screen, monkeypatch):
    monkeypatch.setattr("game.streaming.streamer.LEAST_SECONDS", 60)
    streamer.update(HOME, (0, 1))
    eventually(lambda: len(streamer._workers._results) == len(streamer.pending))
    streamer.update(HOME, (0, 1), spent=100)
    assert streamer.is_complete


def test_a_worker_gives_way_only_once_for_each_job(streamer, monkeypatch):
    monkeypatch.setattr(streamer._frames, "seconds_to_wait", lambda _: 0.001)
    settle(streamer, HOME)
    assert streamer.clear_distance == 64
