import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from opensimplex import OpenSimplex

from game.noise.hashes import chance
from game.terrain.grids import heights
from game.terrain.grids.cellular import cellular_caves, join_pockets, scatter, smooth
from game.terrain.grids.maze import maze
from game.terrain.grids.partition import bsp_dungeon
from tests.support.walking import connected

seeds = st.integers(-(2**63), 2**63 - 1)
sides = st.integers(1, 40)


def is_connected(floor):
    return (connected(floor, np.argwhere(floor)[:1]) == floor).all()


@given(sides, sides, seeds)
def test_exactly_one_path_joins_any_two_cells_of_a_maze(width, depth, seed):
    floor = maze(width, depth, seed)
    cells = width * depth
    assert floor[1::2, 1::2].all()
    assert is_connected(floor)
    assert floor.sum() - cells == cells - 1, "a tree has one passage fewer than cells"
    assert floor.sum() == floor[1:-1, 1:-1].sum()


def test_a_large_maze_needs_no_recursion_and_favours_no_direction():
    floor = maze(400, 400, 1)
    assert floor[2::2, 1::2].sum() == pytest.approx(floor[1::2, 2::2].sum(), rel=0.02)


@given(sides, sides, seeds)
def test_the_automaton_follows_the_four_five_rule(width, depth, seed):
    walls = np.random.default_rng(seed % 2**32).random((width, depth)) < 0.5
    padded, after = np.pad(walls, 1, constant_values=True), smooth(walls)
    for x, z in np.ndindex(width, depth):
        around = padded[x : x + 3, z : z + 3].sum() - walls[x, z]
        assert after[x, z] == (walls[x, z] if around == 4 else around > 4)


@given(sides, sides, seeds, st.floats(0, 1), st.integers(0, 6))
def test_all_the_floor_of_a_cave_is_connected(width, depth, seed, wall_share, steps):
    assert is_connected(cellular_caves(width, depth, seed, wall_share, steps))


def test_joining_pockets_digs_little_and_fills_nothing():
    walls = np.empty((200, 200), np.bool_)
    scatter(5, 0.5, walls)
    assert walls.mean() == pytest.approx(0.5, abs=0.01)
    for _ in range(5):
        walls = smooth(walls)
    joined = join_pockets(~walls)
    assert not is_connected(~walls)
    assert joined[~walls].all()
    assert (joined & walls).mean() < 0.01


@given(st.integers(7, 120), st.integers(7, 120), seeds, st.integers(0, 7))
def test_no_rooms_overlap_and_every_room_can_be_reached(width, depth, seed, splits):
    floor, rooms = bsp_dungeon(width, depth, seed, splits)
    covered = np.zeros(floor.shape, int)
    for room in rooms:
        covered[room.cells] += 1
        assert min(room.width, room.depth) >= 5
    assert covered.max() == 1
    assert floor[covered == 1].all()
    assert is_connected(floor)
    assert floor.sum() == floor[1:-1, 1:-1].sum()


def test_each_split_doubles_the_rooms_while_there_is_space():
    assert [len(bsp_dungeon(300, 300, 1, splits).rooms) for splits in range(5)] == [1, 2, 4, 8, 16]


def test_a_height_map_is_the_plain_sum_of_its_octaves():
    noise, simplex = heights.FractalNoise(seed=9, frequency=0.02, octaves=3), OpenSimplex(9)
    field = heights.height_map(noise, (-7, 30), 3, 4)
    for i, j in itertools.product(range(4), repeat=2):
        place = np.array([-7 + 3 * i, 30 + 3 * j])
        offsets = [[256 * chance(9, octave, axis, 0) for axis in (0, 1)] for octave in range(3)]
        octaves = [
            simplex.noise2(*(place * 0.02 * 2**n + offsets[n])) / 2 ** (n + 1) for n in range(3)
        ]
        assert field[i, j] == pytest.approx(sum(octaves))


def test_an_islands_falloff_grows_with_distance_until_its_radius():
    along = heights.island_falloff(100, (0, 0), 10, 16)[:, 0]
    assert along[0] == 0
    assert (np.diff(along[:11]) > 0).all()
    assert (along[10:] == 1).all()


@given(seeds, st.integers(2, 64), st.integers(1, 8))
def test_a_tile_map_spans_exactly_0_to_1(seed, size, octaves):
    values = heights.tile_values(heights.FractalNoise(seed, octaves=octaves), size)
    assert (values.min(), values.max()) == (0, 1)


def test_each_tile_includes_its_upper_limit():
    values = np.array([0, 0.35, 0.351, 0.45, 0.451, 0.6, 0.601, 1])
    assert heights.tile_map(values).tolist() == [0, 0, 1, 1, 2, 2, 3, 3]
