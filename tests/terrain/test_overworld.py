"""What the land is like, over many seeds."""

import random
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
import pytest

from game.blocks.registry import Registry
from game.noise.fractal import fractal
from game.space import CHUNK, chunks_around
from tests.support.walking import connected
from tests.support.worlds import generator

SEEDS = [0, 1, 2, 3, 42, -7, 99162322, -1623774494, 2**40, -(2**63)]
NAMES = np.array(Registry().names)
SOLID = Registry().properties["solid"]
SEA_LEVEL = 76


@cache
def wide_area(seed):
    return generator(seed).surface((-4096, -4096), 64, 128)


def places_in(seed, wanted, count):
    """Columns spread over the biomes that `wanted` accepts the index of."""
    places = (np.argwhere(wanted(wide_area(seed)["biome"])) * 64 - 4096).tolist()
    return random.Random(seed).sample(places, count)


def overhanging_columns(seed, wanted):
    """For columns of such biomes, whether the ground has a gap in it."""
    found = []
    for x, z in places_in(seed, wanted, 60):
        columns = (
            generator(seed).survey(x, z, 1, CHUNK)["columns"].view(np.recarray)[:CHUNK, :CHUNK]
        )
        gaps = columns["solid"].sum(axis=2) <= columns["top"]
        found.append(gaps[wanted(columns["biome"])])
    return np.concatenate(found)


@pytest.mark.parametrize("seed", SEEDS)
def test_each_of_the_27_biomes_covers_at_least_a_hundredth(seed):
    counts = np.bincount(wide_area(seed)["biome"].ravel(), minlength=27)
    assert len(counts) == 27
    assert counts.min() >= 0.01 * counts.sum()


@pytest.mark.parametrize("seed", SEEDS)
def test_mountains_overhang_and_plains_do_not(seed):
    plains = generator(seed).biome_names.index("plains")
    assert overhanging_columns(seed, lambda biome: biome % 3 == 2).mean() >= 0.05
    assert not overhanging_columns(seed, lambda biome: biome == plains).any()


@pytest.mark.parametrize("seed", SEEDS)
def test_peaks_are_high_and_none_is_cut_off(seed):
    heights = wide_area(seed)["height"]
    assert 220 < heights.max() < 250
    assert (heights == heights.max()).sum() <= 4


@cache
def steps_across_biome_borders(seed):
    """Rows of the ground's 12 steps on either side of a border, and the border's own between."""
    area, rows = wide_area(seed)["biome"], []
    crossings = (np.argwhere(area[:-1] != area[1:]) * 64 - 4096).tolist()
    for x, z in random.Random(seed).sample(crossings, 120):
        strip = np.concatenate(
            [generator(seed).surface((x + dx, z), 1, 16) for dx in range(-16, 80, 16)]
        )
        steps = np.abs(np.diff(strip["height"], axis=0))
        for i, j in np.argwhere(np.diff(strip["biome"], axis=0)[12:-12] != 0):
            rows.append((min(strip["biome"][i + 12 : i + 14, j] % 3), steps[i : i + 25, j]))
    return rows


@pytest.mark.parametrize("height_band", ["sea", "lowland", "mountain"])
def test_a_biome_border_is_neither_a_cliff_nor_a_road(height_band):
    band = ["sea", "lowland", "mountain"].index(height_band)
    rows = [
        row for seed in SEEDS[:6] for own, row in steps_across_biome_borders(seed) if own == band
    ]
    mean_steps = np.mean(rows, axis=0)
    beside = (mean_steps[:3].mean() + mean_steps[-3:].mean()) / 2
    assert 0.6 * beside < mean_steps[12] < 1.3 * beside


def test_the_ground_steps_no_more_at_a_chunk_border_than_elsewhere():
    steps = []
    for seed in SEEDS:
        for x, z in places_in(seed, lambda biome: biome >= 0, 300):
            keys = [(x // CHUNK + dx, z // CHUNK) for dx in range(2)]
            solid = SOLID[np.concatenate([generator(seed).ground(key) for key in keys])]
            steps.append(np.abs(np.diff(solid.sum(axis=2), axis=0)).mean(axis=1))
    mean_steps = np.mean(steps, axis=0)
    assert mean_steps[CHUNK - 1] == pytest.approx(mean_steps.mean(), rel=0.12)


def test_plains_have_level_ground():
    level = []
    for seed in SEEDS:
        plains = generator(seed).biome_names.index("plains")
        for place in places_in(seed, lambda biome, plains=plains: biome == plains, 20):
            level.append(np.ptp(generator(seed).surface(tuple(place), 1, 12)["height"]) <= 1)
    assert np.mean(level) > 0.25


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_the_sea_fills_all_open_space_below_sea_level_and_no_more(seed):
    for x, z in places_in(seed, lambda biome: biome % 3 == 0, 20):
        names = NAMES[generator(seed).ground((x // CHUNK, z // CHUNK))]
        assert (names[:, :, :SEA_LEVEL] != "air").all()
        assert (names[:, :, SEA_LEVEL:] != "water").all()
        assert (names[:, :, 0] == "bedrock").all()


def test_soil_comes_in_four_layers():
    plains = generator(1).biome_names.index("plains")
    layers = set()
    for x, z in places_in(1, lambda biome: biome == plains, 30):
        top = generator(1).surface((x, z), 1, 1)["height"].item()
        column = NAMES[generator(1).ground((x // CHUNK, z // CHUNK))[0, 0, top - 9 : top + 1]]
        layers.add(tuple(dict.fromkeys(column[::-1])))
    assert ("grass_block", "dirt", "coarse_dirt", "stone") in layers


def test_ground_under_an_overhang_has_its_top_block_too():
    crags = generator(1).biome_names.index("floating_crags")
    covered = 0
    for x, z in places_in(1, lambda biome: biome == crags, 20):
        blocks = generator(1).ground((x // CHUNK, z // CHUNK))
        tops = generator(1).surface((x, z), 1, CHUNK)["height"]
        covered += (NAMES[blocks] == "grass_block")[np.arange(256) < tops[..., None]].sum()
    assert covered > 200


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_the_surface_agrees_with_the_chunks(seed):
    for x, z in places_in(seed, lambda biome: biome >= 0, 30):
        surface = generator(seed).surface((x, z), 1, CHUNK)
        blocks = generator(seed).ground((x // CHUNK, z // CHUNK))
        tops = np.take_along_axis(blocks, surface["height"][..., None], axis=2)[..., 0]
        assert (tops == surface["block"]).all()
        coarse = generator(seed).surface((x, z), 5, 4)
        assert (coarse[["height", "biome"]] == surface[::5, ::5][["height", "biome"]]).all()


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_any_order_and_thread_count_give_the_same_chunks(threads):
    keys = [
        key
        for x, z in places_in(3, lambda biome: biome >= 0, 8)
        for key in chunks_around((x // 16, z // 16), 1)
    ]
    keys += [(x + 8, z - 16) for x, z in keys[:9]]  # these share slots in the lattice's memory
    expected = {key: generator.__wrapped__(3).chunk(key) for key in keys[::3]}
    random.Random(threads).shuffle(keys)
    with ThreadPoolExecutor(threads) as pool:
        built = dict(zip(keys, pool.map(generator(3).chunk, keys), strict=True))
    assert all((built[key] == blocks).all() for key, blocks in expected.items())


def test_all_64_bits_of_a_seed_matter():
    seeds = [1, 1 + 2**32, 1 - 2**63, -(2**63), 2**63 - 1, -1, 0]
    worlds = {generator(seed).surface((0, 0), 16, 16)["height"].tobytes() for seed in seeds}
    assert len(worlds) == len(seeds)


def test_rivers_wind_through_the_lowlands_to_the_sea():
    reaching, inland = 0, 0
    for seed in SEEDS[:3]:
        area = generator(seed).surface((-1024, -1024), 4, 512)
        land = generator(seed).land
        noise = [
            [
                fractal(land.tables, land.rivers.noise, 4.0 * i - 1024, 4.0 * j - 1024)
                for j in range(512)
            ]
            for i in range(512)
        ]
        midstream = (np.abs(noise) < land.rivers["width"] / 2) & (area["biome"] % 3 == 1)
        wet = area["water"] > 0
        joined = connected(wet, np.argwhere(wet & (area["biome"] % 3 == 0)), diagonally=True)
        inland, reaching = inland + midstream.sum(), reaching + (midstream & joined).sum()
    assert inland > 1000
    assert reaching > 0.6 * inland
