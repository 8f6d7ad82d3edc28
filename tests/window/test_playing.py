"""The real program in a real window."""

import math
import signal
import time

import numpy as np
import pytest

from game import World
from game.terrain.recipes import WORLD_TYPES
from game.ui.menu import NEW_WORLD_AT, QUIT_AT, RANDOM_AT, SAVED_WORLDS_AT
from game.ui.world_list import FIRST_ROW_Y
from game.ui.world_types import button_place
from tests.support.programs import (
    RESUME,
    SAVE_AND_QUIT,
    RunningGame,
    changed_share,
    edge_share,
    overhang,
    saved_now,
)
from tests.support.worlds import eventually

pytestmark = pytest.mark.window
FIRST_WORLD = (SAVED_WORLDS_AT[0], SAVED_WORLDS_AT[1] + FIRST_ROW_Y)
RANDOM_SEED, QUIT = (NEW_WORLD_AT[0] + RANDOM_AT[0], NEW_WORLD_AT[1] + RANDOM_AT[1]), QUIT_AT
AIMED = (0, 250, 2)


def test_from_the_menu_to_a_build_and_back_again(display, tmp_path):
    with RunningGame(display, tmp_path) as game:
        game.wait_for_picture()
        game.xdotool("type", "My worlx")
        game.xdotool("key", "BackSpace", "d", "Tab")
        game.xdotool("type", "gargamel")
        game.xdotool("key", "Return")
        game.wait_for_title("My world")
        game.wait_for_picture()
        assert game.saved("My world", "seed") == -1623774494
        z = game.saved("My world", "spawn")[2]

        game.hold("w", seconds=0.4)
        walked = eventually(lambda: game.saved("My world"))  # saved by itself
        assert walked["feet"][2] > z + 0.6
        game.xdotool("key", "--delay", 60, "space", "space")
        time.sleep(0.5)
        game.hold("space", seconds=0.15)
        # How high that went depends on the frame rate. Two blocks leave room, and are in reach.
        game.command("/tp ~ ~")
        game.command("/tp ~ ~2 ~")
        game.xdotool("mousemove_relative", 0, 300, "sleep", 0.5, "mousemove_relative", 0, 320)
        time.sleep(1)
        before = game.picture()
        game.xdotool("key", "5", "click", 3)
        eventually(lambda: changed_share(before, game.picture()) > 0.01)

        game.xdotool("key", "Escape")
        game.wait_for_title("My world", "paused")
        game.click_at(SAVE_AND_QUIT)
        game.wait_for_title()
        game.click_at(QUIT)
        game.finish()

    player = game.saved("My world")
    assert (player["flying"], player["pitch"], player["selected"]) == (True, 90, 4)
    with World.open(tmp_path / "My world.world") as world:
        x, z = math.floor(player["feet"][0]), math.floor(player["feet"][2])
        assert world[x, world.height(x, z), z] == "bricks"

    with RunningGame(display, tmp_path) as game:
        game.wait_for_picture()
        game.click_at(FIRST_WORLD)
        game.wait_for_title("My world")
        picture = game.picture()
        red, green, _ = picture.resize((32, 18)).getpixel((16, 9))
        assert red > 1.15 * green, "the bricks are under the crosshair"
        assert saved_now(game, "My world") == player


def test_the_random_button_and_a_refused_name(display, tmp_path):
    with RunningGame(display, tmp_path) as game:
        game.wait_for_picture()
        game.xdotool("type", "<scale:a>")
        game.xdotool("key", "Return", *["BackSpace"] * 9)
        game.click_at(RANDOM_SEED)
        game.xdotool("key", "Return")
        game.wait_for_title("New World")
        assert abs(game.saved("New World", "seed")) > 2**32


@pytest.mark.parametrize("way_out", ["window", signal.SIGINT, signal.SIGTERM])
def test_every_way_out_saves(stage, way_out):
    before = stage.picture()
    stage.xdotool("click", 3)
    eventually(lambda: changed_share(before, stage.picture()) > 0.01)
    if way_out == "window":
        stage.run("wmctrl", "-i", "-c", stage.window)
    else:
        stage.process.send_signal(way_out)
    stage.finish()
    with World.open(stage.saves / "stage.world") as world:
        assert world[AIMED] == "grass_block"


def test_breaking_picking_the_wheel_and_f3(stage):
    before = stage.picture()
    stage.xdotool("key", "F3")
    eventually(
        lambda: (
            changed_share(before.crop((0, 0, 400, 130)), stage.picture().crop((0, 0, 400, 130)))
            > 0.5
        )
    )
    stage.xdotool("click", 5, "click", 5, "click", 4, "click", 2, "click", 1, "sleep", 0.5)
    player = saved_now(stage)
    assert (player["selected"], player["hotbar"][1]) == (1, "sandstone")
    stage.process.terminate()
    stage.finish()
    with World.open(stage.saves / "stage.world") as world:
        assert world[0, 249, 2] == "air"


def test_pausing_switching_windows_and_resizing_disturb_nothing(stage):
    stage.xdotool("keydown", "a", "sleep", 0.3, "windowminimize", "--sync", stage.window)
    stage.wait_for_title("stage", "paused")
    stage.xdotool("keyup", "a", "windowactivate", "--sync", stage.window)
    stage.xdotool("windowsize", "--sync", stage.window, 900, 700, "sleep", 0.5)
    stage.click_at((0.2, RESUME[1]))
    stage.wait_for_title("stage")
    stage.xdotool("windowsize", "--sync", stage.window, 1100, 600, "sleep", 1)
    first = saved_now(stage)
    time.sleep(0.5)
    assert saved_now(stage) == first
    assert first["feet"][0] > 0.6
    assert (first["yaw"], first["pitch"]) == (0, 40)
    stage.process.terminate()
    stage.finish()
    with World.open(stage.saves / "stage.world") as world:
        assert (world[-40:40, 249, -40:40] == world.block_names.index("sandstone")).all()


def test_the_mouse_and_the_arrow_keys_turn_the_view(stage):
    stage.xdotool("mousemove_relative", "--", 200, -100, "sleep", 0.5)
    player = saved_now(stage)
    assert (player["yaw"], player["pitch"]) == pytest.approx((30, 25))
    stage.hold("Left", seconds=0.5)
    assert saved_now(stage)["yaw"] < 10


def test_keys_work_while_shift_or_ctrl_is_held(stage):
    stage.xdotool("keydown", "Control_L", "key", "4", "keydown", "w", "sleep", 0.6, "keyup", "w")
    stage.xdotool("keyup", "Control_L", "sleep", 0.5)
    sprinted = saved_now(stage)
    stage.xdotool("keydown", "Shift_L", "click", 5, "keydown", "25", "sleep", 0.6, "keyup", "25")
    stage.xdotool("keyup", "Shift_L", "sleep", 0.5)
    sneaked = saved_now(stage)
    assert (sprinted["selected"], sneaked["selected"]) == (3, 4)
    assert 0.1 < sneaked["feet"][2] - sprinted["feet"][2] < (sprinted["feet"][2] - 0.5) / 2


def test_a_french_keyboard_types_its_letters_and_moves_by_place(display, tmp_path):
    w_place, a_place, three_place = "25", "38", "12"  # X11 key codes
    with RunningGame(display, tmp_path) as game:
        try:
            game.wait_for_picture()
            game.xdotool("key", "Shift_L")  # the layout is set for the keyboard last used
            game.run("setxkbmap", "fr")
            game.xdotool("key", w_place, a_place, "11", "Tab", "38", "Return")
            game.wait_for_title("zqé")
            game.xdotool("key", three_place)
            game.hold(w_place, seconds=0.4)
            player = saved_now(game, "zqé")
        finally:
            game.run("setxkbmap", "us")
    assert player["selected"] == 2
    assert player["feet"][2] > game.saved("zqé", "spawn")[2] + 0.6


def test_a_first_launch_shows_the_menu_and_then_a_moving_bar(display, tmp_path):
    cache = tmp_path / "cache"
    with RunningGame(display, tmp_path, OVERHANG_CACHE=str(cache)) as game:
        game.wait_for_picture()
        assert not list(cache.rglob("complete")), "the menu did not wait for the compiler"
        game.xdotool("key", "Return", "sleep", 1)
        bars = set()
        while not list(cache.rglob("complete")):
            bars.add(game.picture().crop((380, 384, 900, 392)).tobytes())
        assert len(bars) >= 5
        game.wait_for_title("New World")


def test_a_world_that_is_already_open_gets_a_message(display, tmp_path):
    world = World.create(tmp_path / "a.world", seed=1)
    with world:
        result = overhang("play", "a", "--saves", tmp_path, DISPLAY=display)
        assert result.returncode == 1
        assert "already open" in result.stderr.splitlines()[-1]
        assert len(result.stderr.splitlines()) <= 2, "one line of ours, and one of Xlib's"
        with RunningGame(display, tmp_path) as game:
            game.wait_for_picture()
            message_area = (100, 610, 1180, 636)
            before = game.picture().crop(message_area)
            game.click_at(FIRST_WORLD)
            time.sleep(3)
            assert changed_share(before, game.picture().crop(message_area)) > 0.2
            game.click_at(QUIT)
            game.finish()


def test_a_world_that_finishes_loading_in_the_background_starts_paused(display, tmp_path):
    with RunningGame(display, tmp_path) as game:
        game.wait_for_picture()
        game.xdotool("key", "Return", "windowminimize", game.window)
        game.wait_for_title("New World", "paused")


def test_the_preview_follows_the_seed_and_the_chosen_type_is_played(display, tmp_path):
    def preview():
        return game.picture().crop((410, 320, 604, 512))

    with RunningGame(display, tmp_path) as game:
        eventually(lambda: edge_share(preview()) > 0.3)
        for change in (
            lambda: game.xdotool("key", "Tab", "7"),
            lambda: game.click_at(
                np.add(NEW_WORLD_AT, button_place(WORLD_TYPES.index("maze"), 0.56))
            ),
        ):
            before = preview()
            change()
            eventually(lambda before=before: changed_share(before, preview()) > 0.5)
        game.xdotool("key", "Return")
        game.wait_for_title("New World")
        assert game.saved("New World", "recipe")["generator"] == "maze"
