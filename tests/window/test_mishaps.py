"""Full disks, errors, kills and damage while the game is played."""

import json
import os
import resource
import signal
import sys
import time

import pytest

from game import World
from game.ui import unsaved_page, world_page
from game.ui.choice_page import choice_place
from game.world.checking import faults_in
from tests.durability.test_damage import spoil_a_chunk
from tests.support.programs import ROOT, RunningGame, changed_share, overhang
from tests.support.worlds import eventually
from tests.window.test_playing import FIRST_WORLD

pytestmark = pytest.mark.window
CELL, BUILD = (0, 252, 9), "/setblock 0 252 9 bricks"


def block_in(path):
    with World.open(path) as world:
        return world[CELL]


def limit_files(game, size):
    """No write can reach past that many bytes of a file, as on a full disk."""
    resource.prlimit(game.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def asks_before_closing(game):
    game.run("wmctrl", "-i", "-c", game.window)
    game.wait_for_title("stage", "paused")


def test_a_kill_loses_at_most_five_seconds(stage):
    stage.command(BUILD)
    time.sleep(5)
    stage.process.kill()
    stage.process.wait()
    assert block_in(stage.saves / "stage.world") == "bricks"


@pytest.mark.parametrize("size", [0, 60_000])
def test_on_a_full_disk_the_player_is_told_and_asked_and_loses_nothing(stage, size):
    stage.command("/tp 0.5 250 0.5")
    time.sleep(4)
    warning = (450, 565, 830, 600)
    before = stage.picture().crop(warning)
    limit_files(stage, size)
    stage.command(BUILD)
    eventually(lambda: changed_share(before, stage.picture().crop(warning)) > 0.1)
    asks_before_closing(stage)
    stage.click_at(unsaved_page.RETRY_AT)
    assert stage.process.poll() is None
    limit_files(stage, resource.RLIM_INFINITY)
    stage.click_at(unsaved_page.RETRY_AT)
    stage.finish()
    assert faults_in(stage.saves / "stage.world") == []
    assert block_in(stage.saves / "stage.world") == "bricks"


def test_saving_goes_on_by_itself_and_leaving_without_it_keeps_the_file_sound(stage):
    limit_files(stage, 60_000)
    stage.command("/mark first")
    time.sleep(4)
    limit_files(stage, resource.RLIM_INFINITY)
    eventually(lambda: stage.saved("stage", "marks"))
    limit_files(stage, 60_000)
    stage.command(BUILD)
    asks_before_closing(stage)
    stage.click_at(unsaved_page.ABANDON_AT)
    stage.finish()
    assert faults_in(stage.saves / "stage.world") == []
    assert block_in(stage.saves / "stage.world") == "air"


def test_at_a_shutdown_a_world_whose_folder_fails_is_saved_elsewhere(stage, config):
    # SQLite cannot make its journal where a folder has that name. Not even root can.
    eventually(lambda: stage.saved("stage", "marks") is not None)
    (stage.saves / "stage.world-journal").mkdir()
    stage.command(BUILD)
    stage.process.send_signal(signal.SIGTERM)
    rescued = config / "rescued_worlds" / "stage.world"
    assert str(rescued) in stage.process.communicate(timeout=60)[0]
    assert block_in(rescued) == "bricks"


@pytest.mark.parametrize(
    "faulty",
    ["streaming.workers.build_mesh", "play.game.Game.advance", "view.gl.QuadBuffers.draw"],
)
def test_an_error_saves_the_world_writes_a_log_and_leads_to_the_menu(
    display, tmp_path, config, faulty
):
    World.create(tmp_path / "a.world", seed=1).close()
    program = (
        "import os, pkgutil, game.view.window, game.cli\n"
        f"owner, name = 'game.{faulty}'.rsplit('.', 1)\n"
        "owner = pkgutil.resolve_name(owner); work = getattr(owner, name)\n"
        f"fails = lambda: os.path.exists({str(tmp_path / 'now')!r})\n"
        "setattr(owner, name, lambda *given: 1 / 0 if fails() else work(*given))\n"
        "raise SystemExit(game.cli.main())"
    )
    with RunningGame(display, tmp_path, program=(sys.executable, "-c", program), cwd=ROOT) as game:
        game.wait_for_picture()
        game.click_at(FIRST_WORLD)
        game.wait_for_title("a")
        game.command(BUILD)
        (tmp_path / "now").touch()
        if "build_mesh" in faulty:  # the others fail at once, and the menu would get the keys
            game.command("/tp 900 900")
        game.wait_for_title()
        (log,) = (config / "logs").iterdir()
        assert "ZeroDivisionError" in log.read_text("utf-8")
        assert block_in(tmp_path / "a.world") == "bricks"


def test_a_damaged_world_is_played_around_and_restored_from_the_menu(display, tmp_path):
    with World.create(path := tmp_path / "a.world", seed=1, recipe="flat") as world:
        world[0:48, 252, 9] = "bricks"
    spoil_a_chunk(path)
    with RunningGame(display, tmp_path, "play", "a") as game:
        game.wait_for_title("a")
        game.process.terminate()
        game.finish()
    assert len(faults_in(path)) == 1
    os.truncate(path, 0)
    with RunningGame(display, tmp_path) as game:
        game.wait_for_picture()
        for place in (FIRST_WORLD, world_page.RESTORE_AT, choice_place(0)):
            game.click_at(place)
        eventually(lambda: path.stat().st_size)
        game.click_at(FIRST_WORLD)
        game.wait_for_title("a")
    assert block_in(path) == "bricks"


def test_names_in_other_scripts_have_letters_of_their_own(display, tmp_path):
    pictures = []
    for name in ("새 세계 🌋", "내 나라 🌲"):
        World.create(tmp_path / name / f"{name}.world", seed=1, recipe="flat").close()
        with RunningGame(display, tmp_path / name) as game:
            game.wait_for_picture()
            pictures.append(game.picture().crop((780, 192, 900, 218)))
    assert changed_share(*pictures) > 0.05


def test_a_short_soak(display):
    program = (sys.executable, "-m", "tools.soak")
    options = ("--minutes", 0.5, "--visits", 10, "--seed", 1)
    result = overhang(*options, program=program, cwd=ROOT, DISPLAY=display)
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout.splitlines()[-1])["blocks_checked"] > 100
