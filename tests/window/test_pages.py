"""The inventory, the command line, the map, settings and the list of worlds, in a real window."""

import math
import time
import tomllib
from contextlib import closing

import numpy as np
import pytest
from PIL import Image

from game import World
from game.play.controls import Action
from game.ui import inventory_page, settings_pages, world_page
from game.ui.menu import SAVED_WORLDS_AT, SETTINGS_AT
from game.ui.slots import slot_x
from game.ui.world_list import FIRST_ROW_Y
from game.world.store import Store
from game.world.thumbnail import decode_thumbnail
from tests.support.display import SCREEN
from tests.support.programs import (
    SETTINGS,
    RunningGame,
    changed_share,
    edge_share,
    overhang,
    saved_now,
)
from tests.support.worlds import eventually

pytestmark = pytest.mark.window
MANAGE_FIRST = (SAVED_WORLDS_AT[0] + 0.255, SAVED_WORLDS_AT[1] + FIRST_ROW_Y)


def remembered(config):
    path = config / "settings.toml"
    return tomllib.loads(path.read_text()) if path.exists() else {}


def blocks_after_quitting(game, *cells):
    game.process.terminate()
    game.finish()
    with World.open(game.saves / "stage.world") as world:
        return [world[cell] for cell in cells]


def test_blocks_are_searched_for_clicked_and_dragged_and_typing_moves_nothing(stage):
    before = saved_now(stage)
    stage.xdotool("key", "e", "sleep", 0.5, "key", "Tab")
    stage.xdotool("type", "we 3")
    stage.xdotool("key", *["BackSpace"] * 4)
    stage.xdotool("type", "white wool")
    time.sleep(0.5)
    stage.click_at(inventory_page.cell_place(0))
    stage.click_at((inventory_page.GRID_WIDTH / 2 - 0.05, inventory_page.TABS_Y))
    stage.point_at(inventory_page.cell_place(1))
    stage.xdotool("mousedown", 1, "sleep", 0.4)
    stage.point_at((slot_x(6), inventory_page.HOTBAR_Y))
    stage.xdotool("mouseup", 1, "sleep", 0.4, "key", "e", "sleep", 0.5)
    player = saved_now(stage)
    assert (player["hotbar"][0], player["hotbar"][6]) == ("white_wool", "lantern")
    assert (player["feet"], player["selected"]) == (before["feet"], 6)


def test_the_command_line_completes_remembers_and_undoes(stage):
    for _ in range(3):
        stage.command("/help")
    stage.xdotool("key", "slash")
    stage.xdotool("type", "fi\t3 250 3 3 250 3 red_wo\t")
    stage.xdotool("key", "Return", "sleep", 0.4)
    stage.command("tp ~2 ~ ~")
    stage.xdotool("key", "t", "Up", "Return", "sleep", 0.4)
    stage.command("/mark w 3e <red>")
    assert saved_now(stage)["feet"] == [4.5, 250, 0.5]
    assert stage.saved("stage", "marks") == {"w 3e <red>": [4.5, 250, 0.5]}
    stage.command("/fill 5 250 5 5 250 5 stone")
    stage.xdotool("key", "z", "z", "y", "sleep", 0.5)
    assert blocks_after_quitting(stage, (3, 250, 3), (5, 250, 5)) == ["red_wool", "air"]


def test_the_map_pans_zooms_and_teleports(stage):
    stage.xdotool("key", "m")
    stage.wait_for_title("stage", "paused")
    eventually(lambda: edge_share(stage.picture().crop((0, 100, 300, 600))) > 0.1)
    stage.point_at((0.25, 0))
    stage.xdotool("mousedown", 1, "sleep", 0.4)
    stage.point_at((0, 0))
    stage.xdotool("mouseup", 1, "sleep", 0.4)
    stage.click_at((0, 0), button=5)
    stage.click_at((0, 0.25), button=3)
    stage.wait_for_title("stage")
    x, _, z = saved_now(stage)["feet"]
    assert math.dist((x, z), (0.25 * 640, -0.25 * 640 * 1.3)) < 3


def test_the_map_of_a_dungeon_teleports_into_it(display, tmp_path):
    with RunningGame(display, tmp_path, "play", "a", "--recipe", "dungeon") as game:
        game.wait_for_title("a")
        game.xdotool("key", "m")
        game.wait_for_title("a", "paused")
        game.click_at((0.5, 0), button=3)
        game.wait_for_title("a")
        assert saved_now(game, "a")["feet"][1] < game.saved("a", "spawn")[1] - 5


def test_settings_apply_at_once_and_are_remembered(stage, config):
    def sides():
        return stage.picture().crop((0, 0, 260, 720))

    stage.xdotool("key", "Escape")
    stage.wait_for_title("stage", "paused")
    stage.click_at(SETTINGS)
    before = sides()
    stage.click_at(np.add(settings_pages.control_place("field_of_view"), (0.228, 0)))
    eventually(lambda: changed_share(before, sides()) > 0.1)
    for name in ("invert_mouse", "fast_mode", "frame_cap", "keys"):
        stage.click_at(settings_pages.control_place(name))
    stage.click_at(settings_pages.key_place(Action.FORWARD))
    stage.xdotool("key", "i", "Escape", "sleep", 0.4)
    stage.click_at(settings_pages.control_place("vsync"))
    old = stage.window
    stage.window = eventually(lambda: stage.find_window().replace(old, "").strip())
    stage.xdotool("windowactivate", "--sync", stage.window, "sleep", 0.5, "key", "Escape", "Escape")
    stage.wait_for_title("stage")
    # The floor, which the new window must have been given again.
    eventually(lambda: edge_share(stage.picture().crop((100, 400, 500, 600))) > 0.02)
    stage.xdotool("mousemove_relative", 0, 100, "sleep", 0.4)
    stage.hold("i", seconds=0.4)
    player = saved_now(stage)
    assert (player["pitch"], player["feet"][2] > 1) == (25, True)
    settings = remembered(config)
    assert [settings[name] for name in ("field_of_view", "frame_cap", "vsync")] == [110, 30, False]
    assert (settings["keys"]["forward"], settings["view_distance"]) == ("i", 192)


def test_f11_fills_the_screen_f1_hides_the_interface_and_f2_keeps_a_picture(stage):
    for size in (SCREEN, (1280, 720)):
        stage.xdotool("key", "F11")
        eventually(lambda size=size: tuple(stage.bounds()[2:]) == size)
    time.sleep(1)
    before = stage.picture()
    stage.xdotool("key", "F1")
    for hotbar_or_hint in ((390, 660, 890, 705), (1000, 20, 1260, 220)):
        eventually(
            lambda box=hotbar_or_hint: (
                changed_share(before.crop(box), stage.picture().crop(box)) > 0.6
            )
        )
    stage.xdotool("key", "F2", "sleep", 1.5)
    (path,) = (stage.saves / "screenshots").glob("*.png")
    with Image.open(path) as kept:
        assert changed_share(kept, stage.picture()) < 0.05


def test_a_paused_or_minimised_game_rests_and_wakes_again(stage):
    playing = stage.busy_share(1)
    stage.xdotool("key", "Escape", "sleep", 6)
    assert stage.busy_share() < playing / 5
    before = stage.picture()
    stage.click_at(SETTINGS)
    eventually(lambda: changed_share(before, stage.picture()) > 0.1)
    stage.xdotool("windowminimize", "--sync", stage.window, "sleep", 0.5)
    assert stage.busy_share() < playing / 5
    assert edge_share(decode_thumbnail(stage.saved("stage", "thumbnail"))) > 0.005


def test_water_moves_and_a_broken_block_throws_fragments(stage):
    def middle():
        return stage.picture().crop((440, 200, 840, 560))

    stage.xdotool("key", "F1", "sleep", 0.5, "click", 1)
    frames = [middle() for _ in range(12) if not time.sleep(0.1)]
    time.sleep(1.5)
    assert len({frame.tobytes() for frame in [*frames, middle()]}) >= 4
    assert middle() == middle()
    stage.command("/fill -9 250 2 9 250 9 water")
    time.sleep(4)
    before = middle()
    eventually(lambda: changed_share(before, middle()) > 0.02, 10)


def test_sound_reaches_the_device_and_the_volume_silences_it(display, tmp_path, config):
    def loudness(volume):
        (config / "settings.toml").write_text(f"volume = {volume}")
        (tmp_path / "alsoft.conf").write_text(
            f"drivers = wave\nsample-type = int16\n[wave]\nfile = {tmp_path / 'heard.wav'}\n"
        )
        arguments = ("play", "a", "--recipe", "flat")
        with RunningGame(
            display, tmp_path, *arguments, ALSOFT_CONF=str(tmp_path / "alsoft.conf")
        ) as game:
            game.wait_for_title("a")
            game.hold("w", seconds=1.5)
        return np.frombuffer((tmp_path / "heard.wav").read_bytes()[100:], "<i2").max()

    assert loudness(100) > 1000
    assert loudness(0) < 10


@pytest.mark.parametrize("size", [(800, 600), (1400, 840)])
def test_a_world_is_renamed_duplicated_and_deleted_into_the_trash(display, tmp_path, config, size):
    def names():
        return {path.stem for path in tmp_path.glob("*.world")}

    World.create(tmp_path / "a.world", seed=7, recipe="flat").close()
    with RunningGame(display, tmp_path) as game:
        game.wait_for_picture()
        game.xdotool("windowsize", "--sync", game.window, *size, "sleep", 1)
        eventually(lambda: game.busy_share(0.5) < 0.2)  # it has loaded, and drawn the new size
        game.click_at(MANAGE_FIRST)
        game.xdotool("key", "x", "ctrl+a", "a", "b", "Return", "sleep", 0.5)
        game.click_at(MANAGE_FIRST)
        game.click_at(world_page.DUPLICATE_AT)
        assert names() == {"ab", "ab copy"}
        game.click_at(MANAGE_FIRST)
        for answer, left in ((world_page.CANCEL_AT, 2), (world_page.CONFIRM_AT, 1)):
            game.click_at(world_page.DELETE_AT)
            game.click_at(answer)
            assert len(names()) == left
    with closing(Store.open(config / "Trash" / "files" / "ab copy.world")) as store:
        assert store.meta("seed") == 7


def test_damaged_settings_are_reported_in_the_menu_and_replaced(display, tmp_path, config):
    (config / "settings.toml").write_text("volume = loud")
    with RunningGame(display, tmp_path) as game:
        game.wait_for_picture()
        message = np.asarray(game.picture().crop((100, 610, 1180, 636)), int)
        assert (np.abs(message - (255, 168, 140)).max(axis=2) < 30).sum() > 100
        game.click_at(SETTINGS_AT)
        game.click_at(settings_pages.control_place("interface_scale"))
        assert eventually(lambda: remembered(config))["interface_scale"] == 125
    assert (config / "settings.damaged-1.toml").read_text() == "volume = loud"


@pytest.mark.parametrize(
    ("environment", "advice"),
    [
        ({"DISPLAY": "none"}, "Start Overhang from a desktop"),
        (
            {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLSL_VERSION_OVERRIDE": "120"},
            "graphics driver",
        ),
    ],
)
def test_one_message_says_why_there_can_be_no_window(display, tmp_path, environment, advice):
    result = overhang("--saves", tmp_path, **{"DISPLAY": display} | environment)
    assert (result.returncode, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert advice in line
