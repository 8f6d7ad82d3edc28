import numpy as np
from PIL import Image

from game.cli.bench.pictures import far_land_pixels, shows_land

SKY, GRASS = (120, 170, 240), (60, 140, 40)


def land_from(row):
    pixels = np.full((100, 200, 3), SKY, np.uint8)
    pixels[row:] = GRASS
    return Image.fromarray(pixels)


def test_far_land_is_what_gives_way_to_sky_in_a_shorter_view():
    assert far_land_pixels(land_from(50), land_from(56), land_from(100)) == 5 * 199


def test_a_near_cliff_has_none_even_if_water_runs_down_it():
    cliff, later = land_from(0), land_from(0)
    later.paste((30, 60, 200), (20, 20, 80, 80))
    assert far_land_pixels(cliff, later, land_from(100)) == 0


def test_sky_alone_is_blank():
    assert shows_land(land_from(50))
    assert not shows_land(land_from(100))
