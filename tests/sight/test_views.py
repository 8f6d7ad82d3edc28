"""The meshes that a picture draws, against rays that creep through the solid cells."""

from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from game.meshing.solids import CELLS, SOLIDS_SHAPE
from game.meshing.vertices import BAND_HEIGHT, BANDS, GROUPS, MODELS, ChunkMesh, Patch
from game.play.looking import Look
from game.sight.fans import FAN_ANGLE
from game.sight.table import MeshTable
from game.sight.views import views_of
from game.space import CHUNK, HEIGHT
from game.view.frustum import Frustum

HALF_VIEW, TOP_LEVEL = (1.2, 0.7), 2
# The land is 2 × 2 of the largest tiles, around a corner of all levels or far from one.
SIDE = 2 * CHUNK << TOP_LEVEL
CORNERS = st.sampled_from([(-SIDE // 2, -SIDE // 2), (29_999_744, -8192 - SIDE // 2)])
seeds = st.integers(0, 2**32)


def add(table, level, x, z, solids=0):
    """With one quad in each band of each group."""
    starts, solids = np.arange(GROUPS * BANDS + 2), np.broadcast_to(solids, SOLIDS_SHAPE)
    mesh = ChunkMesh(None, None, starts, solids, 0, HEIGHT, None)
    table.add((level, x, z), Patch((x, z), CHUNK << level, mesh), 1)


def squares_of(level, corner):
    return product(*(range(at, at + SIDE, CHUNK << level) for at in corner))


def lowest_drawn(table, frustum):
    """By (level, x, z), in the order of drawing."""
    keys = {row: key for key, row in table.rows.items()}
    return {
        keys[view["row"]]: (view["firsts"][MODELS] - MODELS * BANDS) * BAND_HEIGHT
        for view in views_of(table, frustum.packed())
    }


def from_above(corner):
    return Frustum((corner[0] + 70.0, 900.0, corner[1] + 50.0), Look(10, 90), HALF_VIEW, 500)


def random_land(dice, corner):
    """Some of the finer meshes are missing. Returns the solid stretches of each that is there."""
    table, solids = MeshTable(), {}
    for level in range(TOP_LEVEL + 1):
        for x, z in squares_of(level, corner):
            if level == TOP_LEVEL or dice.random() < 0.93:
                ends = np.sort(dice.choice(90, (CELLS, CELLS, 4)), axis=2)
                stretches = ends.reshape(SOLIDS_SHAPE)[:, :, ::-1]
                if level:
                    stretches[:, :, 0, 0] = stretches[:, :, 1] = 0
                add(table, level, x, z, solids.setdefault((level, x, z), stretches))
    return table, solids


@given(seeds, CORNERS)
def test_each_place_is_drawn_once_and_as_finely_as_all_its_neighbours_allow(seed, corner):
    table, _ = random_land(np.random.default_rng(seed), corner)
    table.contents["solids"] = 0

    def finest(level, x, z):
        half = CHUNK << level >> 1
        quarters = [(level - 1, x + i, z + j) for i, j in product((0, half), repeat=2)]
        if all(quarter in table.rows for quarter in quarters):
            return [square for quarter in quarters for square in finest(*quarter)]
        return [(level, x, z)]

    wanted = [square for at in squares_of(TOP_LEVEL, corner) for square in finest(TOP_LEVEL, *at)]
    assert sorted(lowest_drawn(table, from_above(corner))) == sorted(wanted)


@given(
    seeds,
    CORNERS,
    st.sampled_from([HALF_VIEW, (5.1, 1.43), (0.2, 0.27)]),
    st.sampled_from([0, 0, -90, 90]),
    st.sampled_from([1e-9, 4, CHUNK]),
)
def test_whatever_a_ray_reaches_is_drawn(seed, corner, half_view, pitch, grid):
    dice = np.random.default_rng(seed)
    table, solids = random_land(dice, corner)
    # Of each column: the mesh that shows it, and that mesh's stretches.
    owners, ground = np.empty((SIDE, SIDE), int), np.empty((SIDE, SIDE, 2, 2))
    hollow = MeshTable()
    for key in solids:
        add(hollow, *key)
    keys = list(lowest_drawn(hollow, from_above(corner)))
    for owner, (level, x, z) in enumerate(keys):
        side, x, z = CHUNK << level, x - corner[0], z - corner[1]
        square = np.s_[x : x + side, z : z + side]
        owners[square] = owner
        ground[square] = solids[keys[owner]].repeat(side // CELLS, 0).repeat(side // CELLS, 1)

    eye = dice.uniform((CHUNK, 1, CHUNK), (SIDE, dice.choice([130, 400]), SIDE))
    eye[::2] -= eye[::2] % grid
    look = Look(dice.uniform(-180, 180), pitch or dice.uniform(-90, 90))
    in_world = (eye[0] + corner[0], eye[1], eye[2] + corner[1])
    drawn = lowest_drawn(table, Frustum(in_world, look, half_view, 500))
    lowest = np.array([drawn.get(key, np.inf) for key in keys])
    for across, up in dice.uniform(-1, 1, (30, 2)) * half_view:
        ray = look.forward + across * np.array(look.right) + up * np.array(look.up)
        angle = (np.arctan2(-ray[0], ray[2]) // FAN_ANGLE + 0.5) * FAN_ANGLE
        way = (-np.sin(angle), ray[1] / np.hypot(ray[0], ray[2]), np.cos(angle))
        points = eye + np.arange(0.01, 1.5 * SIDE, 0.01)[:, None] * way
        x, y, z = points[((points > 0) & (points < (SIDE, HEIGHT, SIDE))).all(axis=1)].T
        columns = (x.astype(int), z.astype(int))
        # It stops a little short, or it could step over a corner.
        bottoms, tops = ground[columns].T + np.array([-0.5, 0.5])[:, None, None]
        is_blocked = ((bottoms <= y) & (y <= tops)).any(axis=0)
        is_blocked[1:] |= (np.diff(columns[0]) != 0) & (np.diff(columns[1]) != 0)
        assert (lowest[owners[columns]] <= y)[is_blocked.cumsum() == 0].all()


def test_a_wall_hides_what_is_behind_it_and_the_ground_what_is_under_it():
    table = MeshTable()
    for step, top in enumerate([64, 64, 120, 64, 64]):
        for x in range(-8, 8):
            add(table, 0, x * CHUNK, step * CHUNK, [(0, top), (0, 0)])
    drawn = lowest_drawn(table, Frustum((8.0, 70.0, 2.0), Look(), HALF_VIEW, 500))
    assert drawn[0, 0, CHUNK] == drawn[0, 0, 2 * CHUNK] == 64 - BAND_HEIGHT
    assert (0, 0, 3 * CHUNK) not in drawn
    assert next(iter(drawn)) == (0, 0, 0)
    assert (0, -8 * CHUNK, 0) not in drawn


def test_the_table_grows_and_uses_its_rows_again():
    table = MeshTable()
    keys = [(0, x * CHUNK, z * CHUNK) for x in range(-20, 20) for z in range(-20, 20)]
    for key in keys:
        add(table, *key)
    rows = len(table.squares)
    for key in keys:
        table.remove(key)
    for key in keys[::2]:
        add(table, *key)
    frustum = Frustum((0.0, 2000.0, 0.0), Look(0, 90), HALF_VIEW, 900)
    assert set(lowest_drawn(table, frustum)) == set(keys[::2])
    assert len(table.squares) == rows
