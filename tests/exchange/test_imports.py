import gzip
import time
from collections import Counter

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from nbtlib import ByteArray, Int, Short, String

from game import Build, OverhangError, World
from game.blocks.types import known_states
from game.exchange.minecraft_names import LAST_RESORT, _rules, from_text
from tests.support import build_files as files
from tests.support.build_files import HOOK, placed, sample

WRITERS = {
    "schem 2": files.write_schem,
    "schem 3": lambda path, blocks: files.write_schem(path, blocks, version=3),
    "long numbers": lambda path, blocks: files.write_schem(path, blocks, first_number=16_381),
    "structure": files.write_structure,
    "litematic": lambda path, blocks: files.write_litematic(
        path, ((5, 6, -7), files.size_of(blocks), blocks)
    ),
}
# In the default palette.
WHITE, RED, GREEN, BLUE = 1, 217, 227, 237
ARMS = files.vox_model(
    (3, 4, 2), [(0, 0, 0, WHITE), (2, 0, 0, RED), (0, 3, 0, GREEN), (0, 0, 1, BLUE)]
)


def hues(build):
    """Which of r, g and b leads in each block, or w for none."""
    from game.exchange.nearest_colour import colour_of

    colours = {cell: colour_of(name) for cell, name in placed(build).items()}
    return {at: "rgb"[c.argmax()] if np.ptp(c) > 50 else "w" for at, c in colours.items()}


@pytest.mark.parametrize("kind", WRITERS)
def test_nothing_arrives_turned_or_mirrored(tmp_path, kind):
    build = Build.load(WRITERS[kind](tmp_path / "ANY NAME.bin", HOOK))
    assert (placed(build), build.shape, build.replaced) == (HOOK, (3, 2, 4), ())


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize("kinds", [3, 5, 33, 300])
def test_palettes_of_every_width(tmp_path, kind, kinds, monkeypatch):
    monkeypatch.setattr("game.exchange.formats.sponge._BYTES_AT_ONCE", 101)
    dice = np.random.default_rng(kinds)
    names = [name for name in known_states() if "stairs" in name][:kinds]
    blocks = {cell: str(dice.choice(names)) for cell in np.ndindex(11, 7, 13)}
    assert placed(Build.load(WRITERS[kind](tmp_path / "a", blocks))) == blocks


def test_litematic_regions_may_reach_backward_and_leave_the_gap_alone(tmp_path):
    path = files.write_litematic(
        tmp_path / "a.litematic",
        ((0, 0, 0), (2, 1, 1), {(0, 0, 0): "stone"}),
        ((5, 1, 1), (-2, -2, -2), {(0, 0, 0): "red_wool", (-1, -1, 0): "glass"}),
    )
    assert placed(Build.load(path)) == {
        (0, 0, 0): "stone",
        (5, 1, 1): "red_wool",
        (4, 0, 1): "glass",
    }
    with World.create(seed=1, recipe="flat") as world:
        world[0:6, 100, 0] = "bricks"
        world.paste(path, (0, 100, 0))
        assert [world[x, 100, 0] for x in range(5)] == ["stone", "air", "bricks", "bricks", "air"]


def test_a_vox_stands_upright_with_its_y_to_the_north(tmp_path):
    path = files.write_vox(tmp_path / "a.vox", files.vox_chunk(b"NEWS", b"?"), ARMS)
    assert hues(Build.load(path)) == {
        (0, 0, 3): "w",
        (2, 0, 3): "r",
        (0, 0, 0): "g",
        (0, 1, 3): "b",
    }


def test_a_vox_scene_is_placed_turned_and_hidden_as_in_the_file(tmp_path):
    quarter = 1 | 0 << 2 | 1 << 4  # x goes to y, and y to -x
    path = files.write_vox(
        tmp_path / "a.vox",
        ARMS,
        files.vox_model((1, 1, 1), [(0, 0, 0, WHITE)]),
        files.vox_move(0, 1),
        files.vox_group(1, 2, 4, 6, 7),
        files.vox_move(2, 3, _t="10 0 1", _r=quarter),
        files.vox_shape(3, 0),
        files.vox_move(4, 5),
        files.vox_shape(5, 1),
        files.vox_move(6, 3, hidden=1),
        files.vox_move(7, 3, layer=2),
        files.vox_hidden_layer(2),
    )
    # The first voxel's centre is (-0.5, -1.5, -0.5) from the pivot, and lands on (11.5, -0.5, 0.5).
    expected = {(0, 0, 1): "w", (11, 0, 2): "w", (11, 0, 0): "r", (8, 0, 2): "g", (11, 1, 2): "b"}
    assert hues(Build.load(path)) == expected


def test_a_vox_palette_counts_from_one(tmp_path):
    colours = bytes([200, 20, 20, 255, 20, 20, 200, 255]).ljust(1024, b"\0")
    model = files.vox_model((2, 1, 1), [(0, 0, 0, 1), (1, 0, 0, 2)])
    path = files.write_vox(tmp_path / "a.vox", model, files.vox_chunk(b"RGBA", colours))
    assert hues(Build.load(path)) == {(0, 0, 0): "r", (1, 0, 0): "b"}


@pytest.mark.parametrize(
    ("theirs", "ours", "is_lacking"),
    [
        ("minecraft:Oak_Log[ axis = x ]", "oak_log[axis=x]", False),
        ("cave_air", "air", False),
        ("water[level=12]", "water[level=8]", False),
        ("grass_block[snowy=true]", "grass_block[snowy=true]", False),
        ("brick_wall[up=true,east=tall,west=none]", "brick_wall[east=true]", False),
        ("oak_slab[waterlogged=true,type=top]", "oak_slab[type=top]", False),
        ("stripped_birch_wood[axis=z]", "birch_log[axis=z]", True),
        ("polished_andesite_stairs[facing=west]", "stone_stairs[facing=west]", True),
        ("cobbled_deepslate_slab", "deepslate_tile_slab", True),
        ("red_bed[part=head]", "red_carpet", True),
        ("campfire", "lantern", True),
        ("biomesoplenty:white_oak_planks", "oak_planks", True),
        ("some_mod:widget", LAST_RESORT, True),
    ],
)
def test_a_block_becomes_the_closest_that_we_have(theirs, ours, is_lacking):
    name, lacking = from_text(theirs)
    assert (name, lacking is not None) == (ours, is_lacking)


def test_every_stand_in_is_a_block():
    assert {name for _, name in _rules() if "\\" not in name} <= set(known_states())


def test_the_import_lists_what_it_replaced(tmp_path):
    blocks = {(0, 0, 0): "red_bed[part=head]", (1, 0, 0): "red_bed", (2, 0, 0): "sponge"}
    replaced = Build.load(files.write_schem(tmp_path / "a.schem", blocks)).replaced
    assert replaced == (("red_bed", "red_carpet", 2), ("sponge", "yellow_wool", 1))


@pytest.mark.parametrize(
    ("name", "shape", "count"),
    [
        ("green-cottage.schem", (17, 12, 12), 627),
        ("sponge-v3.schem", (17, 12, 12), 627),
        ("issue-1.schem", (1, 41, 9), 369),
        ("crafting-nook.schem", (5, 4, 5), 56),
        ("simple.litematic", (5, 5, 5), 101),
        ("demo.litematic", (4, 3, 4), 8),
        ("wool_palette.litematic", (1, 1, 16), 16),
        ("round-trip.litematic", (4, 2, 4), 19),
        ("run_down_house_left_side.nbt", (11, 9, 11), 367),
        ("example.nbt", (3, 2, 3), 12),
        ("placeholder.vox", (2, 2, 2), 4),
        ("metal-material.vox", (3, 3, 3), 20),
    ],
)
def test_other_peoples_files_arrive_whole(name, shape, count):
    build = Build.load(sample(name))
    assert (build.shape, len(placed(build))) == (shape, count)


def _refusal(path):
    started = time.process_time()
    with pytest.raises(OverhangError, match=f"^Cannot import .*{path.name}: ") as caught:
        Build.load(path)
    assert time.process_time() - started < 20, "a refusal must not do the work first"
    return str(caught.value)


@pytest.mark.parametrize("kind", [*WRITERS, "vox"])
def test_a_file_that_is_cut_off_anywhere_is_refused(tmp_path, kind):
    path = tmp_path / "a"
    whole = (
        files.write_vox(path, ARMS) if kind == "vox" else WRITERS[kind](path, HOOK)
    ).read_bytes()
    reasons = Counter()
    for data in (whole, whole if kind == "vox" else gzip.decompress(whole)):
        for length in range(len(data)):
            path.write_bytes(data[:length])
            reasons[_refusal(path).rpartition(": ")[2]] += 1
    assert reasons.most_common(1)[0][0] == "it is cut off."


def _raw(data):
    return lambda path: path.write_bytes(data)


def _zeroes(path):
    with gzip.open(path, "wb", compresslevel=1) as file:
        for _ in range(300):
            file.write(bytes(2**20))


LOOP = (ARMS, files.vox_move(0, 1), files.vox_group(1, 0))
DOUBLING = (ARMS, *(files.vox_group(n, n + 1, n + 1) for n in range(40)), files.vox_shape(40, 0))


@pytest.mark.parametrize(
    ("write", "reason"),
    [
        (lambda path: None, "no such file"),
        (lambda path: path.mkdir(), "no such file"),
        (_raw(b""), "empty"),
        (_raw(b"\x89PNG and so on"), "none of .schem"),
        (lambda path: files.save_tags(path, {"Materials": String("Alpha")}), "older .schematic"),
        (lambda path: files.save_tags(path, {"Data": Int(1)}), "holds no build"),
        (lambda path: files.write_schem(path, HOOK, Version=Int(4)), "version 4"),
        (lambda path: files.write_schem(path, HOOK, Height=Short(300)), "300 blocks high"),
        (lambda path: files.write_schem(path, HOOK, Width=Short(-1), Length=Short(-1)), "over 134"),
        (lambda path: files.write_schem(path, HOOK, Width=Short(0)), "no blocks"),
        (lambda path: files.write_schem(path, HOOK, Width=Short(4)), "as many blocks"),
        (lambda path: files.write_schem(path, HOOK, BlockData=ByteArray([99] * 24)), "palette"),
        (_zeroes, "unpacks to more than"),
        (_raw(b"\x0a\0\0\x09\0\2ab\0\x7f\xff\xff\xff"), "damaged"),
        (_raw(b"\x0a\0\0" * 5000), "damaged"),
        (lambda path: files.write_vox(path, *LOOP), "nested"),
        (lambda path: files.write_vox(path, *DOUBLING), "parts"),
        (lambda path: files.write_vox(path), "no blocks"),
    ],
)
def test_a_wrong_or_oversized_file_is_refused_with_the_reason(tmp_path, write, reason):
    write(path := tmp_path / "a.schem")
    assert reason in _refusal(path)


@pytest.mark.parametrize("kind", ["schem 3", "structure", "litematic", "vox"])
@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.floats(0, 0.999), st.integers(0, 255)), min_size=1, max_size=3))
def test_changed_bytes_give_a_build_or_a_message(tmp_path, registry, kind, changes):
    path = tmp_path / "a"
    scene = (ARMS, files.vox_move(0, 1, _t="1 2 3", _r=17), files.vox_shape(1, 0))
    if kind == "vox":
        data = bytearray(files.write_vox(path, *scene).read_bytes())
    else:
        data = bytearray(gzip.decompress(WRITERS[kind](path, HOOK).read_bytes()))
    for place, byte in changes:
        data[int(place * len(data))] = byte
    path.write_bytes(data)
    try:
        build = Build.load(path)
    except OverhangError as error:
        assert str(path) in str(error)  # noqa: PT017
    else:
        assert build.visible_ids(registry).shape == build.shape
