"""The mesher against a slow, obvious version."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.blocks.faces import NORMALS, UP
from game.blocks.registry import Registry
from game.blocks.textures import texture_names
from game.meshing.mesher import Mesher
from game.meshing.sorting import farthest_first, needs_sorting
from game.meshing.vertices import BANDS, FIELDS
from game.space import CHUNK_SHAPE, chunks_around
from game.terrain.generator import TINTS_SHAPE
from game.world.chunks import LitChunk
from game.world.light.lighter import Lighter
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


def chunks_of(area):
    """`area` is 48×48×256, [x, z, y]."""
    chunks = [area[x : x + 16, z : z + 16].copy() for x in (0, 16, 32) for z in (0, 16, 32)]
    return [LitChunk(blocks, Lighter(REGISTRY).alone(blocks)) for blocks in chunks]


def mesh_of(area, tints=WHITE):
    return MESHER.mesh(chunks_of(area), tints)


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
    solid, clear = Counter(), Counter()
    for x, z, y in np.argwhere(area[16:32, 16:32]).tolist():
        state = REGISTRY.states[area[x + 16, z + 16, y]]
        for side, (dx, dy, dz) in enumerate(NORMALS.tolist()):
            if y + dy < 0:
                continue
            other = REGISTRY.states[area[x + 16 + dx, z + 16 + dz, y + dy] if y + dy < 256 else 0]
            is_lid = state.is_fluid and side == UP and other.type.look != "none"
            hidden = is_lid or (other.type.look == "opaque" and not other.is_fluid)
            if not hidden and other.type_name != state.type_name:
                (clear if state.type.look == "see_through" else solid)[
                    (x, y, z, side, state.texture(side))
                ] += 1
    return solid, clear


def check(area):
    mesh = mesh_of(area)
    assert (drawn_faces(mesh.solid), drawn_faces(mesh.see_through)) == visible_faces(area)
    for side, group in enumerate(np.split(mesh.solid, mesh.starts[BANDS::BANDS])[:6]):
        assert (field(group, "FACE") == side).all()
    for quads in (mesh.solid, mesh.see_through):
        points = corners(quads)
        winding = np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0])
        assert ((winding * NORMALS[field(quads, "FACE")[:, 0]]).sum(axis=1) > 0).all()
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
    ids = np.where((x + y + z) % 2, REGISTRY.id_of("birch_leaves"), REGISTRY.id_of("oak_leaves"))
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
    assert red == {0: 0, 1: 0, 2: 0, 3: 63, 4: 0, 5: 0}
    assert (field(quads, "GREEN") == 63).all()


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
    chunks = chunks_of(area_with(rock, cave, pit))
    far = Mesher(REGISTRY, buried_below=76).mesh(chunks, WHITE, detailed=False)
    assert drawn_faces(far.solid) == visible_faces(area_with(rock, pit))[0]


@pytest.mark.parametrize(("gap", "is_drawn"), [(3, False), (40, True)])
def test_far_meshes_leave_out_dark_tunnels_but_not_the_space_under_a_crag(gap, is_drawn):
    area = area_with(((0, 0, 0), (48, 48, 200), "stone"), ((0, 0, 100), (48, 48, gap), "air"))
    far = MESHER.mesh(chunks_of(area), WHITE, detailed=False)
    floors = far.solid[field(far.solid, "FACE")[:, 0] == UP]
    assert (field(floors, "Y").min() < 199 * 16) == is_drawn
    # Or one could look into the rock from a neighbour that shows its part of the tunnel.
    assert is_drawn or set(field(far.solid, "FACE")[:, 0]) == {0, 1, UP, 4, 5}


def test_every_state_of_every_block_is_drawn_inside_its_cell_and_facing_outward():
    for block, state in enumerate(REGISTRY.states[1:], 1):
        area = np.zeros(CHUNK_SHAPE, np.uint16)
        area[4, 5, 6] = block
        mesh = MESHER.mesh([LitChunk(area, Lighter(REGISTRY).alone(area))] * 9, WHITE)
        quads = np.concatenate([mesh.solid, mesh.see_through])
        points = corners(quads) - (4, 6, 5)
        assert len(quads) >= 4, state.name
        assert 0 <= points.min() < points.max() <= 1, state.name
        winding = np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0])
        outward = (winding * NORMALS[field(quads, "FACE")[:, 0]]).sum(axis=1) > 0
        assert (outward | (field(quads, "PLANT")[:, 0] == 1)).all(), state.name


def test_a_chunk_full_of_fences_fits():
    fence = "oak_fence[east=true,north=true,south=true,west=true]"
    assert len(mesh_of(area_with(((0, 0, 0), (48, 48, 256), fence))).solid) > 40 * 16**2 * 256


def test_flowing_water_slopes_and_its_surfaces_meet():
    stream = [((20 + level, 20, 1), (1, 1, 1), f"water[level={level}]") for level in range(8)]
    quads = mesh_of(area_with(((0, 0, 0), (48, 48, 1), "stone"), *stream)).see_through
    tops = corners(quads[field(quads, "FACE")[:, 0] == UP]).reshape(-1, 3)
    profile = sorted({(x, y) for x, y, _ in tops.tolist()})
    assert [x for x, _ in profile] == list(range(4, 13)), "one height at each edge"
    assert (np.diff([y for _, y in profile[1:]]) < 0).all()


def test_a_floor_under_water_is_wet_and_darker_the_deeper_it_lies():
    def floor_under(depth):
        area = area_with(((0, 0, 0), (48, 48, 60), "sand"), ((0, 0, 60), (48, 48, depth), "water"))
        return [int(field(mesh_of(area).solid, name).max()) for name in ("WET", "SKY")]

    assert [floor_under(depth) for depth in (0, 8, 40)] == [[0, 15], [1, 11], [1, 0]]


def test_lamplight_is_smooth_over_a_floor_and_a_roof_of_slabs_lets_no_daylight_in():
    room = (((0, 0, 0), (48, 48, 60), "stone"), ((0, 0, 63), (48, 48, 1), "stone_slab"))
    area = area_with(*room, ((20, 20, 60), (1, 1, 1), "torch"))
    lamp = ground_shade(area, "LAMP")
    assert [lamp[x, 4] for x in range(5, 12)] == [13, 12, 11, 10, 9, 8, 7]
    assert max(ground_shade(area, "SKY").values()) == 0


@pytest.mark.parametrize("axis", range(3))
@pytest.mark.parametrize("beyond", [-9, 9])
def test_layers_of_glass_ice_and_water_are_sorted_from_back_to_front(axis, beyond):
    boxes = []
    for layer, name in enumerate(("water", "ice", "red_stained_glass", "water", "glass")):
        start, size = [20, 20, 20], [5, 5, 5]
        start[axis], size[axis] = 20 + layer, 1
        boxes.append((start, size, name))
    quads, along = mesh_of(area_with(*boxes)).see_through, (0, 2, 1)[axis]
    assert needs_sorting(quads)
    eye = np.array([6.5, 22.5, 6.5]) + beyond * np.eye(3)[along]
    ordered = farthest_first(quads, eye)
    facing = ordered[field(ordered, "FACE")[:, 0] // 2 == along]
    points = corners(facing)
    in_line = np.delete((points.min(axis=1) < eye) & (eye < points.max(axis=1)), along, 1).all(1)
    distances = np.abs(points[in_line, 0, along] - eye[along])
    assert len(distances) >= 8
    assert (np.diff(distances) <= 0).all()


def test_each_quad_lies_in_its_extent_and_a_face_fills_it():
    area = np.zeros((48, 48, 256), np.uint16)
    names = (*MATERIALS, "air", "air", "lava[level=3]", "oak_stairs", "torch", "fern")
    ids = np.random.default_rng(1).choice(list(map(REGISTRY.id_of, names)), (48, 48, 6))
    area[..., 250:], area[..., :3] = ids, REGISTRY.id_of("stone")
    mesh = mesh_of(area)
    start, size = (mesh.extents[name].astype(int) for name in ("start", "size"))
    low, high = corners(mesh.quads).min(axis=1), corners(mesh.quads).max(axis=1)
    assert ((start <= low) & (high <= start + size)).all()
    is_face, normals = mesh.extents["is_face"], NORMALS[mesh.extents["side"]]
    assert 0.2 < is_face.mean() < 0.8
    assert (low == start + (normals > 0))[is_face].all()
    assert (high == start + size - (normals < 0))[is_face].all()
