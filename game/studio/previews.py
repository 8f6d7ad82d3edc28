"""The pictures of a draft: a coarse one at once, and then a sharp one."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple, TypeAlias

from PIL.Image import Image

from game.blocks.registry import Registry
from game.errors import InvalidValueError
from game.exchange.maps import MapView, draw_map, layers_of
from game.parallel import Report, unreported
from game.space import Spot
from game.studio.diorama import CHUNKS_SPAN, Diorama, cut_for, from_chunks, from_heights
from game.studio.draft import Version
from game.studio.section import Section, draw_section
from game.terrain.generator import Generator
from game.terrain.overworld.stages import Overworld
from game.terrain.planet.globe import RESOLUTION, Globe, build_globe
from game.terrain.planet.schema import PlanetRecipe
from game.terrain.search import BIOME_REACH, heart_of_biome
from game.terrain.spawn import find_spawn
from game.terrain.world_types import generator_for


class Tab(StrEnum):
    GLOBE = auto()
    LAND = auto()
    MAP = auto()
    SLICE = auto()


# Points or columns along a side: coarse, and sharp.
GLOBE_POINTS, MAP_COLUMNS, LAND_COLUMNS = (64, RESOLUTION), (64, 256), (64, 256)
# The least and the most blocks across.
SPANS = {Tab.LAND: (64, 4096), Tab.MAP: (64, 32_768), Tab.SLICE: (32, 512)}


class View(NamedTuple):
    tab: Tab
    focus: Spot = (0, 0)
    # A power of two.
    span: int = CHUNKS_SPAN
    layer: str = "terrain"
    # The height above which the land is cut off. None leaves that to the world type.
    cut: int | None = None


class Chart(NamedTuple):
    image: Image
    view: MapView
    generator: Generator


Preview: TypeAlias = Globe | Diorama | Chart | Section


class Framing(NamedTuple):
    """How a world is best looked at."""

    focus: Spot
    spans: dict[Tab, int]
    layer: str
    layers: list[str]
    # How many blocks across the land tab has to show.
    width: int


def _generator(version: Version) -> Generator:
    return generator_for(version.recipe, version.seed, Registry())


def framing(version: Version, biome: str | None = None, start: Spot | None = None) -> Framing:
    """On the heart of the `biome` nearest to `start`, or on where a player would begin."""
    generator = _generator(version)
    is_endless = version.recipe.generator == "overworld"
    focus = start or (find_spawn(generator, Registry())[::2] if is_endless else (0, 0))
    if biome is not None:
        if (heart := heart_of_biome(generator, biome, *focus)) is None:
            raise InvalidValueError(f"There is no {biome} within {BIOME_REACH:,} blocks of here.")
        focus = heart
    whole = 1 << (generator.map_size - 1).bit_length()
    wanted = whole if version.recipe.generator in ("island", "tiles") else min(whole, CHUNKS_SPAN)
    spans = {Tab.LAND: wanted, Tab.MAP: whole, Tab.SLICE: min(whole, CHUNKS_SPAN)}
    width = min(wanted, generator.map_size)
    spans = {tab: min(max(span, SPANS[tab][0]), SPANS[tab][1]) for tab, span in spans.items()}
    return Framing(focus, spans, generator.map_layer, layers_of(generator), width)


def previews(version: Version, view: View, report: Report = unreported) -> Iterator[Preview]:
    """Ever sharper ones. Only the work after the first is reported, and so can be stopped."""
    if view.tab is Tab.GLOBE and isinstance(version.recipe, PlanetRecipe):
        for points, told in zip(GLOBE_POINTS, (unreported, report), strict=True):
            yield build_globe(version.recipe, version.seed, points, told)
        return
    generator = _generator(version)
    if view.tab is Tab.SLICE:
        yield draw_section(generator, view.focus, view.span, unreported)
    elif view.tab is Tab.MAP:
        yield from _charts(generator, view, report)
    else:
        yield from _dioramas(generator, view, report)


def _charts(generator: Generator, view: View, report: Report) -> Iterator[Chart]:
    layer = view.layer if view.layer in layers_of(generator) else generator.map_layer
    # Finding the overworld's structures is too slow for a first picture.
    first = layer if layer != "structures" or generator.map_layer == layer else "terrain"
    coarse, sharp = MAP_COLUMNS
    # The other world types cost so little that their maps can be finer.
    sharp *= 1 if isinstance(generator, Overworld) else 2
    for columns, shown, told in ((coarse, first, unreported), (sharp, layer, report)):
        chart = MapView(view.span, shown, columns, view.focus)
        yield Chart(draw_map(generator, Registry(), chart, report=told), chart, generator)


def _dioramas(generator: Generator, view: View, report: Report) -> Iterator[Diorama]:
    cut, (coarse, sharp) = view.cut or cut_for(generator), LAND_COLUMNS
    if generator.map_layer == "structures" and view.span <= CHUNKS_SPAN:
        # Its heights alone would show nothing, so its middle comes first.
        yield from_chunks(generator, view.focus, view.span // 2, cut, unreported)
    else:
        yield from_heights(generator, view.focus, view.span, coarse, cut, unreported)
    if view.span <= CHUNKS_SPAN:
        yield from_chunks(generator, view.focus, view.span, cut, report)
    else:
        yield from_heights(generator, view.focus, view.span, sharp, cut, report)
