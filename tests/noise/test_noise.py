import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from opensimplex import OpenSimplex

from game.noise.curves import soft_limit
from game.noise.fractal import fractal, ridged
from game.noise.hashes import chance
from game.noise.simplex import noise2, noise3, permutation
from game.terrain.packing import pack
from game.terrain.settings import Noise2

coordinates = st.floats(-1e7, 1e7)


@given(st.integers(-(2**63), 2**63 - 1), coordinates, coordinates, coordinates)
def test_our_noise_is_opensimplexs(seed, x, y, z):
    public, tables = OpenSimplex(seed), permutation(seed)
    assert noise2(tables, x, y) == public.noise2(x, y)
    assert noise3(tables, x, y, z) == public.noise3(x, y, z)


def samples(function, octaves):
    noise = pack(Noise2(wavelength=10, octaves=octaves), 3, None)[0]
    places = np.random.default_rng(0).uniform(-5000, 5000, (5000, 2)).tolist()
    return np.array([function(noise.tables, noise, x, z) for x, z in places])


def test_more_octaves_add_no_height():
    assert samples(fractal, 6).std() == pytest.approx(samples(fractal, 1).std(), rel=0.05)


def test_ridges_span_0_to_1():
    values = samples(ridged, 4)
    assert 0 <= values.min() < 0.1
    assert 0.9 < values.max() <= 1


def test_chances_are_even_and_unrelated():
    grid = np.array([[chance(7, x, 0, z) for x in range(-60, 60)] for z in range(-60, 60)])
    other = np.array([[chance(8, x, 0, z) for x in range(-60, 60)] for z in range(-60, 60)])
    assert np.histogram(grid, 10, (0, 1))[0] == pytest.approx([1440] * 10, rel=0.1)
    for neighbour in (other, np.roll(grid, 1, 0), np.roll(grid, 1, 1), grid.T):
        assert abs(np.corrcoef(grid.ravel(), neighbour.ravel())[0, 1]) < 0.04


def test_the_soft_limit_rises_to_exactly_one():
    values = np.array([soft_limit(x) for x in np.linspace(-3, 3, 601).tolist()])
    assert (np.diff(values) >= 0).all()
    assert (values[0], values[-1]) == (-1, 1)
