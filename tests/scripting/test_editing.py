"""Editing at scale, as a player types and aims it."""

import threading
from concurrent.futures import Future
from contextlib import closing

import numpy as np
import pytest

from game import Build, OverhangError
from game.scripting.commands import Commands
from game.world.boxes import Box
from game.world.brushes import Brush
from tests.support.build_files import HOOK, placed, write_schem
from tests.support.play import game_at
from tests.support.worlds import block_at, fill

AREA = Box((-40, 0, -40), (40, 60, 40))


@pytest.fixture
def game(void):
    return game_at(void, (0.5, 30, 0.5), flying=True)


@pytest.fixture
def commands(game, tmp_path):
    with closing(Commands(game, tmp_path)) as commands:
        yield commands


@pytest.fixture
def run(commands):
    def run(*lines):
        replies = [commands.run(line) for line in lines]
        commands.editor.jobs.finish()
        return [reply.result() if isinstance(reply, Future) else reply for reply in replies][-1]

    return run


def blocks_in(world):
    """By their cell in the world."""
    found = placed(Build.cut_from(world, AREA))
    return {tuple(np.add(cell, AREA.start).tolist()): name for cell, name in found.items()}


@pytest.mark.parametrize(
    "line",
    [
        "/fill glass",
        "/replace stone glass",
        "/hollow",
        "/hollow glass",
        "/sphere glass",
        "/sphere glass 20",
        "/cylinder glass",
        "/cylinder glass 20 3",
        "/paste -30 5 -30",
    ],
)
def test_each_is_one_step_to_undo_and_redo(void, run, line):
    run("/select -25 10 -20 20 19 25", "/fill stone", "/copy")
    before = void.read(AREA)
    run(line)
    after = void.read(AREA)
    assert (after != before).any()
    for step, expected in (("/undo", before), ("/redo", after)):
        run(step)
        assert (void.read(AREA) == expected).all()


def test_commands_take_effect_in_the_order_they_are_typed(void, run):
    run(
        "/select -39 5 -39 39 5 39",
        "/fill stone",
        "/replace stone glass",
        "/setblock 0 5 0 bricks",
        "/fill sandstone",
        "/undo",
    )
    assert [block_at(void, (x, 5, 0)) for x in (0, 39)] == ["bricks", "glass"]


def test_spheres_and_cylinders_are_round_and_hollowing_leaves_a_shell(void, run):
    run("/select -10 10 -10 10 30 10", "/sphere stone")
    offsets = np.indices((21, 21, 21)).reshape(3, -1).T - 10
    ball = {(x, y + 20, z) for x, y, z in offsets.tolist() if x * x + y * y + z * z <= 10.5**2}
    assert set(blocks_in(void)) == ball
    run("/hollow")
    steps = np.vstack([np.eye(3, dtype=int), -np.eye(3, dtype=int)])
    shell = {cell for cell in ball if not ball.issuperset(map(tuple, (steps + cell).tolist()))}
    assert set(blocks_in(void)) == shell
    run("/fill air", "/cylinder stone")
    assert set(blocks_in(void)) == {
        (x, y, z) for x, mid, z in ball if mid == 20 for y in range(10, 31)
    }
    assert run("/fill air", "/hollow glass") == f"Changed {21**3 - 19**3:,} blocks."


def test_replacing_keeps_the_way_that_stairs_face(void, run):
    fill(void, (0, 5, 0), (0, 5, 0), "oak_stairs[facing=east]")
    fill(void, (1, 5, 0), (1, 5, 0), "oak_stairs[facing=west]")
    run("/select 0 5 0 1 5 0", "/replace oak_stairs brick_stairs")
    run("/replace brick_stairs[ facing = west ] glass")
    assert blocks_in(void) == {(0, 5, 0): "brick_stairs[facing=east]", (1, 5, 0): "glass"}


def test_corners_and_pastes_go_where_the_player_aims(void, game, commands, run):
    editor = commands.editor
    fill(void, (-9, 20, -9), (9, 20, 60), "stone")
    fill(void, (0, 21, 11), (0, 21, 11), "oak_stairs[facing=east]")
    game.player.look = game.player.look.turned(0, 45)
    editor.mark_corner()
    game.player.look = game.player.look.turned(0, 45)
    editor.mark_corner()
    assert editor.selection == Box.between((0, 20, 0), (0, 21, 11))
    run("/copy", "/rotate", "/mirror z", "/paste")
    assert editor.clipboard.ghost
    editor.raised = 2
    assert editor.paste_box() == Box.at((-5, 23, 0), (12, 2, 1))
    editor.paste(editor.paste_box().start)
    editor.jobs.finish()
    assert (block_at(void, (-5, 24, 0)), editor.paste_box()) == ("oak_stairs", None)


def test_files_come_in_by_name_and_go_out_without_replacing_one(void, run, commands, tmp_path):
    (tmp_path / "builds").mkdir()
    write_schem(tmp_path / "builds" / "My Hook.schem", HOOK | {(2, 1, 3): "sponge"})
    assert commands.completions("/import my") == ["My Hook.schem"]
    assert "sponge with yellow_wool (1)" in run("/import my hook")
    run("/paste 0 0 0", "/select 0 0 0 2 1 3", "/export my hook", "/export a.GLB")
    assert placed(Build.load(tmp_path / "builds" / "my hook 2.schem")) == blocks_in(void)
    assert blocks_in(void) == HOOK | {(2, 1, 3): "yellow_wool"}
    assert (tmp_path / "builds" / "a.glb").read_bytes().startswith(b"glTF")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["/fill stone"], "Select a box first"),
        (["/rotate"], "Copy a selection first"),
        (["/sphere 5"], "Usage: /sphere"),
        (["/sphere stone 999"], "from 0 to 127"),
        (["/import nothing"], "no such file"),
        (["/select 0 0 0 1 1 1", "/replace stone"], "Usage: /replace"),
        (["/select 0 0 0 1 1 1", "/export ../a"], "cannot start with a dot"),
        (["/select 0 0 0 1 1 1", "/export a.vox"], "exported as"),
        (["/select 0 0 0 1 9 1", "/copy", "/paste 0 250 0"], "stick out"),
        (["/select 0 0 0 9999 255 9999", "/copy"], "at most"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(void, run, lines, message):
    with pytest.raises(OverhangError, match=message):
        run(*lines)
    assert void.chunks.unsaved_count == 0


def test_an_edit_under_way_is_in_no_save_and_keeps_what_is_built_meanwhile(void, commands):
    begun, go_on = threading.Event(), threading.Event()

    def paint(part, cells):
        cells[:, 0] = void.registry.id_of("stone")
        if part.start[0] > 0:
            begun.set()
            assert go_on.wait(60)

    commands.editor.apply(Brush(AREA, paint), "{}")
    assert begun.wait(60)
    assert (void.chunks.snapshot_unsaved(), block_at(void, (-40, 0, -40))) == ([], "air")
    fill(void, (-40, 9, -40), (-40, 9, -40), "glass")
    go_on.set()
    commands.editor.jobs.finish()
    assert [block_at(void, (-40, y, -40)) for y in (0, 9)] == ["stone", "glass"]
