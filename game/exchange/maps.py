"""Maps from above, north up."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from game.blocks.registry import AIR, Registry
from game.errors import InvalidValueError
from game.exchange import map_colours as colours
from game.exchange.kinds import MAP_LAYERS, WORKINGS_LAYERS
from game.parallel import Report, in_parallel, unreported
from game.space import CHUNK, HEIGHT, chunk_of
from game.terrain.generator import Generator
from game.terrain.overworld.stages import Overworld
from game.terrain.recipes import load_recipe
from game.terrain.woods import Woods
from game.terrain.world_types import generator_for
from game.world.open_world import OpenWorld

PIXELS, PREVIEW_PIXELS = 1024, 112
# Columns along one side of a thread's share of the work.
SHARE = 64
# Every structure on the map has to be planned, which takes seconds at this size.
MOST_STRUCTURES_SIZE = 8192
STRUCTURE_COLOURS = {"dungeon": (255, 92, 60), "maze": (255, 226, 70), "cavern": (120, 226, 255)}
LEGEND_WIDTH, LEGEND_ROW = 210, 26

# A tile of the game's map: the blocks between its columns, and its place in the grid of such tiles.
TileKey = tuple[int, int, int]
# Relief needs a rim of one column, and surveys come in sixteens.
TILE_COLUMNS = 62
# From farther away a build is too small to see, and there may be many chunks to look through.
BUILT_STEP = 8

Legend = dict[str, tuple[int, ...]]
# Such as `Generator.surface`.
Sample = Callable[[tuple[int, int], int, int], np.ndarray]
# x, z, and the highest block there.
Built = tuple[np.ndarray, np.ndarray, np.ndarray]


class MapView(NamedTuple):
    # In blocks.
    size: int
    layer: str = "terrain"
    most_columns: int = PIXELS
    centre: tuple[int, int] = (0, 0)

    @property
    def step(self) -> int:
        """Blocks between two sampled columns. A multiple of 4 needs the least 3D noise."""
        step = math.ceil(self.size / self.most_columns)
        return step if step < 4 else 4 * math.ceil(step / 4)

    @property
    def columns(self) -> int:
        return math.ceil(self.size / self.step)

    @property
    def corner(self) -> tuple[int, int]:
        half = self.columns // 2 * self.step
        return self.centre[0] - half, self.centre[1] - half

    def paint(self, picture: np.ndarray, x: np.ndarray, z: np.ndarray, paint: object) -> None:
        """Colours the pixels that hold the blocks (x, z), where they are on the map."""
        i, j = (x - self.corner[0]) // self.step, (z - self.corner[1]) // self.step
        inside = (np.minimum(i, j) >= 0) & (np.maximum(i, j) < self.columns)
        picture[i[inside], j[inside]] = np.broadcast_to(np.asarray(paint), (len(i), 3))[inside]


def sampled(sample: Sample, view: MapView, report: Report = unreported) -> colours.Surface:
    """The view's columns, worked out on every core."""
    side = min(SHARE, math.ceil(view.columns / 2))
    (x, z), step = view.corner, view.step
    starts = range(0, view.columns * step, side * step)
    origins = [(x + east, z + south) for east, south in product(starts, repeat=2)]
    parts = in_parallel(lambda origin: sample(origin, step, side), origins, report)
    whole = np.array(parts).reshape(len(starts), len(starts), side, side).swapaxes(1, 2)
    return whole.reshape(len(starts) * side, -1)[: view.columns, : view.columns]


def layers_of(generator: Generator) -> list[str]:
    """Those that this kind of world has."""
    if isinstance(generator, Overworld):
        return [layer for layer in MAP_LAYERS if layer != "tiles"]
    has_tiles = len(generator.biomes) == len(colours.TILE_COLOURS)
    return ["terrain", "biomes", "height", "structures", *["tiles"] * has_tiles]


def built_blocks(world: OpenWorld, view: MapView, report: Report = unreported) -> Iterator[Built]:
    """For each edited chunk on the map, the columns that differ from what was generated."""
    x, z = view.corner
    keys = world.edited_between(chunk_of(x, z), chunk_of(x + view.size, z + view.size))
    for done, key in enumerate(keys, 1):
        blocks = world.chunks.get(key)
        i, j = np.nonzero((blocks != world.generator.chunk(key)).any(axis=2))
        tops = HEIGHT - 1 - (blocks[i, j, ::-1] != AIR).argmax(axis=1)
        yield key[0] * CHUNK + i, key[1] * CHUNK + j, blocks[i, j, tops]
        report(done, len(keys))


def _draw_structures(picture: np.ndarray, generator: Generator, view: MapView) -> set[str]:
    """Returns the kinds that there are."""
    if view.size > MOST_STRUCTURES_SIZE:
        raise InvalidValueError(
            f"The structures layer covers at most {MOST_STRUCTURES_SIZE:,} blocks."
        )
    picture *= 0.45
    kinds = set()
    for plan in generator.structures(view.corner, view.size):
        i, j = np.nonzero(plan.floor)
        view.paint(picture, plan.corner[0] + i, plan.corner[2] + j, STRUCTURE_COLOURS[plan.kind])
        kinds.add(str(plan.kind))
    return kinds


def _with_legend(image: Image.Image, legend: Legend) -> Image.Image:
    height = max(image.height, LEGEND_ROW * (len(legend) + 1))
    sheet = Image.new("RGB", (image.width + LEGEND_WIDTH, height), (24, 28, 34))
    sheet.paste(image)
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(16)
    for row, (name, colour) in enumerate(legend.items(), 1):
        x, y = image.width + 16, row * LEGEND_ROW
        pen.rectangle((x, y - 9, x + 18, y + 9), colour)
        pen.text((x + 28, y), name, "white", font, anchor="lm")
    return sheet


def draw_map(
    generator: Generator,
    registry: Registry,
    view: MapView,
    built: Iterable[Built] = (),
    report: Report = unreported,
) -> Image.Image:
    """`built` shows on the terrain and structures layers, and on the tile map."""
    if view.layer not in layers_of(generator):
        needs = "four zones, such as tiles" if view.layer == "tiles" else "the overworld's biomes"
        raise InvalidValueError(f"The {view.layer} layer is for worlds with {needs}.")
    if isinstance(generator, Overworld) and view.layer in WORKINGS_LAYERS:
        picture = colours.ramped(sampled(generator.workings, view, report), view.layer)
        return _finished(picture, view, {})
    surface, legend = sampled(generator.surface, view, report), {}
    if view.layer == "tiles":
        picture = colours.TILE_COLOURS[surface["biome"]]
    elif view.layer == "biomes":
        palette = colours.biome_palette(len(generator.biomes))
        picture = palette[surface["biome"]] * (0.75 + 0.25 * colours.relief(surface, view.step))
        shown = np.unique(surface["biome"]).tolist()
        legend = {
            generator.biome_names[index]: tuple(palette[index].astype(int)) for index in shown
        }
    elif view.layer == "height":
        picture = colours.ramped(surface, "height") * colours.relief(surface, view.step)
    else:
        crowns = Woods(generator, registry).over(surface, view.corner, view.step)
        picture = colours.terrain(surface, crowns, generator, registry)
        picture *= colours.relief(surface, view.step)
    if view.layer == "structures":
        legend = {
            kind: STRUCTURE_COLOURS[kind]
            for kind in sorted(_draw_structures(picture, generator, view))
        }
    if view.layer not in ("biomes", "height"):
        for x, z, tops in built:
            biomes = np.full_like(tops, surface["biome"][view.columns // 2, view.columns // 2])
            view.paint(picture, x, z, colours.block_colours(tops, biomes, generator, registry))
    return _finished(picture, view, legend)


def _finished(picture: np.ndarray, view: MapView, legend: Legend) -> Image.Image:
    image = Image.fromarray(picture.clip(0, 255).astype(np.uint8).transpose(1, 0, 2))
    if view.most_columns < PIXELS:
        return image
    zoom = PIXELS // image.width
    image = image.resize((image.width * zoom, image.height * zoom), Image.Resampling.NEAREST)
    return _with_legend(image, legend) if legend else image


def preview(recipe: str, seed: int) -> Image.Image:
    """A small, quick map for the menu."""
    registry = Registry()
    generator = generator_for(load_recipe(recipe, registry), seed, registry)
    # A floor plan needs every block, and level ground costs next to nothing.
    columns = PIXELS // 2 if generator.map_layer == "structures" else PREVIEW_PIXELS
    return draw_map(generator, registry, MapView(generator.map_size, generator.map_layer, columns))


def map_tile(world: OpenWorld, key: TileKey) -> Image.Image:
    (step, i, j), columns = key, TILE_COLUMNS + 2
    centre = ((2 * i + 1) * step * TILE_COLUMNS // 2, (2 * j + 1) * step * TILE_COLUMNS // 2)
    view = MapView(columns * step, world.generator.map_layer, columns, centre)
    built = built_blocks(world, view) if step <= BUILT_STEP else ()
    return draw_map(world.generator, world.registry, view, built).crop(
        (1, 1, columns - 1, columns - 1)
    )
