"""The colours of a map's layers. Arrays are [x, z, r/g/b] in 0..255."""

import colorsys

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from game.blocks.faces import UP
from game.blocks.registry import Registry
from game.blocks.textures import texture_image
from game.terrain.generator import Generator

Colours = NDArray[np.float64]
Surface = NDArray[np.void]

# Water hides its floor completely at this depth.
OPAQUE_DEPTH = 36
# Water, sand, grass and forest.
TILE_COLOURS = np.array([(52, 120, 210), (232, 214, 150), (124, 190, 84), (40, 108, 52)], float)
_HEIGHT_RAMP: dict[float, str] = {
    0: "#0b1f4d",
    75: "#6db4e8",
    76: "#3f8f4c",
    110: "#d8cf7c",
    170: "#8c5a3c",
    240: "#ffffff",
}
# The steps in the ramps of A, B and C are the borders of their bands.
_BANDS = (0, 1, 1.001, 2, 2.001, 3)
_BAND_COLOURS = {
    "a": ("#16307e", "#8fc4f2", "#6fb56a", "#dfe27c", "#f0a040", "#a81c1c"),
    "b": ("#8a5a22", "#e8cf8c", "#b4d47c", "#4c9c58", "#3c9cc0", "#142c78"),
    "c": ("#0b1f4d", "#6db4e8", "#3f8f4c", "#d8cf7c", "#8c5a3c", "#ffffff"),
}
_RAMPS = {
    **{name: dict(zip(_BANDS, ramp, strict=True)) for name, ramp in _BAND_COLOURS.items()},
    "multiplier": {0: "#0c0c18", 0.5: "#7a4a9c", 1: "#fff0c8"},
    "base": _HEIGHT_RAMP,
    "height": _HEIGHT_RAMP,
}


def block_colours(
    blocks: NDArray[np.uint16], biomes: NDArray[np.uint16], generator: Generator, registry: Registry
) -> Colours:
    """The mean colour of each block's top, with its biome's tint."""
    means = np.zeros((len(registry.names), 3))
    for block in np.unique(blocks).tolist():
        if (state := registry.states[block]).type.look != "none":
            means[block] = np.asarray(texture_image(state.texture(UP)))[..., :3].mean(axis=(0, 1))
    tints = np.array(
        [
            [ImageColor.getrgb(colour) for colour in ("white", *look[:3])]
            for look in generator.biomes.values()
        ]
    )
    colours: Colours = means[blocks] * tints[biomes, registry.properties["tint"][blocks, UP]] / 255
    return colours


def relief(surface: Surface, step: int) -> Colours:
    """How bright each column is, lit from the north-west. Water is level."""
    east, south = np.gradient((surface["height"] + 0.8 * surface["water"]).astype(float), step)
    rise = east + south
    brightness: Colours = (1 + 0.42 * rise / np.sqrt(1 + 0.6 * rise * rise))[..., None]
    return brightness


def terrain(surface: Surface, crowns: Surface, generator: Generator, registry: Registry) -> Colours:
    ground = block_colours(surface["block"], surface["biome"], generator, registry)
    tops = np.where(crowns["height"], crowns["leaves"], surface["cover"])
    cover = block_colours(tops, surface["biome"], generator, registry)
    depth = np.minimum(surface["water"] / OPAQUE_DEPTH, 1)[..., None]
    water = (ground + (cover - ground) * (0.62 + 0.38 * depth)) * (1 - 0.25 * depth)
    return np.where(registry.properties["fluid"][surface["cover"]][..., None] > 0, water, cover)


def ramped(columns: Surface, name: str) -> Colours:
    """The colours for one of the columns' numbers."""
    stops = _RAMPS[name]
    ramp = np.array([ImageColor.getrgb(colour) for colour in stops.values()])
    return np.stack([np.interp(columns[name], list(stops), part) for part in ramp.T], -1)


def biome_palette(count: int) -> Colours:
    """Told apart by hue and lightness. Of 27, the seas are bluish and the mountains warm."""
    colours = []
    for index in range(count):
        family, member = index % 3, index // 3
        hue = (0.47, 0.13, 0.82)[family] + 0.03 * member
        colours.append(colorsys.hls_to_rgb(hue % 1, (0.76, 0.52, 0.3)[member % 3], 0.62))
    return np.multiply(colours, 255.0)
