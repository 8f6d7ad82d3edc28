import numpy as np
import pytest
from PIL import Image

from game.blocks.faces import DOWN, EAST, NORMALS, RIGHTS, SOUTH, UP, UPS
from game.blocks.registry import AIR, Registry
from game.blocks.textures import texture_names
from game.blocks.types import known_states
from game.errors import OverhangError
from game.paths import ASSETS
from tools.textures.catalogue import PAINTERS, painted


def test_every_face_winds_anticlockwise_from_outside():
    assert (np.cross(RIGHTS, UPS) == NORMALS).all()


def test_air_is_zero(registry):
    assert registry.id_of("air") == AIR


def test_a_block_has_top_side_and_bottom_textures():
    grass = known_states()["grass_block"]
    textures = [grass.texture(face) for face in (UP, EAST, DOWN)]
    assert textures == ["grass_block_top", "grass_block_side", "dirt"]
    assert grass.tint(UP) != grass.tint(DOWN) == 0


def test_a_log_on_its_side_shows_its_rings_along_its_axis():
    log = known_states()["oak_log[axis=x]"]
    assert [log.texture(face) for face in (EAST, UP, SOUTH)] == [
        "oak_log_top",
        "oak_log",
        "oak_log",
    ]
    assert log.is_turned(SOUTH)
    assert not known_states()["oak_log"].is_turned(SOUTH)


@pytest.mark.parametrize("typed", [" Oak_Log ", "minecraft:oak_log", "oak_log[axis = y]"])
def test_names_as_people_type_them(registry, typed):
    assert registry.id_of(typed) == registry.id_of("oak_log")


def test_a_misspelt_name_gets_the_nearest_one(registry):
    with pytest.raises(OverhangError, match="Did you mean 'cobblestone'"):
        registry.id_of("coblestone")


def test_a_saved_world_keeps_its_ids_and_its_unknown_blocks():
    registry = Registry(["air", "glass", "moon_rock", "stone"])
    assert registry.names[:4] == ("air", "glass", "moon_rock", "stone")
    assert registry.states[2] == known_states()["unknown"]
    assert set(registry.names) == {*known_states(), "moon_rock"}


def test_the_textures_are_exactly_what_the_tool_paints():
    files = {path.stem: path for path in (ASSETS / "textures").glob("*.png")}
    assert set(files) == set(PAINTERS) == set(texture_names())
    for name, path in files.items():
        with Image.open(path) as image:
            assert image.size == (16, 16)
            assert (np.asarray(image) == painted(name)).all(), name
