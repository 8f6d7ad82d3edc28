"""A Menger sponge of 160,000 blocks, set by one mask.

python examples/fractal.py
overhang play fractal --saves .
"""

import numpy as np

from game import World

SIDE = 81
cells = np.indices((SIDE, SIDE, SIDE))
sponge = np.ones((SIDE, SIDE, SIDE), bool)
for scale in (1, 3, 9, 27):
    sponge &= (cells // scale % 3 == 1).sum(axis=0) < 2

with World.create("fractal.world", seed=1, recipe="flat") as world:
    x, y, z = world.spawn
    area = np.s_[x - 40 : x + 41, y : y + SIDE, z + 70 : z + 70 + SIDE]
    colours = ["red", "orange", "yellow", "lime", "cyan", "light_blue", "blue", "purple", "magenta"]
    rainbow = np.array([world.block_id(f"{colour}_concrete") for colour in colours])
    world[*area, sponge] = rainbow[cells[1] // 9]
    world.picture(area).save("fractal.png")
