"""The tiles beyond the chunks."""

import math
from contextlib import closing
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.blocks.faces import UP
from game.meshing import vertices as layout
from game.meshing.vertices import read_field
from game.space import chunk_of
from game.streaming import horizon
from game.streaming.plan import Area
from game.streaming.streamer import Streamer
from game.streaming.tiles import Tile, build_tile
from game.streaming.workers import mesher_for
from game.terrain.recipes import WORLD_TYPES
from game.terrain.woods import Woods
from game.world.open_world import OpenWorld
from game.world.pregenerate import pregenerate
from tests.streaming.test_streamer import HOME, Gate
from tests.support.play import Screenless, settle
from tests.support.worlds import eventually, fill

PLACES = st.tuples(*[st.floats(-400, 400)] * 3)


def is_covered(screen, x, z):
    key = chunk_of(x, z)
    tiles = (Tile(level, key[0] >> level, key[1] >> level) for level in range(1, 10))
    return key in screen.meshes or any(tile in screen.tiles for tile in tiles)


def tops(quads):
    """The height of the highest upward face over each of a tile's 16×16 columns."""
    quads, heights = quads[read_field(quads[:, 0], layout.FACE) == UP], np.zeros((16, 16))
    x, y, z = (read_field(quads, axis).astype(int) for axis in (layout.X, layout.Y, layout.Z))
    for xs, ys, zs in zip(x // 16, y / 16, z // 16, strict=True):
        covered = heights[xs.min() : xs.max(), zs.min() : zs.max()]
        np.maximum(covered, math.ceil(ys[0]), out=covered)
    return heights


def tile_of(world, tile):
    return build_tile(world, mesher_for(world), Woods(world.generator, world.registry), tile)


@given(st.lists(PLACES, min_size=1, max_size=6), st.integers(0, 150), st.booleans())
def test_an_areas_changes_add_up_to_what_a_fresh_one_wants(walk, reach, in_fours):
    area, wanted, kept = Area(16, reach, 24, in_fours), set(), set()
    for place in walk:
        if change := area.move_to(place, kept):
            wanted = wanted - set(change.unwanted) | set(change.wanted)
            kept = kept - set(change.dropped) | wanted
    assert wanted == set(Area(16, reach, 24, in_fours).move_to(walk[-1], ()).wanted)
    assert wanted <= kept <= set(area.kept.around(area.centre))
    assert not in_fours or all((x ^ 1, z ^ 1) in wanted for x, z in wanted)


@pytest.mark.parametrize("recipe", WORLD_TYPES)
def test_a_tile_is_as_high_as_the_land_on_arrival(recipe):
    with closing(OpenWorld.create(None, 4, recipe)) as world:
        tile = Tile(4, 1, 0)
        heights, properties = tops(tile_of(world, tile).quads), world.registry.properties
        errors = []
        for i, j in product(range(0, 16, 2), repeat=2):
            column = properties[world.chunks.get((16 + i, j))[0, 0]]
            errors.append(heights[i, j] - 1 - np.flatnonzero(column["solid"] | column["fluid"])[-1])
    assert np.median(np.abs(errors)) <= 4
    assert np.abs(errors).max() < 40


def test_the_land_never_has_a_hole_in_flight_and_old_tiles_go(world):
    with closing(Streamer(world, screen := Screenless(), 64, 1024)) as streamer:
        settle(streamer, HOME)
        at_first = len(screen.tiles)
        for x in range(0, 3000, 20):
            streamer.hurry(1000 < x < 2000)
            eventually(lambda x=x: streamer.update((x, 100, 8), (1, 0)) or streamer.sight == 1024)
            for angle, away in product(np.linspace(0, 6.2, 12), (30, 100, 400, 1020)):
                assert is_covered(screen, x + away * math.cos(angle), 8 + away * math.sin(angle))
        settle(streamer, (x, 100, 8))
        assert len(screen.tiles) < 1.5 * at_first
        assert streamer.clear_distance == 64
        streamer.see(64, 40, horizon=0)
        settle(streamer, (x, 100, 8))
        assert not screen.tiles


def test_the_whole_landscape_comes_before_the_finer_levels(world):
    with closing(Streamer(world, screen := Screenless(), 192, 2048)) as streamer:
        settle(streamer, HOME)
    order = [tile.level for tile in screen.tiles]
    last_coarse = len(order) - order[::-1].index(max(order))
    assert last_coarse < len(order) / 4


def test_a_tile_stays_until_the_one_that_replaces_it_is_there(world, monkeypatch):
    with closing(Streamer(world, screen := Screenless(), 32, 1024)) as streamer:
        settle(streamer, HOME)
        missing = Tile(2, 0, 0)
        screen.hide_tile(missing), streamer.horizon.shown.remove(missing)
        streamer.horizon.pending.add(missing)
        gate = Gate(monkeypatch, horizon, "build_tile")
        for _ in range(50):
            streamer.update((330, 100, 8), (1, 0))
        assert Tile(1, 0, 0) in screen.tiles
        gate.open.set()
        settle(streamer, (330, 100, 8))
        assert (missing in screen.tiles, Tile(1, 0, 0) in screen.tiles) == (True, False)


def test_a_build_reaches_every_level_while_playing_and_after_loading(tmp_path):
    with (
        closing(OpenWorld.create(tmp_path / "a.world", 1, "flat")) as world,
        closing(Streamer(world, screen := Screenless(), 32, 4096)) as streamer,
    ):
        settle(streamer, HOME)
        fill(world, (9, 64, 7), (24, 119, 22), "bricks")
        tiles = [Tile(level, 0, 0) for level in range(1, 8)]
        eventually(
            lambda: settle(streamer, HOME) or {screen.tiles[tile].top for tile in tiles} == {120}
        )
        world.save_later().result()
    with closing(OpenWorld.open(tmp_path / "a.world")) as world:
        list(pregenerate(world, [(5, 5)], 1))
    with closing(OpenWorld.open(tmp_path / "a.world")) as world:
        assert {tile_of(world, tile).top for tile in tiles} == {120}
        assert world.edited_between((-9, -9), (9, 9)) == set(product(range(2), repeat=2))
