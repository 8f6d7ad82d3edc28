"""Planets, and the worlds that lie on them."""

import math
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from opensimplex import OpenSimplex

from game import World
from game.blocks.registry import Registry
from game.cli.bench.plain_planet import plain_elevation
from game.terrain.planet.climate import point_under
from game.terrain.planet.cube_sphere import cube_sphere, triangles_of
from game.terrain.planet.globe import build_globe
from game.terrain.planet.schema import Landing, NoiseLayer
from game.terrain.recipes import PLANETS, load_recipe
from game.terrain.spawn import find_spawn
from game.terrain.world_types import generator_for

REGISTRY = Registry()
EARTH = load_recipe("earth-like", REGISTRY)
LAYERS = st.builds(
    NoiseLayer,
    enabled=st.booleans(),
    use_first_layer_as_mask=st.booleans(),
    strength=st.floats(0, 20),
    octaves=st.integers(1, 8),
    base_roughness=st.floats(0.1, 32),
    roughness=st.floats(1, 4),
    persistence=st.floats(0, 1),
    min_value=st.floats(0, 1.2),
    centre=st.lists(st.floats(-20, 20), min_size=3, max_size=3),
)


def planet(**changes):
    return EARTH.model_copy(update={"planet": EARTH.planet.model_copy(update=changes)})


def landed_at(point, seed):
    x, y, z = point
    spot = Landing(latitude=math.degrees(math.asin(y)), longitude=math.degrees(math.atan2(x, z)))
    return generator_for(planet(landing=spot), seed, REGISTRY)


@given(st.lists(LAYERS, min_size=1, max_size=4), st.integers(-(2**63), 2**63 - 1))
def test_the_elevation_is_the_plain_formula_over_the_public_noise(layers, seed):
    globe, noise = build_globe(planet(layers=layers), seed, 5), OpenSimplex(seed).noise3
    plain = [plain_elevation(noise, layers, point) for point in globe.sphere.points.tolist()]
    assert globe.elevations == pytest.approx(plain, rel=1e-12, abs=1e-12)
    radii = np.linalg.norm(globe.positions, axis=1)
    assert radii == pytest.approx(EARTH.planet.radius * (1 + np.array(plain)))


def test_a_disabled_first_layer_still_masks():
    continents, mountains, _ = EARTH.planet.layers
    both = build_globe(planet(layers=[continents, mountains]), 1, 32).elevations
    hidden = continents.model_copy(update={"enabled": False})
    alone = build_globe(planet(layers=[hidden, mountains]), 1, 32).elevations
    assert alone.any()
    assert not alone[both == 0].any()


@pytest.mark.parametrize("resolution", [2, 3, 16, 64, 255, 256])
def test_the_sphere_is_closed_and_faces_outward(resolution):
    points, grid = cube_sphere(resolution)
    triangles = triangles_of(grid).astype(np.int64)
    starts, ends = triangles.ravel(), np.roll(triangles, 1, axis=1).ravel()
    forward, backward = np.sort(starts * len(points) + ends), np.sort(ends * len(points) + starts)
    assert (forward == backward).all()
    assert (np.diff(forward) > 0).all()
    assert len(points) - len(forward) // 2 + len(triangles) == 2
    assert (np.linalg.det(points[triangles]) > 0).all()


def test_the_shading_is_as_smooth_across_the_cubes_edges_as_anywhere():
    smooth = NoiseLayer(strength=0.2, octaves=2, base_roughness=2, min_value=0)
    globe = build_globe(planet(layers=[smooth]), 4, 128)
    bends = np.abs(np.diff(globe.normals[globe.sphere.grid], n=2, axis=1)).max(axis=(0, 3))
    assert bends[[0, -1], 2:-2].max() < 2 * bends[2:-2, 2:-2].max()


@pytest.mark.parametrize("seed", range(4))
def test_the_presets_are_what_their_names_say(seed):
    globes = {name: build_globe(load_recipe(name, REGISTRY), seed, 48) for name in PLANETS}
    land = {name: (globe.elevations > 0).mean() for name, globe in globes.items()}
    assert 0.1 < land["archipelago"] < 0.4 < land["desert"] - 0.35
    assert 0.25 < land["earth-like"] < 0.65
    assert np.ptp(globes["moon"].colours[:, :3], axis=1).max() < 20
    earth = globes["earth-like"]
    height, is_white = abs(earth.sphere.points[:, 1]), earth.colours[:, :3].min(axis=1) > 200
    assert is_white[height > 0.98].mean() > 0.9
    assert is_white[height < 0.5].mean() < 0.1


def test_the_projection_keeps_north_up_and_a_block_a_metre():
    land = generator_for(planet(landing=Landing(latitude=30, longitude=100)), 1, REGISTRY).land

    def place(x, z):
        across, up, ahead = point_under(land.planet, x, z)
        return np.degrees([math.asin(up), math.atan2(across, ahead)])

    degree = round(math.radians(1) * 1000 * EARTH.planet.radius)
    assert place(0, 0) == pytest.approx([30, 100], abs=1e-4)
    assert place(0, -degree) == pytest.approx([31, 100], abs=0.02)
    assert place(degree, 0) == pytest.approx([30, 100 + 1 / math.cos(math.radians(30))], abs=0.02)


@pytest.mark.parametrize("seed", range(3))
def test_the_coast_and_mountains_of_the_globe_are_those_on_the_ground(seed):
    globe = build_globe(EARTH, seed, 64)
    highest = globe.sphere.points[globe.elevations.argmax()]
    world, corner, step, size = landed_at(highest, seed), -3000, 100, 60
    surface, noise = world.surface((corner, corner), step, size), OpenSimplex(seed).noise3
    along = range(corner, corner + step * size, step)
    points = [[point_under(world.land.planet, x, z) for z in along] for x in along]
    elevation = np.array(
        [[plain_elevation(noise, EARTH.planet.layers, p) for p in row] for row in points]
    )
    assert ((elevation > 0) == (surface["water"] == 0)).mean() > 0.87
    mountains = elevation > 1.3 * EARTH.planet.heights.rock
    assert np.median(surface["height"][mountains]) > EARTH.sea_level + 50
    assert np.median(surface["height"][~mountains & (elevation > 0)]) < EARTH.sea_level + 25


def test_the_poles_are_cold_and_the_equator_is_hot():
    def usual_band(point):
        biomes = landed_at(point, 2).surface((-200, -200), 50, 8)["biome"]
        return Counter((biomes // 9).ravel().tolist()).most_common(1)[0][0]

    assert [usual_band(p) for p in ((0, 1, 0), (0, 0.7, 0.71), (1, 0, 0), (0, -1, 0))] == [
        0,
        1,
        2,
        0,
    ]


def test_a_player_starts_where_the_land_was_clicked():
    globe = build_globe(EARTH, 5, 16)
    inland = np.flatnonzero((globe.elevations > 0.005) & (globe.elevations < 0.02))
    spawns = [find_spawn(landed_at(globe.sphere.points[i], 5), REGISTRY) for i in inland[::25]]
    distances = [math.hypot(x, z) for x, _, z in spawns]
    assert np.median(distances) < 40
    assert max(distances) < 300


def test_the_moon_has_no_water_and_nothing_grows_there():
    with World.create(None, 3, "moon") as moon:
        names = {moon.block_names[i] for i in np.unique(moon[-200:200, 30:256, -8:8])}
    assert not names & {"water", "grass_block", "oak_leaves", "dirt", "sand"}


def test_a_program_can_use_opensimplex_beside_us():
    program = "import game, opensimplex; game.World.create(None, 1); opensimplex.noise3(.1, .2, .3)"
    for _ in ("compiling", "from the cache"):
        subprocess.run([sys.executable, "-c", program], check=True)


def test_snowy_peaks_on_the_globe_are_cold_on_the_ground_even_in_the_tropics():
    globe = build_globe(EARTH, 7, 64)
    tropical = np.where(abs(globe.sphere.points[:, 1]) < 0.5, globe.elevations, 0)
    assert tropical.max() > 1.2 * EARTH.planet.heights.snow
    assert landed_at(globe.sphere.points[tropical.argmax()], 7).workings((0, 0), 1, 1)["a"] < 1
