import sqlite3
from contextlib import closing

import pytest

from game import OverhangError, World
from game.world.saves import (
    duplicate_world,
    rename_world,
    saved_worlds,
    trash_world,
    unused_name,
    world_path,
)
from game.world.store import Store
from game.world.thumbnail import decode_thumbnail


@pytest.fixture
def path(tmp_path):
    with World.create(tmp_path / "Home.world", seed=5) as world:
        world[0, 200, 0] = "glass"
    return tmp_path / "Home.world"


def alter(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


@pytest.mark.parametrize("name", ["demo", "새 세계", "it's 100% #1", "x.", "v1.2", "\N{ROCKET}"])
def test_a_plain_name_is_its_file(tmp_path, name):
    World.create(world_path(tmp_path, name), seed=1).close()
    assert [(world.name, world.seed) for world in saved_worlds(tmp_path)] == [(name, 1)]


@pytest.mark.parametrize(
    "name", ["", " ", "a/b", "../x", "a\\b", "CON", "<red>", "x" * 300, "\udc80"]
)
def test_a_name_that_some_system_cannot_store_is_refused(tmp_path, name):
    with pytest.raises(OverhangError, match="name"):
        world_path(tmp_path, name)


def test_letter_case_and_stray_spaces_find_the_same_world(path):
    assert world_path(path.parent, " home ") == world_path(path.parent, "Home.world") == path


def test_the_suggested_name_is_free(tmp_path):
    (tmp_path / "new world.world").touch()
    assert unused_name(tmp_path) == "New World 2"


def test_a_new_world_never_replaces_another(path):
    before = path.read_bytes()
    with pytest.raises(OverhangError, match="already exists"):
        World.create(path)
    assert path.read_bytes() == before


def test_a_second_writer_is_refused_and_the_list_still_reads_it(path):
    with World.open(path):
        with pytest.raises(OverhangError, match="already open"):
            World.open(path)
        assert saved_worlds(path.parent)[0].seed == 5
    World.open(path).close()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: path.write_bytes(b""), "it is empty"),
        (lambda path: path.write_bytes(b"just some text" * 99), "not a database"),
        (lambda path: alter(path, "PRAGMA user_version = 99"), "newer"),
        (lambda path: alter(path, "DELETE FROM meta WHERE key = 'seed'"), "damaged: its seed"),
        (
            lambda path: alter(path, "UPDATE meta SET value = '{' WHERE key = 'recipe'"),
            "its recipe cannot be read",
        ),
        (lambda path: alter(path, "UPDATE chunks SET blocks = x'00'"), "the chunk at x = 0"),
    ],
)
def test_a_damaged_file_is_named_and_left_alone(path, damage, message):
    damage(path)
    before = path.read_bytes()
    for _ in range(2):  # the first failure must not leave it locked
        with pytest.raises(OverhangError, match=message), World.open(path) as world:
            world[1, 200, 1] = "stone"
    assert path.read_bytes() == before
    assert [world.name for world in saved_worlds(path.parent)] == ["Home"]


def test_a_block_that_this_version_lacks_survives_a_save(path):
    with closing(Store.open(path)) as store:
        names = ["moon_rock" if name == "glass" else name for name in store.meta("blocks")]
        store.write({"blocks": names}, [])
    with World.open(path) as world:
        world[1, 200, 0] = "glass"
    with World.open(path) as world:
        assert [world[x, 200, 0] for x in (0, 1)] == ["moon_rock", "glass"]


@pytest.fixture
def home(tmp_path):
    with World.create(tmp_path / "Home.world", seed=5, recipe="flat") as world:
        world[1, 200, 1] = "bricks"
    return tmp_path / "Home.world"


def test_a_duplicate_is_whole_and_replaces_nothing(home):
    duplicate_world(home)
    duplicate_world(home)
    listed = {world.name: (world.seed, world.kind) for world in saved_worlds(home.parent)}
    assert listed == dict.fromkeys(["Home", "Home copy", "Home copy 2"], (5, "flat"))
    with World.open(home.with_stem("Home copy 2")) as world:
        assert world[1, 200, 1] == "bricks"


def test_renaming_refuses_a_taken_name_a_bad_one_and_a_world_in_use(home):
    duplicate_world(home)
    for name, message in (("home COPY", "already a world"), ("../x", "cannot"), (" ", "needs")):
        with pytest.raises(OverhangError, match=message):
            rename_world(home, name)
    with World.open(home):
        for change in (lambda: rename_world(home, "Away"), lambda: trash_world(home)):
            with pytest.raises(OverhangError, match="already open"):
                change()
    rename_world(home, "HOME")
    assert {world.name for world in saved_worlds(home.parent)} == {"HOME", "Home copy"}
    assert ".Home.world.lock" not in {path.name for path in home.parent.iterdir()}


@pytest.mark.parametrize("junk", [None, "", "not base64!", "AAAA", 5])
def test_a_thumbnail_that_cannot_be_read_is_left_out(junk):
    assert decode_thumbnail(junk) is None
