"""A grey picture as terrain: white is high, and what is darkest lies under the sea.

python examples/height_map.py PICTURE
overhang play height_map --saves .
"""

import sys

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game import World

SEA, SNOW = 60, 125
picture = Image.open(sys.argv[1] if sys.argv[1:] else sys.exit(__doc__)).convert("F")
picture.thumbnail((512, 512))
grey = np.asarray(picture).T
heights = (40 + 100 * (grey - grey.min()) / max(np.ptp(grey), 1)).astype(int)
width, depth = heights.shape
Numbers = NDArray[np.int64]


def terrain(x: Numbers, y: Numbers, z: Numbers) -> dict[str, NDArray[np.bool_]]:
    """Later blocks replace earlier ones."""
    top = heights[np.clip(x + width // 2, 0, width - 1), np.clip(z + depth // 2, 0, depth - 1)]
    return {
        "water": y <= SEA,
        "dirt": y < top,
        "stone": y < top - 3,
        "grass_block": y == top,
        "sand": (y == top) & (top <= SEA + 2),
        "snow_block": (y == top) & (top >= SNOW),
    }


with World.create("height_map.world", generator=terrain) as world:
    # Every chunk that is looked at gets made, and saved.
    area = np.s_[-width // 2 : width // 2, 30:150, -depth // 2 : depth // 2]
    world.picture(area).save("height_map.png")
