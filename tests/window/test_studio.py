"""The terrain studio in a real window, and `overhang planet`."""

import tomllib

import numpy as np
import pytest
import trimesh
from PIL import Image

from game.ui.menu import NEW_WORLD_AT, STUDIO_AT
from game.ui.studio import editor, rows, viewport
from game.ui.world_types import OWN, button_place
from tests.support.programs import RunningGame, changed_share, edge_share, overhang
from tests.support.worlds import eventually

pytestmark = pytest.mark.window
LEFT = -16 / 9 / 2
PANEL, MIDDLE = LEFT + editor.PANEL_WIDTH / 2, editor.PANEL_WIDTH / 2
BACK, PLAY = ((PANEL + x, editor.PLAY_Y - 0.5) for x in (-0.22, 0.085))
# The rows of a planet, as the studio opens.
LAYERS, FIRST_LAYER, ENABLED, MASK, STRENGTH, OCTAVES, MIN_VALUE = 2, 3, 4, 5, 6, 7, 11


def row(index, x=-0.15):
    return PANEL + x, 0.5 + editor.FIRST_ROW_Y - index * rows.HEIGHT


def tool(name):
    return PANEL + editor.tool_x(name), 0.5 + editor.TOOLS_Y


def tab(slot):
    return LEFT + editor.PANEL_WIDTH + 0.07 + slot * (viewport.TAB_SIZE[0] + 0.004), 0.465


def view(game):
    return game.picture().crop((560, 90, 1120, 640))


def settled(game):
    def same_twice():
        before = view(game)
        game.xdotool("sleep", 1)
        return edge_share(before) > 0.004 and changed_share(before, view(game)) == 0 and before

    return eventually(same_twice)


def changes(game, act):
    before = settled(game)
    act()
    eventually(lambda: changed_share(before, view(game)) > 0.01)


def drag(game, start, end):
    game.point_at(start)
    game.xdotool("mousedown", 1, "sleep", 0.5)
    for share in (0.5, 1):
        game.point_at(np.add(start, share * np.subtract(end, start)))
        game.xdotool("sleep", 0.5)
    game.xdotool("mouseup", 1, "sleep", 0.5)


def type_in(game, text):
    game.xdotool("type", "--", text)
    game.xdotool("key", "Return", "sleep", 0.5)


def recipe_in(path):
    eventually(path.exists)
    return tomllib.loads(path.read_text("utf-8"))


def test_a_planet_is_shaped_saved_and_landed_on(display, tmp_path):
    with RunningGame(display, tmp_path, "studio", "--seed", "3") as game:
        game.wait_for_title("studio", "earth-like")
        first = settled(game)
        slider = row(MIN_VALUE, rows.SLIDER_X)
        changes(game, lambda: drag(game, slider, np.add(slider, (-0.08, 0))))
        game.click_at(tool("Undo"))
        eventually(lambda: changed_share(first, view(game)) == 0)

        game.click_at(row(OCTAVES, rows.VALUE_X))
        type_in(game, "5")
        game.click_at((MIDDLE - 0.1, 0.12))
        changes(game, lambda: drag(game, (MIDDLE, 0), (MIDDLE + 0.2, 0)))
        game.click_at(row(FIRST_LAYER, rows.tool_x(1)))  # down
        for _ in range(2):
            game.click_at(row(LAYERS, rows.tool_x(0)))  # add
        game.click_at(tool("Save"))
        type_in(game, "Home")
        saved = recipe_in(tmp_path / "recipes" / "Home.toml")
        assert [layer["octaves"] for layer in saved["planet"]["layers"]] == [6, 5, 4, 4, 4]
        landing = saved["planet"]["landing"]
        assert (landing["latitude"] > 32, landing["longitude"] < -8, saved["seed"]) == (
            True,
        ) * 2 + (3,)

        game.click_at(PLAY)
        game.wait_for_title("Home")
        game.process.terminate()
        game.finish()
        assert game.saved("Home", "recipe") | {"seed": game.saved("Home", "seed")} == saved


def test_a_biome_is_edited_in_every_tab_and_the_changes_outlive_the_window(display, tmp_path):
    with RunningGame(display, tmp_path, "studio", "overworld", "--seed", "918") as game:
        game.wait_for_title("studio", "overworld")
        game.click_at(row(11))  # the biomes
        changes(game, lambda: game.click_at(row(3)))  # the ice spires
        game.click_at(row(2, rows.VALUE_X))
        changes(game, lambda: type_in(game, "9"))
        for place in (tab(1), (0.8, 0.3), tab(2)):  # the map, its layer A, and the slice
            changes(game, lambda place=place: game.click_at(place))
        game.run("wmctrl", "-i", "-c", game.window)
        game.finish()
    kept = recipe_in(tmp_path / "recipes" / "unsaved" / "overworld.toml")
    assert kept["biomes"]["ice_spires"]["range"] == 9
    with RunningGame(display, tmp_path) as game:
        game.wait_for_picture()
        game.click_at(STUDIO_AT)
        game.wait_for_title("studio", "overworld")


def test_a_file_is_followed_and_then_offered_in_new_world(display, tmp_path):
    (path := tmp_path / "recipes" / "hedges.toml").parent.mkdir()
    path.write_text('extends = "maze"\nseed = 12\n', "utf-8")
    with RunningGame(display, tmp_path, "studio", str(path)) as game:
        game.wait_for_title("studio", "hedges")
        good = 'extends = "maze"\nseed = 12\nmaze = { cells = 20 }\n'
        changes(game, lambda: path.write_text(good, "utf-8"))
        before, banner = settled(game), (600, 60, 1120, 90)
        clean = game.picture().crop(banner)
        path.write_text(good + "hight = 5\n", "utf-8")
        eventually(lambda: changed_share(clean, game.picture().crop(banner)) > 0.2)
        below = (0, 100, *before.size)
        assert changed_share(before.crop(below), view(game).crop(below)) == 0
        path.write_text(good, "utf-8")

        game.click_at(row(5, 0.11))  # the block of the path
        type_in(game, "red sand")
        game.xdotool("key", "ctrl+s", "sleep", 0.5, "key", "Return")
        eventually(lambda: recipe_in(path)["maze"] == {"cells": 20, "path": "red_sand"})
        game.click_at(BACK)
        game.wait_for_title()
        game.click_at(np.add(NEW_WORLD_AT, button_place(OWN, 0.56)))
        game.xdotool("key", "Return")
        game.wait_for_title("New World")
        assert game.saved("New World", "seed") == 12
        assert game.saved("New World", "recipe")["maze"]["path"] == "red_sand"


def test_a_planet_is_drawn_with_no_display(tmp_path, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    result = overhang("planet", "--seed", 3, "-o", tmp_path / "a.png")
    assert result.returncode == 0, result.stderr
    with Image.open(tmp_path / "a.png") as picture:
        _, green, blue = np.asarray(picture, int).transpose(2, 0, 1)
    assert np.median(blue[:100]) < 15
    assert (green > blue + 30).mean() > 0.03 < (blue > green + 30).mean()
    rim = blue[400, np.flatnonzero(blue[400] > 60)[0] + 12]
    assert rim > 120


def test_a_planets_mesh_is_closed_and_coloured(tmp_path):
    result = overhang("planet", "--seed", 3, "--recipe", "Desert", "-o", tmp_path / "a.GLB")
    assert result.returncode == 0, result.stderr
    assert trimesh.load_mesh(tmp_path / "a.GLB", process=False).is_volume
    # Panda3D's reader has nothing in common with the writer.
    import gltf
    from panda3d.core import NodePath

    model = NodePath(gltf.load_model(str(tmp_path / "a.GLB")))
    vertices = model.find("**/+GeomNode").node().get_geom(0).get_vertex_data()
    assert vertices.get_num_rows() == 6 * 255**2 + 2
    assert any(str(column.get_name()).startswith("color") for column in vertices.format.columns)
    assert 3 < model.get_tight_bounds()[1][0] < 3.5


def test_a_recipe_that_is_no_planet_is_refused(tmp_path):
    result = overhang("planet", "--recipe", "maze", "-o", tmp_path / "a.png")
    assert (result.returncode, "earth-like" in result.stderr) == (1, True)
