"""Any picture as a wall of blocks.

python examples/pixel_art.py PICTURE
overhang play pixel_art --saves .
"""

import sys

import numpy as np
from PIL import Image

from game import Build, World

picture = Image.open(sys.argv[1] if sys.argv[1:] else sys.exit(__doc__)).convert("RGBA")
picture.thumbnail((128, 128))
# Rows count downward. A player who looks south has the east on the left.
colours = np.asarray(picture)[::-1, ::-1].swapaxes(0, 1)
wall = Build.from_colours(colours[:, :, None])

with World.create("pixel_art.world", seed=1, recipe="flat") as world:
    x, y, z = world.spawn
    world.paste(wall, at=(x - picture.width // 2, y, z + 70))
wall.rotated(180).picture().save("pixel_art.png")
