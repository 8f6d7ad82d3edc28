"""What the sieve keeps, against a ray through every pixel."""

from math import floor
from types import SimpleNamespace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from game.blocks.faces import AXIS, NORMALS
from game.meshing.vertices import EXTENT, GROUPS, LEAVES
from game.play.looking import Look
from game.sight.quadtree import depth_order
from game.sight.table import SQUARE
from game.sight.views import VIEW
from game.view.frustum import Frustum
from game.view.sieve import Sieve, sifting_seconds

# Two words wide, and then some.
SIZE, HALF_VIEW = (150, 60), (1.25, 0.5)
# Where the list of kept quads begins on the graphics card.
LIST_START = 1000
SOLID, HOLED = 40, 15


def quadtree(dice, level=2, x=0, z=0):
    if level == 0 or (level < 2 and dice.random() < 0.4):
        return [(x, 1 << level, z)]
    half = 8 << level
    return [
        square
        for east in (0, half)
        for south in (0, half)
        for square in quadtree(dice, level - 1, x + east, z + south)
    ]


def random_extents(dice):
    extents = np.zeros(SOLID + HOLED, EXTENT)
    extents["start"] = dice.integers(0, 16, (len(extents), 3))
    extents["size"] = np.minimum(dice.integers(1, 9, (len(extents), 3)), 16 - extents["start"])
    extents["side"] = dice.integers(0, 6, len(extents))
    extents["size"][np.arange(len(extents)), extents["side"] // 2] = 1
    extents["is_face"] = dice.random(len(extents)) < 0.9
    return extents


def kept_by_sieve(frustum, places, meshes, seconds=60):
    """For each mesh, the quads that its first and its last stretch name. None if it is whole."""
    sent = []
    buffers = SimpleNamespace(choose=lambda indices, _: sent.append(indices.copy()) or LIST_START)
    views = np.zeros(len(meshes), VIEW)
    views["row"], views["place"] = range(len(meshes)), places
    views["solid_groups"], views["firsts"][:, LEAVES] = LEAVES, SOLID
    views["counts"][:, 0], views["counts"][:, LEAVES] = SOLID, HOLED
    sieve = Sieve(views, frustum, SIZE, seconds)
    for last in (2, 1, len(meshes) - 1):
        sieve.sift_up_to(last, meshes, buffers)
    return [
        None
        if view["firsts"][0] < LIST_START
        else [
            sent[-1][view["firsts"][group] - LIST_START :][: view["counts"][group], 0] // 4
            for group in (0, GROUPS - 1)
        ]
        for view in views
    ]


def depths_of(frustum, place, extents):
    """[quad, pixel]: how far along its ray each pixel meets the front of each face."""
    across, up = ((np.arange(side) + 0.5) / side * 2 - 1 for side in SIZE)
    right, top, forward = map(np.array, (frustum.look.right, frustum.look.up, frustum.look.forward))
    rays = forward + across[:, None, None] * HALF_VIEW[0] * right + up[:, None] * HALF_VIEW[1] * top
    rays, (x, step, z), depths = rays.reshape(-1, 3), place, []
    for start, size, side, _ in extents:
        low = start * np.array((step, 1, step)) + (x, 0, z) - frustum.eye
        high, axis = low + size * np.array((step, 1, step)), AXIS[side]
        depth = (low if side & 1 else high)[axis] / rays[:, axis]
        met = np.delete(depth[:, None] * rays, axis, axis=1)
        within = ((met >= np.delete(low, axis)) & (met <= np.delete(high, axis))).all(axis=1)
        depths.append(np.where(within & (depth > 0) & (rays @ NORMALS[side] < 0), depth, np.inf))
    return np.array(depths)


def random_scene(seed):
    dice = np.random.default_rng(seed)
    eye = tuple(dice.uniform((-10, -4, -10), (74, 24, 74)).tolist())
    look = Look(dice.uniform(0, 360), dice.choice([1e-9, dice.uniform(-90, 90)]))
    places = np.array(quadtree(dice))
    squares = np.zeros(len(places), SQUARE)
    squares["x"], squares["level"], squares["z"] = places[:, 0], places[:, 1] // 2, places[:, 2]
    order = np.argsort([depth_order(square, floor(eye[0]), floor(eye[2])) for square in squares])
    return Frustum(eye, look, HALF_VIEW, 1000), places[order], [random_extents(dice) for _ in order]


@given(st.integers(0, 2**32))
def test_it_keeps_every_quad_that_shows_and_no_far_face_that_other_meshes_hide(seed):
    frustum, places, meshes = random_scene(seed)
    depths = [depths_of(frustum, *mesh) for mesh in zip(places, meshes, strict=True)]
    hiding = [
        depth[:SOLID][mesh["is_face"][:SOLID]] for depth, mesh in zip(depths, meshes, strict=True)
    ]
    nearest = np.concatenate(hiding).min(axis=0)
    is_open = np.ones(len(nearest), bool)
    found = zip(kept_by_sieve(frustum, places, meshes), meshes, depths, hiding, places, strict=True)
    for (solid, holed), mesh, depth, hides, (x, step, z) in found:
        assert (solid < SOLID).all()
        assert (holed >= SOLID).all()
        is_kept = np.isin(np.arange(len(mesh)), [*solid, *holed])
        assert is_kept[(depth < nearest - 1e-9).any(axis=1)].all()
        assert is_kept[(np.isfinite(depth) & (depth == nearest)).any(axis=1)].all()
        corners = np.array([(i, y, j) for i in (0, 16) for y in (0, 16) for j in (0, 16)])
        ahead = (corners * (step, 1, step) + (x, 0, z) - frustum.eye) @ frustum.look.forward
        if ahead.min() > 1:
            is_hidden = ~np.isfinite(depth[:, is_open]).any(axis=1)
            assert (is_kept & is_hidden & mesh["is_face"]).sum() == 0
            is_open &= np.isinf(hides).all(axis=0)


def test_without_time_every_mesh_passes_whole():
    frustum, places, meshes = random_scene(1)
    assert kept_by_sieve(frustum, places, meshes, seconds=-1) == [None] * len(meshes)


def test_a_smooth_frame_rate_spends_nothing_on_it():
    assert sifting_seconds(1 / 144) == sifting_seconds(1 / 60) == 0
    assert 0 < sifting_seconds(1 / 20) < 1 / 80
