"""Damaged files, backups, copies, odd names and limits, through the real program."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
import zstandard

from game import World
from game.errors import DamageError
from game.paths import ASSETS
from game.play.game import Game
from game.world import backups
from game.world.open_world import OpenWorld
from game.world.saves import rename_world
from game.world.store import Store
from tests.support.programs import ROOT, overhang
from tests.support.worlds import block_at, fill

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def home(tmp_path):
    with World.create(tmp_path / "Home.world", seed=5) as world:
        world[0:48, 250, 0] = "bricks"
    return tmp_path / "Home.world"


def run(home, *arguments):
    return overhang(*arguments, "--saves", home.parent)


def script(text, *arguments, **options):
    program = [sys.executable, "-c", f"import sys\n{text}", *map(str, arguments)]
    return subprocess.run(program, cwd=ROOT, capture_output=True, text=True, **options)


def flip_a_bit_of(path, content):
    data = bytearray(path.read_bytes())
    data[data.index(content) + len(content) // 2] ^= 1
    path.write_bytes(data)


def spoil_a_chunk(path):
    with closing(Store.open(path)) as store:
        packed = store.chunk((1, 0))
    flip_a_bit_of(path, packed)


def lose_a_chunk_from_the_index(path):
    with closing(sqlite3.connect(path)) as database:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'sqlite_autoindex_chunks_1'"
        (page,), (size,) = (database.execute(q).fetchone() for q in (query, "PRAGMA page_size"))
    with path.open("r+b") as file:
        file.seek((page - 1) * size + 3)  # the number of cells on the page
        file.write((2).to_bytes(2))


def plant_a_bomb(path):
    with closing(Store.open(path)) as store:
        store.write({}, [((1, 0), zstandard.compress(bytes(2**28)))])


DAMAGES = {
    "x = 16, z = 0 fails its checksum": spoil_a_chunk,
    "x = 32, z = 0": lose_a_chunk_from_the_index,
    "wrong size": plant_a_bomb,
    "its recipe": lambda path: flip_a_bit_of(path, b'"sea_level": 76'),
    "malformed": lambda path: os.truncate(path, path.stat().st_size // 2),
    "it is empty": lambda path: os.truncate(path, 0),
    "not a database": lambda path: path.write_bytes(b"a letter to a friend" * 99),
}


@pytest.mark.parametrize("fault", DAMAGES)
def test_damage_is_named_and_left_alone_until_a_backup_is_restored(home, fault):
    assert run(home, "check", "home").returncode == 0
    DAMAGES[fault](home)
    damaged, checked = home.read_bytes(), run(home, "check", "home")
    assert (checked.returncode, fault in checked.stdout) == (1, True), checked.stdout
    with pytest.raises(DamageError), World.open(home) as world:
        world[0:48, 251, 0] = "glass"
    assert home.read_bytes() == damaged

    assert run(home, "restore", "home").returncode == 0
    assert (backups.backup_folder(home) / "replaced.world").read_bytes() == damaged
    with World.open(home) as world:
        assert {world[x, 250, 0] for x in range(48)} == {"bricks"}


def test_the_rest_stays_playable_and_the_damaged_chunk_is_never_written(home):
    spoil_a_chunk(home)
    before = len(backups.backups_of(home))
    with closing(OpenWorld.open(home)) as world:
        game = Game(world)
        fill(world, (0, 251, 0), (47, 251, 0), "glass")
        game.autosave.save().result()
        assert [block_at(world, (x, 251, 0)) for x in (0, 16, 32)] == ["glass", "air", "glass"]
        assert block_at(world, (16, 0, 0)) == "unknown"
        assert "x = 16, z = 0" in world.problems[0]
    assert "fails its checksum" in run(home, "check", "home").stdout
    assert len(backups.backups_of(home)) == before, "a damaged copy is no backup"


def test_a_world_from_a_newer_version_is_left_untouched(home):
    with closing(sqlite3.connect(home)) as database:
        database.execute("PRAGMA user_version = 2")
    before = home.read_bytes()
    for command in ("check", "restore", "play"):
        result = run(home, command, "home")
        assert (result.returncode, "newer Overhang" in result.stderr) == (1, True)
    assert home.read_bytes() == before


def test_backups_roll_and_follow_their_world(home, monkeypatch):
    for spacing, kept in ((600, 2), (0, backups.MOST_BACKUPS)):
        monkeypatch.setattr(backups, "SPACING_SECONDS", spacing)
        for y in range(6):
            with World.open(home) as world:
                world[0, 240 + y, 0] = "glass" if spacing else "stone"
        assert len(backups.backups_of(home)) == kept
    rename_world(home, "Away")
    (away := home.with_name("Away.world")).unlink()
    backups.restore(away)
    with World.open(away) as world:
        assert world[0, 245, 0] == "stone"
    away.unlink()
    World.create(away, seed=6, recipe="flat").close()
    backups.restore(away, backups.backups_of(away)[-1].number)
    with World.open(away) as world:
        assert world.seed == 6, "a new world does not inherit the backups of its namesake"


def test_a_second_writer_is_refused_and_readers_are_not(home, tmp_path):
    with World.open(home):
        for command in (("generate", "home", "--radius", 0), ("restore", "home")):
            assert "already open" in run(home, *command).stderr
        picture = ("-o", tmp_path / "a.png")
        for command in (("worlds",), ("check", "home"), ("map", "home", "--size", 64, *picture)):
            assert run(home, *command).returncode == 0


def test_a_world_looks_the_same_after_blocks_and_recipes_have_changed(home, tmp_path):
    assets = shutil.copytree(ASSETS, tmp_path / "assets")
    blocks, recipe = assets / "blocks.toml", assets / "recipes" / "overworld.toml"
    lines = blocks.read_text("utf-8").splitlines()
    stone = next(number for number, line in enumerate(lines) if line.startswith("stone = "))
    lines[stone - 1 : stone + 1] = [lines[stone], 'marble = { like = "stone" }', lines[stone - 1]]
    blocks.write_text(
        "\n".join(line for line in lines if not line.startswith("red_carpet ")), "utf-8"
    )
    recipe.write_text(
        recipe.read_text("utf-8").replace("sea_level = 76", "sea_level = 99"), "utf-8"
    )
    with World.open(home) as world:
        world[0, 251, 0] = "red_carpet"
        expected = np.array(world.block_names)[world[-20:20, :, -20:20]]
    result = script(
        "import pathlib, numpy, game.paths; game.paths.ASSETS = pathlib.Path(sys.argv[1])\n"
        "with game.World.open(sys.argv[2]) as world:\n"
        "    numpy.save(sys.argv[3], numpy.array(world.block_names)[world[-20:20, :, -20:20]])\n"
        "    assert world._world.registry.states[world[0:1, 251, 0][0]].name == 'unknown'\n"
        "    world[1, 251, 0] = 'marble'",
        *(assets, home, tmp_path / "seen.npy"),
    )
    assert result.returncode == 0, result.stderr
    assert (np.load(tmp_path / "seen.npy") == expected).all()
    with World.open(home) as world:
        assert [world[x, 251, 0] for x in (0, 1)] == ["red_carpet", "marble"]


def test_the_first_format_opens_block_for_block_from_its_one_file(tmp_path):
    """The fixture is never made again. A later format opens it through a migration."""
    path = Path(shutil.copy(FIXTURES / "format_1.world", tmp_path))
    assert run(path, "check", "format_1").returncode == 0
    with np.load(FIXTURES / "format_1.npz") as saved, World.open(path) as world:
        found = np.array(world.block_names)[world[-32:32, :, -32:32]]
        assert (found == saved["names"][saved["ids"]]).all()
    with closing(OpenWorld.open(path)) as world:
        game = Game(world)
        assert (game.player.body.feet, game.marks) == ((3.5, 250, -4.5), {"home": (1, 2, 3)})


@pytest.mark.parametrize("name", ["x.", "새 세계", "🌋", "it's 100% #1", "--seed"])
def test_an_odd_name_is_kept_as_typed(tmp_path, name):
    options = ("--radius", 0, "--recipe", "flat", "--saves", tmp_path)
    assert overhang("generate", *options, "--", name).returncode == 0
    assert overhang("worlds", "--saves", tmp_path).stdout.startswith(f"{name}  ")
    assert backups.backups_of(tmp_path / f"{name}.world")


@pytest.mark.parametrize("name", ["a/b", "../x", "CON", "<red>", "x" * 300, "HOME"])
def test_a_name_that_cannot_be_kept_is_refused_with_the_reason(home, name):
    before = sorted(home.parent.parent.rglob("*.world"))
    result = run(home, "generate", name, "--radius", 0, "--seed", 6)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert sorted(home.parent.parent.rglob("*.world")) == before


def test_what_is_too_large_is_refused_under_a_memory_cap(home):
    plant_a_bomb(home)
    result = script(
        "import resource, psutil\n"
        "from game import World\n"
        "from game.cli import main\n"
        "from game.errors import OverhangError\n"
        "from game.play.game import Game\n"
        "from game.scripting.commands import Commands\n"
        "world = World.open(sys.argv[1]); world[0, 0, 0]\n"
        "resource.setrlimit(resource.RLIMIT_AS, [psutil.Process().memory_info().vms + 2**27] * 2)\n"
        "typed = lambda line: lambda: Commands(Game(world._world)).run(line)\n"
        "for attempt in [\n"
        "    lambda: world[16, 0, 0], lambda: world[0:10**7, :, 0:10**7],\n"
        "    lambda: world[float('nan'), 0, 0], lambda: world.height(10**9, 0),\n"
        "    typed('/fill 0 0 0 99999 255 99999 stone'), typed('/tp nan 0 inf'),\n"
        "    lambda: main(['generate', 'a', '--radius', '9999999']),\n"
        "    lambda: main(['map', '--size', '99999999', '-o', 'a.png']),\n"
        "    lambda: main(['shot', '--at=nan,0,0', '-o', 'a.png']),\n"
        "]:\n"
        "    try: attempt()\n"
        "    except (OverhangError, SystemExit): print('refused')",
        home,
    )
    assert result.stdout.split() == ["refused"] * 9, result.stderr
