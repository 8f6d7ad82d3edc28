"""Turning builds, drawing them, and exports as other people's readers see them."""

import io

import mcschematic
import numpy as np
import pygltflib
import pytest
from PIL import Image

from game import Build, OverhangError, World
from game.blocks.shapes import shape_of
from game.blocks.turning import mirrored, turned
from game.blocks.types import known_states
from tests.support.build_files import HOOK, placed, size_of


def build_of(blocks):
    names, cells = ["air", *blocks.values()], np.zeros(size_of(blocks), int)
    for number, cell in enumerate(blocks, 1):
        cells[cell] = number
    return Build(names, cells)


def filled(state):
    """Its sixteenths, [x, y, z]."""
    cells = np.zeros((16, 24, 16), bool)
    for x0, y0, z0, x1, y1, z1 in shape_of(state).aimed:
        cells[x0:x1, y0:y1, z0:z1] = True
    return cells


def test_every_block_keeps_its_shape_as_its_build_turns():
    for state in known_states().values():
        # East goes to south: the new z is the old x.
        assert (filled(turned(state)) == filled(state)[:, :, ::-1].swapaxes(0, 2)).all(), state.name
        assert (filled(mirrored(state, "x")) == filled(state)[::-1]).all(), state.name
        assert (filled(mirrored(state, "z")) == filled(state)[:, :, ::-1]).all(), state.name


def test_a_build_turns_clockwise_and_mirrors():
    build = build_of(HOOK | {(2, 1, 3): "oak_log[axis=x]"})
    quarter = placed(build.rotated())
    assert (quarter[3, 0, 0], quarter[3, 0, 2], quarter[0, 0, 0]) == (
        "stone",
        "red_wool",
        "blue_wool",
    )
    assert (quarter[3, 0, 1], quarter[0, 1, 2]) == (
        "oak_stairs[facing=south,half=top]",
        "oak_log[axis=z]",
    )
    assert placed(build.mirrored("x"))[0, 0, 0] == "red_wool"
    assert placed(build.mirrored("x").mirrored("z")) == placed(build.rotated(-180))
    assert placed(build.rotated(270).rotated()) == placed(build)


def test_another_reader_finds_every_block_of_a_schem_in_its_place(tmp_path):
    blocks = HOOK | {(2, 1, 3): "brick_wall[east=true]", (1, 1, 3): "oak_leaves"}
    build_of(blocks).save(tmp_path / "a.SCHEM")
    (tmp_path / "a.SCHEM").rename(tmp_path / "b.schem")
    read = mcschematic.MCSchematic(str(tmp_path / "b.schem"))
    expected = blocks | {
        (1, 0, 0): "oak_stairs[facing=east,half=top,shape=straight]",
        (2, 1, 3): "brick_wall[east=low,north=none,south=none,up=true,west=none]",
        (1, 1, 3): "oak_leaves[persistent=true]",
    }
    for cell in np.ndindex(3, 2, 4):
        assert read.getBlockStateAt(cell) == f"minecraft:{expected.get(cell, 'air')}"


def test_every_state_survives_a_schem_and_another_reader_counts_alike(tmp_path):
    names = [name for name in known_states() if name != "unknown"]
    build = Build(names, np.arange(len(names)).reshape(-1, 1, 1))
    build.save(path := tmp_path / "a.schem")
    assert placed(Build.load(path)) == placed(build)
    last = mcschematic.MCSchematic(str(path)).getBlockStateAt((len(names) - 1, 0, 0))
    assert last == f"minecraft:{names[-1]}"


def meshes_in(path):
    """By material: positions, texture coordinates, triangles, the material and its image."""
    file, meshes = pygltflib.GLTF2().load(str(path)), {}

    def view(index):
        part = file.bufferViews[index]
        return file.binary_blob()[part.byteOffset :][: part.byteLength]

    def numbers(index, kind, width):
        return np.frombuffer(view(file.accessors[index].bufferView), kind).reshape(-1, width)

    for (part,) in (mesh.primitives for mesh in file.meshes):
        material = file.materials[part.material]
        texture = file.textures[material.pbrMetallicRoughness.baseColorTexture.index]
        assert file.samplers[texture.sampler].magFilter == pygltflib.NEAREST
        meshes[material.name] = (
            numbers(part.attributes.POSITION, "<f4", 3),
            numbers(part.attributes.TEXCOORD_0, "<f4", 2),
            numbers(part.indices, "<u4", 3),
            material,
            Image.open(io.BytesIO(view(file.images[texture.source].bufferView))),
        )
    return meshes


def test_a_glb_from_far_away_is_upright_closed_and_at_the_origin(tmp_path):
    far = 10_000_007
    with World.create(seed=1, recipe="flat") as world:
        world.paste(
            build_of(HOOK | {(2, 1, 3): "oak_leaves", (1, 1, 2): "grass_block"}), (far, 200, far)
        )
        world[far : far + 20, 200, far + 5] = "bricks"
        world.copy(np.s_[far : far + 20, 200:202, far : far + 6]).save(tmp_path / "a.glb")
    meshes = meshes_in(tmp_path / "a.glb")
    for name, corner in {
        "red_wool": (2, 0, 0),
        "lime_wool": (0, 1, 0),
        "blue_wool": (0, 0, 3),
    }.items():
        assert tuple(meshes[name][0].min(axis=0)) == corner
    points, uv, triangles, *_ = meshes["bricks"]
    assert np.linalg.det(points[triangles]).sum() / 6 == pytest.approx(20), "faces point outward"
    assert uv[:, 0].max() > 1, "a merged face repeats its texture"
    assert meshes["oak_leaves"][3].alphaMode == "MASK"
    points, uv, _, _, image = meshes["grass_block_side"]
    assert set(uv[points[:, 1] == 2, 1].tolist()) == {0}, "glTF's v runs down from the top"
    (red, green, *_), (brown, less, *_) = image.getpixel((8, 0)), image.getpixel((8, 15))
    assert (green > red, brown > less) == (True, True)


def test_a_picture_has_east_on_the_right_and_south_on_the_left():
    blocks = {
        (0, 0, 0): "stone",
        (4, 0, 0): "red_wool",
        (0, 4, 0): "lime_wool",
        (0, 0, 4): "blue_wool",
    }
    build = build_of(blocks)
    pixels = np.asarray(build.picture(400), int)
    is_coloured = (np.ptp(pixels[..., :3], axis=2) > 40) & (pixels[..., 3] == 255)
    red, green, blue = (
        np.argwhere(is_coloured & (pixels[..., :3].argmax(axis=2) == hue)).mean(axis=0)
        for hue in range(3)
    )
    assert blue[1] < green[1] < red[1]
    assert green[0] < red[0]
    assert Image.open(io.BytesIO(build._repr_png_())).format == "PNG"


@pytest.mark.parametrize("width", [1, 200, 700])
def test_a_picture_of_a_solid_box_has_no_cracks(width):
    alpha = np.asarray(Build(["stone"], np.zeros((9, 7, 8), int)).picture(width))[..., 3]
    for row in alpha[alpha.any(axis=1)]:
        drawn = np.flatnonzero(row)
        assert (row[drawn[0] : drawn[-1] + 1] == 255).all()


def test_colours_become_the_nearest_block():
    colours = [[[(173, 43, 38, 255), (20, 20, 25, 255), (60, 70, 170, 255), (9, 9, 9, 0)]]]
    names = placed(Build.from_colours(colours))
    assert [names[0, 0, z].partition("_")[0] for z in range(3)] in (
        ["red", black, "blue"] for black in ("black", "coal")
    )
    assert (0, 0, 3) not in names


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda folder: Build(["stoen"], [[[0]]]), "Did you mean 'stone'"),
        (lambda folder: Build(["stone"], [[0]]), r"\[x, y, z]"),
        (lambda folder: Build(["stone"], [[[1]]]), "between 0 and 0"),
        (lambda folder: Build.from_colours([[[(0, 0, 300)]]]), "between 0 and 255"),
        (lambda folder: build_of(HOOK).rotated(45), "90, 180 or 270"),
        (lambda folder: build_of(HOOK).mirrored("y"), "x or z"),
        (lambda folder: build_of(HOOK).save(folder / "a.obj"), ".schem or .glb"),
        (lambda folder: Build(["air"], [[[0]]]).save(folder / "a.glb"), "nothing but air"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(tmp_path, mistake, message):
    with pytest.raises(OverhangError, match=message):
        mistake(tmp_path)
    assert not list(tmp_path.iterdir())
