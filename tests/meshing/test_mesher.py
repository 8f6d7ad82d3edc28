"""The mesher against a slow, obvious version."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.blocks.faces import NORMALS, UP
from game.blocks.registry import Registry, texture_names
from game.meshing.mesher import Mesher
from game.meshing.vertices import FIELDS
from game.space import CHUNK_SHAPE, chunks_around
from game.terrain.generator import TINTS_SHAPE
from tests.support.worlds import generator

REGISTRY = Registry()
MESHER = Mesher(REGISTRY)
WHITE = np.full(TINTS_SHAPE, 255.0)
MATERIALS = ("air", "stone", "grass_block", "water", "glass", "oak_leaves", "oak_log[axis=x]")


def field(quads, name):
    word, shift, bits = FIELDS[name]
    return (quads[..., word] >> shift & 2**bits - 1).astype(int)


def corners(quads):
    return np.stack([field(quads, axis) for axis in "XYZ"], axis=-1) / 16


def mesh_of(area, tints=WHITE):
    """`area` is 48×48×256, [x, z, y]."""
    chunks = [area[x : x + 16, z : z + 16].copy() for x in (0, 16, 32) for z in (0, 16, 32)]
    return MESHER.mesh(chunks, tints)


def drawn_faces(quads):
    """Each rectangle cut up into (x, y, z, side, texture), for every block that it covers."""
    faces = Counter()
    sides, layers = field(quads, "FACE")[:, 0], field(quads, "LAYER")[:, 0]
    for points, side, layer in zip(np.ceil(corners(quads)).astype(int), sides, layers, strict=True):
        low = points.min(axis=0) - np.maximum(NORMALS[side], 0)
        size = np.maximum(np.ptp(points, axis=0), 1)
        for offset in np.ndindex(*size):
            faces[(*(low + offset).tolist(), int(side), texture_names()[layer])] += 1
    return faces


def visible_faces(area):
    solid, water = Counter(), Counter()
    for x, z, y in np.argwhere(area[16:32, 16:32]).tolist():
        state = REGISTRY.states[area[x + 16, z + 16, y]]
        is_water = state.type.look == "see_through"
        for side, (dx, dy, dz) in enumerate(NORMALS.tolist()):
            if y + dy < 0:
                continue
            other = REGISTRY.states[area[x + 16 + dx, z + 16 + dz, y + dy] if y + dy < 256 else 0]
            # A water surface lies below its block's top, so a block above does not hide it.
            hidden = other.type.look == "opaque" and not (is_water and side == UP)
            if not hidden and other.type_name != state.type_name:
                (water if is_water else solid)[(x, y, z, side, state.texture(side))] += 1
    return solid, water


def check(area):
    mesh = mesh_of(area)
    assert (drawn_faces(mesh.solid), drawn_faces(mesh.see_through)) == visible_faces(area)
    for quads in (mesh.solid, mesh.see_through):
        points = corners(quads)
        winding = np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0])
        assert (np.sign(winding) == NORMALS[field(quads, "FACE")[:, 0]]).all()
        assert ((mesh.bottom <= points[..., 1]) & (points[..., 1] <= mesh.top)).all()


def area_with(*boxes):
    area = np.zeros((48, 48, 256), np.uint16)
    for (x, z, y), (width, depth, height), name in boxes:
        area[x : x + width, z : z + depth, y : y + height] = REGISTRY.id_of(name)
    return area


places = st.tuples(st.integers(12, 33), st.integers(12, 33), st.sampled_from([0, 1, 3, 236, 254]))
sizes = st.tuples(st.integers(1, 8), st.integers(1, 8), st.integers(1, 20))


@given(st.lists(st.tuples(places, sizes, st.sampled_from(MATERIALS)), max_size=12))
def test_boxes_of_any_blocks_show_exactly_their_visible_faces(boxes):
    check(area_with(*boxes))


def test_a_jumble_of_blocks_shows_exactly_its_visible_faces():
    area, ids = area_with(), [REGISTRY.id_of(name) for name in MATERIALS]
    area[:, :, :8] = np.random.default_rng(0).choice(ids, (48, 48, 8))
    check(area)


@pytest.mark.parametrize("key", [(-147, 133), (0, 0), (-18, -122)])
def test_real_terrain_shows_exactly_its_visible_faces(key):
    chunks = np.array([generator(1).ground(around) for around in chunks_around(key, 1)])
    check(chunks.reshape(3, 3, *CHUNK_SHAPE).transpose(0, 2, 1, 3, 4).reshape(48, 48, 256))


def test_the_most_faces_that_a_chunk_can_have():
    x, z, y = np.indices((48, 48, 256))
    ids = np.where((x + y + z) % 2, REGISTRY.id_of("glass"), REGISTRY.id_of("oak_leaves"))
    assert len(mesh_of(ids.astype(np.uint16)).solid) == 6 * 16 * 16 * 256 - 16 * 16


def test_level_ground_is_one_quad_whose_texture_repeats():
    mesh = mesh_of(area_with(((0, 0, 0), (48, 48, 60), "stone")))
    assert len(mesh.solid) == 1
    assert field(mesh.solid, "U").max() == field(mesh.solid, "V").max() == 16 * 16


def ground_shade(area, name):
    quads = mesh_of(area).solid
    points, values = corners(quads).reshape(-1, 3), field(quads, name).ravel()
    on_ground = (points[:, 1] == 60) & (field(quads, "FACE").ravel() == UP)
    return {
        (x, z): value for (x, _, z), value in zip(points[on_ground], values[on_ground], strict=True)
    }


def test_corners_are_shaded_by_blocks_in_the_next_chunk():
    ground, wall = ((0, 0, 0), (48, 48, 60), "stone"), ((15, 0, 60), (1, 48, 1), "stone")
    openness = ground_shade(area_with(ground, wall, ((0, 15, 60), (48, 1, 1), "stone")), "OPENNESS")
    assert [openness[corner] for corner in ((0, 0), (0, 16), (16, 16))] == [0, 1, 3]


@pytest.mark.parametrize(("roof", "shaded"), [("stone", True), ("glass", False)])
def test_a_roof_shades_the_ground_unless_it_is_clear(roof, shaded):
    area = area_with(((0, 0, 0), (48, 48, 60), "stone"), ((0, 0, 70), (48, 48, 1), roof))
    assert (max(ground_shade(area, "SKY").values()) < 15) == shaded


def test_only_tinted_faces_take_the_biome_colour():
    tints = np.zeros(TINTS_SHAPE)
    tints[:, :, 0] = (0, 255, 0)
    quads = mesh_of(area_with(((20, 20, 9), (1, 1, 1), "grass_block")), tints).solid
    red = dict(zip(field(quads, "FACE")[:, 0], field(quads, "RED")[:, 0], strict=True))
    assert red == {0: 0, 1: 0, 2: 0, 3: 127, 4: 0, 5: 0}
    assert (field(quads, "GREEN") == 127).all()


def test_a_plant_is_two_crossed_sheets_seen_from_both_sides_and_hides_nothing():
    ground = ((20, 20, 9), (1, 1, 1), "stone")
    mesh = mesh_of(area_with(ground, ((20, 20, 10), (1, 1, 1), "poppy")))
    is_plant = field(mesh.solid, "PLANT")[:, 0] == 1
    assert drawn_faces(mesh.solid[~is_plant]) == visible_faces(area_with(ground))[0]
    points = corners(mesh.solid[is_plant])
    facing = np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0])
    assert sorted(facing.tolist()) == [[-1, 0, -1], [-1, 0, 1], [1, 0, -1], [1, 0, 1]]


def test_a_sea_plant_leaves_no_bubble_in_the_water():
    sea = ((0, 0, 0), (48, 48, 9), "water")
    mesh = mesh_of(area_with(sea, ((20, 20, 0), (1, 1, 3), "kelp_plant")))
    assert (len(mesh.solid), len(mesh.see_through)) == (3 * 4, 1)


def test_far_meshes_leave_out_caves_but_not_pits_that_are_open_to_the_sky():
    rock, cave = ((0, 0, 0), (48, 48, 60), "stone"), ((18, 18, 20), (5, 5, 5), "air")
    pit = ((26, 26, 50), (2, 2, 10), "air")
    area = area_with(rock, cave, pit)
    chunks = [area[x : x + 16, z : z + 16].copy() for x in (0, 16, 32) for z in (0, 16, 32)]
    far = Mesher(REGISTRY, buried_below=76).mesh(chunks, WHITE, detailed=False)
    assert drawn_faces(far.solid) == visible_faces(area_with(rock, pit))[0]
