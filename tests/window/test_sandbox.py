"""Scripts, large edits and resource packs, in a real window."""

import socket
import sys
import time

import numpy as np
import psutil
import pytest
from mcpi.minecraft import Minecraft

from game import World
from game.ui import settings_pages
from game.ui.choice_page import choice_place
from tests.support.build_files import HOOK, write_schem
from tests.support.packs import png, write_pack
from tests.support.programs import (
    ROOT,
    SCRIPTING,
    SETTINGS,
    RunningGame,
    changed_share,
    overhang,
)
from tests.support.worlds import eventually

pytestmark = pytest.mark.window
RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def share_of(game, hue):
    """Of the picture, in which that one of r, g and b is far ahead."""
    pixels = np.asarray(game.picture(), int)
    return (pixels[..., hue] > 2.5 * np.delete(pixels, hue, axis=2).max(axis=2) + 20).mean()


def listening(game):
    found = psutil.Process(game.process.pid).net_connections()
    return [tuple(each.laddr) for each in found if each.status == psutil.CONN_LISTEN]


def test_the_live_examples_build_in_the_running_game(display, tmp_path):
    options = ("play", "a", "--seed", "1", "--recipe", "flat", "--scripting", "--port", "0")
    with RunningGame(display, tmp_path, *options) as game:
        game.wait_for_title("a")
        ((_, port),), before = listening(game), game.picture()
        # As when the player goes to an editor: the game must not pause, or hide the view.
        game.xdotool("windowfocus", game.xdotool("search", "--maxdepth", 0, "--name", "").strip())
        time.sleep(1)
        game.wait_for_title("a")
        for name in ("house", "maze"):
            result = overhang(ROOT / "examples" / f"{name}.py", port, program=[sys.executable])
            assert result.returncode == 0, result.stderr
            eventually(lambda before=before: changed_share(before, game.picture()) > 0.2)
            before = game.picture()
        game.process.terminate()
        game.finish()
    with World.open(tmp_path / "a.world") as world:
        x, y, z = world.spawn
        assert world[x, y + 1, z + 8] == "oak_door[facing=south,half=upper]"
        assert world[x + 19, world.height(x + 19, z + 19), z + 19] == "lime_wool"


def test_scripting_is_off_until_the_pause_menu_switches_it_on(display, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    program = (
        f"import game.cli, game.scripting.pi.port as p; p.DEFAULT_PORT = {port}; game.cli.main()"
    )
    options = ("play", "a", "--recipe", "flat")
    with RunningGame(
        display, tmp_path, *options, program=(sys.executable, "-c", program), cwd=ROOT
    ) as game:
        game.wait_for_title("a")
        game.xdotool("key", "Escape")
        game.wait_for_title("a", "paused")
        assert listening(game) == []
        game.click_at(SCRIPTING)
        assert eventually(lambda: listening(game)) == [("127.0.0.1", port)]
        mc = Minecraft.create(port=port)
        with mc.conn.socket:
            mc.setBlocks(-9, 0, 3, 9, 9, 3, 152)
            eventually(lambda: share_of(game, 0) > 0.2)
            game.xdotool("key", "Escape")
            game.wait_for_title("a")
            game.command("hello, script")
            assert eventually(mc.events.pollChatPosts)[0].message == "hello, script"
            game.xdotool("click", 3)
            assert tuple(eventually(mc.events.pollBlockHits)[0].pos) == (0, 1, 3)
            game.xdotool("key", "Escape")
            game.wait_for_title("a", "paused")
            game.click_at(SCRIPTING)
            with pytest.raises(ConnectionError):
                mc.conn.socket.recv(1)
        assert listening(game) == []


def test_a_box_is_selected_filled_copied_turned_and_pasted(stage):
    def outline():
        return (np.abs(np.asarray(stage.picture(), int) - (255, 209, 51)).max(axis=2) < 12).sum()

    assert outline() < 50
    stage.xdotool("key", "b", "sleep", 0.3)
    stage.command("/tp ~3 ~ ~")
    stage.xdotool("key", "b")
    eventually(lambda: outline() > 300)
    stage.command("/fill redstone_block")
    stage.xdotool("key", "c", "r", "b")
    stage.command("/tp 20 250 0")
    eventually(lambda: outline() < 50)
    before = stage.picture()
    stage.xdotool("key", "v")
    eventually(lambda: changed_share(before, stage.picture()) > 0.05)
    assert share_of(stage, 0) < 0.01, "the ghost is pale"
    stage.xdotool("click", 3)
    eventually(lambda: share_of(stage, 0) > 0.03)
    stage.command(f"/import {write_schem(stage.saves / 'hook.schem', HOOK)}")
    stage.command("/paste 30 250 30")
    stage.process.terminate()
    stage.finish()
    with World.open(stage.saves / "stage.world") as world:
        red = np.argwhere(world[0:30, 249:251, 0:9] == world.block_id("redstone_block")).tolist()
        assert red == [*([x, 0, 2] for x in range(4)), *([20, 1, z] for z in range(2, 6))]
        assert world[32, 250, 30] == "red_wool"


def test_a_resource_pack_is_chosen_in_the_settings_and_its_strips_play(stage, config):
    (config / "resource_packs").mkdir()
    # Whenever it is chosen, a later frame than the first is due at once.
    notes = b'{"animation": {"frames": [{"index": 1, "time": 0.01}, 0, 1], "frametime": 30}}'
    files = {"sandstone_top.png": png(RED, BLUE, side=64), "sandstone_top.png.mcmeta": notes}
    write_pack(config / "resource_packs" / "My Pack.zip", files)
    stage.xdotool("key", "Escape")
    stage.wait_for_title("stage", "paused")
    for place in (SETTINGS, settings_pages.control_place("textures"), choice_place(1)):
        stage.click_at(place)
    time.sleep(0.5)
    stage.xdotool("key", "Escape", "Escape")
    stage.wait_for_title("stage")
    for hue in (0, 2, 0):
        eventually(lambda hue=hue: share_of(stage, hue) > 0.5)
    assert 'resource_pack = "My Pack.zip"' in (config / "settings.toml").read_text()
    stage.process.terminate()
    stage.finish()
