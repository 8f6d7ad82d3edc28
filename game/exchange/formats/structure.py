"""The .nbt that Minecraft's structure blocks save."""

from typing import Any

import numpy as np

from game.exchange.formats.tags import read_palette
from game.exchange.minecraft_names import VOID, Translation
from game.exchange.volume import Volume, check_indices, checked_shape


def read_structure(tags: Any) -> Volume:
    """Of several palettes, it takes the first."""
    shape = checked_shape(tags["size"])
    palette = read_palette(tags["palette"] if "palette" in tags else tags["palettes"][0])
    listed = np.array([(*block["pos"], block["state"]) for block in tags["blocks"]], np.int64)
    *places, states = listed.reshape(len(tags["blocks"]), 4).T
    check_indices(states, len(palette))
    cells = np.full(shape, len(palette), np.uint16)
    cells.ravel()[np.ravel_multi_index(places, shape)] = states
    return Volume([*palette, Translation(VOID)], cells)
