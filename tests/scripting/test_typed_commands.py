"""The commands that a player types."""

import math
from concurrent.futures import Future
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.errors import OverhangError
from game.play.game import Game
from game.scripting.commands import Commands
from game.space import EDGE
from game.world.open_world import OpenWorld
from tests.support.play import game_at, play
from tests.support.worlds import block_at, fill


@pytest.fixture
def game(world):
    return Game(world)


@pytest.fixture
def commands(game):
    with closing(Commands(game)) as commands:
        yield commands


def test_help_names_every_command(commands):
    listed = [line.split()[0] for line in commands.run("/help").splitlines()]
    assert listed == [f"/{name}" for name in commands.completions("")]
    assert commands.run(" HELP /tp ").startswith("/tp X Y Z")
    assert commands.run("seed") == "Seed 1"


def test_teleporting_to_coordinates_the_surface_a_mark_and_the_spawn(game, commands):
    body, start = game.player.body, game.player.body.feet
    commands.run("/tp 10, 200, -7.25")
    assert body.feet == (10.5, 200, -7.25)
    commands.run("/mark My Tower")
    commands.run("/tp ~5 ~-10 ~")
    assert body.feet == (15.5, 190, -7.25)
    fill(game.world, (5000, 240, 5000), (5000, 240, 5000), "stone")
    commands.run("/tp 5000 5000")
    assert body.feet == (5000.5, 241, 5000.5)
    commands.run("/tp my tower")
    assert body.feet == (10.5, 200, -7.25)
    commands.run("/spawn")
    assert body.feet == start
    commands.run("/unmark MY TOWER")
    assert not game.marks


def test_teleporting_into_rock_ends_above_it_and_says_so(void):
    fill(void, (320, 0, 0), (320, 63, 0), "stone")
    assert Commands(Game(void)).run("/tp 320 20 0") == "You are at 320 64 0."


def test_a_door_is_set_whole_and_a_name_may_have_spaces(game, commands):
    commands.run("/setblock 0 250 0 Dark Oak door")
    halves = [block_at(game.world, (0, y, 0)) for y in (250, 251)]
    assert halves == ["dark_oak_door", "dark_oak_door[half=upper]"]


def test_time_is_set_stopped_and_started(game, commands):
    for line, hour in (("/time noon", 12), ("/time set 18:30", 18.5), ("/time 24", 0)):
        commands.run(line)
        assert game.clock.hour == hour
    commands.run("/time 6 stop")
    play(game, 5)
    assert commands.run("/time") == "It is 6:00. Time stands still."
    commands.run("/time start")
    play(game, 5)
    assert game.clock.hour == pytest.approx(6.1)


def test_speed_multiplies_flying(void):
    game = game_at(void, (0.5, 100, -60), flying=True)
    Commands(game).run("/speed 2")
    trail = play(game, 3, "FORWARD")
    assert math.dist(trail[-1], trail[-61]) == pytest.approx(2 * 10.92, rel=0.01)


def test_fill_is_one_step_to_undo_and_redo(game, commands):
    commands.run("/fill 20 255 3 -20 250 -3 Oak_Stairs[half=top, facing=east]")
    commands.editor.jobs.finish()
    stairs, corners = "oak_stairs[facing=east,half=top]", ((-20, 250, -3), (20, 255, 3))
    for line, block in (("/seed", stairs), ("/undo", "air"), ("/redo", stairs)):
        commands.run(line)
        assert [block_at(game.world, corner) for corner in corners] == [block, block]


@pytest.mark.parametrize("name", ["jungle", "Frozen sea", "maze", "dungeon"])
def test_locate_finds_a_place_that_tp_goes_to(game, commands, name):
    assert "The nearest" in commands.run(f"/locate {name}").result()
    commands.run(f"/tp {name}")
    name, generator = name.lower().replace(" ", "_"), game.world.generator
    x, y, z = map(math.floor, game.player.body.feet)
    entrances = {plan.entrance: plan.kind for plan in generator.structures((x, z), 1)}
    assert name in (generator.biome(x, z), entrances.get((x, y, z)))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("/tipe", "Did you mean 'time'"),
        ("/tp", "Usage: /tp"),
        ("/tp 1 nan 1", "y is a number from 0"),
        ("/tp 1e99 5", "x is a number"),
        ("/tp ~ ~-999 ~", "y lies between"),
        ("/tp home", "Name one with /mark"),
        ("/mark 5th", "starts with a letter"),
        ("/time stop teatime", "The hour is a number"),
        ("/speed inf", "from 0.1 to 10"),
        ("/locate jungel", "Did you mean 'jungle'"),
        ("/fill 0 0 0 1 1 1 stoen", "Did you mean 'stone'"),
        ("/fill 0 0 0 1 1 1 oak_slab[type=tpo]", "Did you mean 'type=top'"),
        ("/fill 0 0 0 1 256 1 stone", "from 0 to 255"),
        ("/fill -29999999 0 -29999999 29999999 0 29999999 stone", "at most 67,108,864"),
        ("/fill 0 0 0 99999 0 0 stone", "4,096 chunks"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(game, commands, line, message):
    before = game._describe()
    with pytest.raises(OverhangError, match=message):
        commands.run(line)
    assert (game._describe(), game.world.chunks.unsaved_count) == (before, 0)


NUMBERS = [
    "~",
    "~1",
    "~-1e9",
    "0",
    "-5",
    "255",
    "1e3",
    "nan",
    "-inf",
    str(-EDGE),
    str(EDGE - 1),
    ",",
]
NAMES = ["tp", "time", "mark", "unmark", "speed", "fill", "help", "undo", "spawn"]
NAMES += [
    "select",
    "replace",
    "hollow",
    "sphere",
    "cylinder",
    "rotate",
    "mirror",
    "paste",
    "import",
]


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(NAMES), st.lists(st.sampled_from(NUMBERS) | st.text(max_size=3), max_size=7))
def test_whatever_is_typed_the_game_can_still_be_saved(game, commands, name, words):
    line = " ".join([name, *words])
    commands.completions(line)
    try:
        assert isinstance(commands.run(line), str | Future)
    except OverhangError:
        return
    commands.editor.jobs.finish()
    game.autosave.save().result()
    assert Game(game.world).player.body.feet == game.player.body.feet


def test_completion_offers_commands_places_biomes_and_blocks(commands):
    commands.run("/mark Home")
    assert commands.completions("/s")[:3] == ["spawn", "speed", "seed"]
    assert commands.completions("/tp h") == ["Home"]
    assert commands.completions("/locate  fro") == ["frozen_sea"]
    assert commands.completions("/fill ~ ~ ~ ~ ~ ~ red_wo") == ["red_wool"]


def test_marks_time_and_speed_are_saved(tmp_path):
    with closing(OpenWorld.create(tmp_path / "a.world", 1, "flat")) as world:
        game = Game(world)
        for line in ("/mark 집", "/time 20 stop", "/speed 2"):
            Commands(game).run(line)
        game.autosave.save().result()
    with closing(OpenWorld.open(tmp_path / "a.world")) as world:
        assert Game(world)._describe() == game._describe()
