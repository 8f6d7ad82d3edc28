import numpy as np
import pytest

from game import Build, OverhangError
from game.blocks.faces import EAST, UP
from game.blocks.textures import painted_face, texture_image
from game.blocks.types import known_states
from game.exchange.icons import block_icon
from game.exchange.resource_pack import LARGEST_SIDE, load_pack
from tests.support.build_files import sample
from tests.support.packs import BLOCKS, png, write_pack

RED, BLUE, GREY = (255, 0, 0, 255), (0, 0, 255, 255), (150, 150, 150, 255)


@pytest.mark.parametrize("name", ["pack.zip", "pack"])
@pytest.mark.parametrize("folder", [BLOCKS, f"My Pack v2/{BLOCKS}", f"{BLOCKS}s"])
def test_its_textures_replace_ours_and_ours_fill_the_gaps(tmp_path, name, folder):
    files = {"Stone.PNG": png(RED, side=24, mode="P"), "planks_big_oak.png": png(BLUE, side=512)}
    pack = load_pack(write_pack(tmp_path / name, files, folder))
    assert set(pack) == {"stone", "dark_oak_planks"}
    assert texture_image("stone", pack).getcolors() == [(24 * 24, RED)]
    assert texture_image("dark_oak_planks", pack).getcolors() == [(LARGEST_SIDE**2, BLUE)]
    assert texture_image("dirt", pack) is texture_image("dirt")


@pytest.mark.parametrize(
    ("notes", "frames"),
    [
        (None, [(RED, 0.05), (BLUE, 0.05)]),
        (b'\xef\xbb\xbf{\r\n"animation": {"frametime": 4}}', [(RED, 0.2), (BLUE, 0.2)]),
        (b'{"animation": {"frames": [1, {"index": 0, "time": 20}]}}', [(BLUE, 0.05), (RED, 1)]),
    ],
)
def test_a_strip_is_an_animation(tmp_path, notes, frames):
    files = {"lava_still.png": png(RED, BLUE)} | ({"lava_still.png.mcmeta": notes} if notes else {})
    lava = load_pack(write_pack(tmp_path / "a.zip", files))["lava"]
    assert [(image.getpixel((0, 0)), seconds) for image, seconds in lava] == frames


def test_grey_takes_the_biomes_colour_and_what_is_coloured_keeps_its_own(tmp_path):
    green, brown = (60, 140, 40, 255), (120, 80, 40, 255)
    files = {
        "grass_block_top.png": png(GREY, mode="L"),
        "birch_leaves.png": png(GREY),
        "oak_leaves.png": png(green),
        "grass_block_side.png": png(brown),
    }
    pack, states = load_pack(write_pack(tmp_path / "a.zip", files)), known_states()

    def shown(block, face):
        return np.array(painted_face(states[block], face, pack, None).getpixel((0, 0)))

    for block in ("grass_block", "birch_leaves"):
        assert shown(block, UP)[1] > 1.4 * shown(block, UP)[2]
    assert shown("oak_leaves", UP) == pytest.approx(green, abs=2)
    assert shown("grass_block", EAST) == pytest.approx(brown)


def test_icons_and_pictures_use_it_at_any_size(tmp_path):
    files = {"oak_door_bottom.png": png(RED, side=128), "stone.png": png(RED, side=1)}
    path = write_pack(tmp_path / "a.zip", files)
    pictures = [
        block_icon(known_states()[name], load_pack(path)) for name in ("oak_door", "stone_slab")
    ]
    for picture in (*pictures, Build(["stone"], [[[0]]]).picture(pack=path)):
        assert RED in {colour for _, colour in picture.getcolors(2**16)}


@pytest.mark.parametrize(
    ("name", "count"),
    [("pixelperfection-subset.zip", 18), ("programmerart-wrapped-subset.zip", 16)],
)
def test_real_packs(name, count):
    assert len(load_pack(sample(name))) == count


@pytest.mark.parametrize(
    ("write", "reason"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.write_text("hello"), "neither a folder nor a whole zip"),
        (lambda path: write_pack(path, {"a.png": png(RED)}, "data"), "no block textures"),
    ],
)
def test_a_pack_that_cannot_be_used_is_refused_with_the_reason(tmp_path, write, reason):
    write(path := tmp_path / "a.zip")
    with pytest.raises(OverhangError, match=reason):
        load_pack(path)


def test_a_damaged_texture_is_named_and_spoils_no_other(tmp_path):
    files = {
        "dirt.png": png(RED),
        "stone.png": png(RED)[:50],
        "sand.png": png(RED, side=9000, mode="1"),
    }
    files |= {"ice.png": png(RED), "ice.png.mcmeta": "{"}
    told = []
    assert set(load_pack(write_pack(tmp_path / "a.zip", files), told.append)) == {"dirt"}
    assert {line.split()[3] for line in told} == {"stone.png", "sand.png", "ice.png"}
