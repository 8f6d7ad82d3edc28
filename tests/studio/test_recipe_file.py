"""Saving, reloading, and keeping what is unsaved."""

import pytest

from game import World
from game.errors import InvalidValueError, SaveError
from game.studio.recipe_file import RecipeFile
from game.studio.shelf import Shelf
from game.terrain.recipes import PLANETS, WORLD_TYPES

MINE = '# My island\nextends = "island"\nradius = 120  # small\n'


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path)


@pytest.fixture
def mine(shelf, tmp_path):
    (tmp_path / "mine.toml").write_text(MINE, "utf-8")
    return RecipeFile(shelf, tmp_path / "mine.toml", 5)


@pytest.mark.parametrize("name", [*WORLD_TYPES, *PLANETS])
def test_a_saved_recipe_opens_as_it_was_with_its_seed(shelf, name):
    file = RecipeFile(shelf, name, -(2**63))
    file.save(file.path_for(" Mine "))
    assert RecipeFile(shelf, shelf.menu(False)["Mine"]).draft.version == file.draft.version


def test_a_recipes_seed_is_used_unless_another_is_given(tmp_path):
    (path := tmp_path / "a.toml").write_text('extends = "flat"\nseed = "gargamel"', "utf-8")
    with World.create(None, recipe=path) as own, World.create(None, 0, path) as other:
        assert (own.seed, other.seed) == (-1623774494, 0)


def test_saving_keeps_the_users_comments(mine, shelf):
    mine.draft.set(("radius",), 200)
    mine.draft.set(("noise", "octaves"), 2)
    mine.save(mine.path_for("mine"))
    text = mine.path.read_text("utf-8")
    assert ("# My island" in text, "# small" in text, len(text) < 200) == (True, True, True)
    assert RecipeFile(shelf, mine.path).draft.version == mine.draft.version


def test_a_change_that_extends_cannot_say_is_still_saved(mine, shelf):
    mine.draft.remove(("land", "zones", "rock"))
    mine.save(mine.path)
    assert RecipeFile(shelf, mine.path).draft.version == mine.draft.version


def test_a_file_changed_elsewhere_reloads_and_a_mistake_keeps_the_last_good_recipe(mine):
    mine.path.write_bytes(MINE.replace("120", "1500").replace("\n", "\r\n").encode("utf-8-sig"))
    mine.follow()
    assert (mine.draft.version.recipe.radius, mine.draft.version.seed) == (1500, 5)
    mine.path.write_text(MINE.replace("radius", "radios"), "utf-8")
    mine.follow()
    assert "Did you mean 'radius'?" in mine.fault
    assert mine.draft.version.recipe.radius == 1500
    with pytest.raises(InvalidValueError, match="has a mistake"):
        mine.save(mine.path)
    mine.path.write_text(MINE, "utf-8")
    mine.follow()
    assert (mine.fault, mine.draft.version.recipe.radius) == ("", 120)


def test_a_reload_loses_no_unsaved_change(mine, shelf):
    mine.draft.set(("height",), 111)
    mine.path.write_text(MINE + "height = 80\n", "utf-8")
    mine.follow()
    mine.keep_changes()
    assert mine.draft.version.recipe.height == 80
    assert [RecipeFile(shelf, path).draft.version.recipe.height for path in shelf.all()] == [111]


def test_unsaved_changes_come_back_until_they_are_saved(shelf):
    for height in (10, 20):
        file = RecipeFile(shelf, "flat")
        file.draft.set(("height",), height)
        file.keep_changes()
    again = RecipeFile(shelf, shelf.menu(True)["flat (unsaved)"])
    assert (again.is_unsaved, again.draft.version.recipe.height, shelf.saved()) == (True, 10, [])
    again.save(again.path_for("low"))
    assert sorted(path.stem for path in shelf.all()) == ["flat 2", "low"]


def test_changes_from_an_earlier_visit_can_be_discarded(shelf):
    file = RecipeFile(shelf, "flat")
    file.draft.reseed(3)
    file.keep_changes()
    again = RecipeFile(shelf, shelf.all()[0])
    assert (file.can_discard, again.can_discard) == (False, True)
    again.discard()
    again.keep_changes()
    assert shelf.all() == []


def test_only_looking_leaves_no_file(shelf):
    file = RecipeFile(shelf, "flat")
    file.draft.reseed(3)
    file.keep_changes()
    file.draft.undo()
    file.keep_changes()
    assert shelf.all() == []


@pytest.mark.parametrize("name", ["", "../x", "a/b", "CON", ".hidden", "x" * 300])
def test_a_name_that_is_no_file_name_is_refused(mine, name):
    with pytest.raises(InvalidValueError):
        mine.path_for(name)


def test_a_folder_that_cannot_be_written_is_reported(mine, shelf):
    shelf.folder.write_text("in the way")
    with pytest.raises(SaveError, match="Cannot write"):
        mine.save(mine.path_for("other"))
    assert mine.name == "mine"
