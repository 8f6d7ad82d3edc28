import numpy as np
import pytest
from PIL import Image

from game import World
from game.cli import main
from game.exchange.map_colours import TILE_COLOURS, biome_palette
from game.exchange.maps import LEGEND_WIDTH, STRUCTURE_COLOURS
from game.terrain.grids.heights import FractalNoise, tile_map, tile_values
from game.terrain.recipes import WORLD_TYPES


@pytest.fixture
def draw(tmp_path):
    def draw(*arguments):
        output = tmp_path / "map.png"
        assert main(["map", *map(str, arguments), "--saves", str(tmp_path), "-o", str(output)]) == 0
        with Image.open(output) as picture:
            return np.asarray(picture)

    return draw


@pytest.mark.parametrize("recipe", WORLD_TYPES)
def test_every_recipe_has_every_layer(draw, recipe):
    layers = ("terrain", "biomes", "height", "structures")
    maps = [
        draw("--seed", 1, "--recipe", recipe, "--size", 128, "--layer", layer) for layer in layers
    ]
    assert len({picture[:1024, :1024].tobytes() for picture in maps}) == len(layers)
    assert maps[1].shape[1] == 1024 + LEGEND_WIDTH


def test_tiles_gives_the_four_colour_tile_map(draw):
    tiles = tile_map(tile_values(FractalNoise(seed=3), 512))
    assert (draw("--seed", 3, "--recipe", "tiles")[::2, ::2] == TILE_COLOURS[tiles.T]).all()


def test_a_build_shows_where_it_is_with_north_up(draw, tmp_path):
    with World.create(tmp_path / "a.world", seed=1) as world:
        before = draw("a", "--size", 1024)
        world[100:120, 250, -300:-290] = "fire_coral_block"
    after = draw("a", "--size", 1024)
    rows, columns = np.nonzero((before != after).any(axis=2))
    assert (columns.min(), columns.max(), rows.min(), rows.max()) == (612, 631, 212, 221)
    assert after[215, 620].argmax() == 0


def test_one_block_shows_on_a_wide_map(draw, tmp_path):
    with World.create(tmp_path / "a.world", seed=1, recipe="flat") as world:
        world[1001, 64, -77] = "gold_block"
    picture = draw("a", "--size", 4096)
    assert (picture != picture[0, 0]).any(axis=2).sum() == 1


def test_the_structures_layer_shows_all_three_kinds(draw):
    picture = draw("--seed", 3, "--size", 1024, "--layer", "structures")[:, :1024]
    assert all((picture == colour).all(axis=2).sum() > 300 for colour in STRUCTURE_COLOURS.values())


def test_each_biome_has_a_colour_of_its_own():
    palette = biome_palette(27)
    assert (np.linalg.norm(palette[:, None] - palette, axis=2) + 999 * np.eye(27)).min() > 20
