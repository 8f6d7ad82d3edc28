"""The overworld's small functions, and its density against a plain version of the formula."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from opensimplex import OpenSimplex

from game.terrain.overworld.climate import biome_multiplier, biome_of, raw_multiplier
from game.terrain.overworld.density import COLUMN, pull_toward_base, uneven_range
from game.terrain.overworld.relief import base_height
from game.terrain.overworld.soil import soil_depths
from tests.support.worlds import generator

climates = st.floats(0, 3)


def test_three_bands_of_three_noises_give_27_biomes():
    centres = (0.5, 1.5, 2.5)
    assert [biome_of(a, b, c) for a in centres for b in centres for c in centres] == [*range(27)]


@given(climates, climates, st.sampled_from([1.0, 2.0]))
def test_the_multiplier_is_zero_on_every_border(one, other, border):
    for climate in ((border, one, other), (one, border, other), (one, other, border)):
        assert biome_multiplier(raw_multiplier(*climate), 0.06) == 0


def test_the_outer_ends_are_not_borders():
    assert raw_multiplier(0.0, 1.5, 3.0) == 1


@given(st.floats(0.005, 0.14))
def test_the_multiplier_curve_climbs_to_one_without_a_corner(inflection):
    raws = np.linspace(0, 8 * inflection, 801)
    curve = np.array([biome_multiplier(raw, inflection) for raw in raws.tolist()])
    slopes = np.diff(curve)
    assert (curve[0], curve[-1]) == (0, 1)
    assert (slopes >= 0).all()
    assert np.abs(np.diff(slopes)).max() < 0.02 * slopes.max()
    assert raws[slopes.argmax()] == pytest.approx(inflection, rel=0.02)


def test_the_pull_holds_y_near_the_base_and_lets_go_at_the_ends():
    column = np.zeros(1, COLUMN).view(np.recarray)[0]
    column.base, column.up, column.down, column.pull = 50, 30, 20, 0.9
    assert pull_toward_base(column, 60.0) == pytest.approx(52)
    assert [pull_toward_base(column, y) for y in (30.0, 50.0, 80.0)] == pytest.approx([30, 50, 80])
    column.pull = 0
    assert pull_toward_base(column, 60.0) == pytest.approx(60)


def test_the_range_shrinks_toward_the_neighbouring_band():
    land = generator(1).land
    assert uneven_range(land, 1.0) == pytest.approx((1, 0.4))
    assert uneven_range(land, 1.5) == (1, 1)
    assert uneven_range(land, 1.9999) == pytest.approx((0.4, 1), abs=1e-3)


def test_base_height_is_continuous_and_near_50_100_and_150():
    land = generator(1).land
    for c, expected in ((0.5, 50), (1.5, 100), (2.5, 150)):
        heights = [base_height(land, c, 1.0, x, 7 * x) for x in range(0, 40_000, 97)]
        assert np.mean(heights) == pytest.approx(expected, abs=11)
    along_c = [base_height(land, c, 1.0, 5, 5) for c in np.linspace(0, 3, 3001).tolist()]
    assert np.abs(np.diff(along_c)).max() < 0.5


def test_noise_varies_the_thickness_of_every_soil_layer():
    overworld = generator(1)
    desert = overworld.land.biomes["items"][overworld.biome_names.index("desert")]
    columns = overworld.survey(0, 0, 9, 16)["columns"].view(np.recarray)[:16, :16].ravel()
    ends = np.array([soil_depths(overworld.land, desert, column) for column in columns])
    for thickness in np.diff(ends, axis=1, prepend=0).T:
        assert len(set(thickness)) >= 3


def plain_noise(simplex, noises, x, z):
    """[main, fine] at each y: opensimplex's public noise on the lattice, interpolated."""
    lattice = np.zeros((2, 2, 2, 65))
    for index, noise in enumerate(noises["items"][: noises["count"]]):
        for dx, dz, level in np.ndindex(2, 2, 65):
            place = np.array([x // 4 + dx, level / noise["stretch"], z // 4 + dz]) * 4
            value = simplex.noise3(*(place / noise["wavelength"] + noise["offset"]))
            value += noise["fold"] * (0.45 - 1.8 * abs(value) - value)
            lattice[min(index, 1), dx, dz, level] += noise["amplitude"] * value
    east, south = x % 4 / 4, z % 4 / 4
    return np.einsum("nxzy,x,z->ny", lattice, [1 - east, east], [1 - south, south])


def test_columns_match_the_density_formula_evaluated_plainly():
    overworld, simplex, y = generator(4), OpenSimplex(4), np.arange(256)
    biomes = set()
    for x, z in np.random.default_rng(0).integers(-9000, 9000, (120, 2)).tolist():
        column = overworld.survey(x, z, 1, 1)["columns"].view(np.recarray)[0, 0]
        biome = overworld.land.biomes["items"][column["biome"]]
        main, fine = plain_noise(simplex, biome["noises"], x, z)
        shared = plain_noise(simplex, overworld.land.relief["shared"], x, z).sum(axis=0)
        n = column["gentle"] * (main + biome["bias"]) + column["steep"] * fine
        n = np.clip(n + column["shared"] * shared, -1.5, 1.5)
        n = np.interp(y, np.arange(65) * 4, n - 4 / 27 * n**3)
        step = biome["terrace_step"]
        above = y + column["terraces"] * ((step - 1) / 2 - y % step) - column["base"]
        reach = np.where(above > 0, column["up"], column["down"])
        pulled = above * (1 - column["pull"] + column["pull"] * (above / reach) ** 2)
        density = n * np.where(n > 0, column["up"], column["down"]) - pulled
        sure = (np.abs(density) > 1e-3) & (y > 0) & (y <= overworld.land.relief["ceiling"])
        assert (column["solid"][sure] == (density[sure] > 0)).all()
        biomes.add(column["biome"])
    assert len(biomes) >= 25
