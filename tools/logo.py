"""Builds the game's name out of its own blocks: `python -m tools.logo`."""

import numpy as np
from PIL import Image

from game.paths import ASSETS
from tools.textures.brushes import SIZE
from tools.textures.catalogue import painted

LETTERING = """
.###..#...#.####.####..#...#..###..#...#..####
#...#.#...#.#....#...#.#...#.#...#.##..#.#....
#...#.#...#.###..####..#####.#####.#.#.#.#..##
#...#..#.#..#....#..#..#...#.#...#.#..##.#...#
.###....#...####.#...#.#...#.#...#.#...#..###.
"""
GRASS = np.array([143, 198, 85]) / 255
DEPTH_PIXELS = 7


def _tile(name: str) -> Image.Image:
    pixels = painted(name).astype(float)
    if name == "grass_block_side":
        pixels[..., :3] *= np.where(pixels[..., 3:] == 255, GRASS, 1.15)
    return Image.fromarray(pixels[..., :3].astype(np.uint8))


def logo() -> Image.Image:
    rows = LETTERING.split()
    front = Image.new("RGBA", (len(rows[0]) * SIZE, len(rows) * SIZE))
    for row, column in np.argwhere(np.array([list(line) for line in rows]) == "#").tolist():
        front.paste(_tile("calcite" if row else "grass_block_side"), (column * SIZE, row * SIZE))
    picture = Image.new("RGBA", (front.width + DEPTH_PIXELS + 2, front.height + DEPTH_PIXELS + 2))
    for depth in range(DEPTH_PIXELS):
        for dx, dy in ((0, 0), (2, 0), (0, 2), (2, 2)):
            picture.paste((24, 30, 42, 255), (depth + dx, depth + dy), front)
    picture.alpha_composite(front, (1, 1))
    return picture


if __name__ == "__main__":
    logo().save(ASSETS / "pictures" / "logo.png", optimize=True)
