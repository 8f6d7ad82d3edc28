"""The settings of the overworld."""

import math
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from game.space import CHUNK
from game.terrain.settings import (
    Altitude,
    BlockName,
    Colour,
    Distance,
    Noise2,
    Noise3,
    Salted,
    Settings,
    Share,
)
from game.terrain.structures.schema import BANK, CavernSettings, DungeonSettings, MazeSettings
from game.terrain.vegetation.schema import Trees, Vegetation, check_groves

BANDS = 3
BIOME_COUNT = BANDS**3
# Structures keep this far inside their region, so that no tree of another one can reach them.
SITE_MARGIN = 24


class ClimateAxis(Settings):
    noise: Noise2
    """The broad noise that is cut into three bands."""
    border: Noise2
    """The finer noise that makes the borders wind."""
    winding: Share
    """How far the border noise moves a value, in bands."""


class Climate(Salted):
    temperature: ClimateAxis
    """A: cold, mild, hot."""
    moisture: ClimateAxis
    """B: dry, medium, wet."""
    height: ClimateAxis
    """C: sea, lowland, mountain."""
    third: float = Field(ge=0.01, le=1)
    """The raw noise value at which the middle band ends. It evens out the bands' areas."""
    fray: Share
    """How far one biome's soil scatters into the next, in bands."""
    blend: float = Field(ge=0.01, le=0.5)
    """How far grass, leaf and water colours blend on each side of a border, in bands."""


class Fade(Settings):
    gentle: float = Field(ge=0.001, le=0.1)
    """The inflection of the main noise's multiplier curve. More is a wider transition."""
    steep: float = Field(ge=0.001, le=0.1)
    """The inflection of the fine noises' multiplier curve."""
    variation: float = Field(ge=0, le=0.45)
    """How far the noise below moves both inflections, as a share of them."""
    noise: Noise2
    """Varies the width of the transition."""
    uneven: float = Field(ge=0.05, le=1)
    """What is left of one half of the range at the low or high end of a band of C."""


class Level(Settings):
    c: float = Field(ge=0, le=BANDS)
    """The value of C that this row is for. Values between rows are interpolated."""
    height: Altitude
    """The base height."""
    hills: Distance = 0
    """The amplitude of the height noise."""
    ridges: Distance = 0
    """The height of sharp ridges over their valleys."""
    flats: Share = 0
    """How far slopes gather into level ground with banks between."""
    rivers: Share = 0
    """How fully river valleys are cut."""
    range: float = Field(ge=1, le=128)
    """The range of the shared 3D noise, which takes over where a biome's own fades out."""
    pull: Share = 0
    """The pull on y that goes with the shared noise."""


class Relief(Settings):
    levels: list[Level] = Field(min_length=2, max_length=16)
    """The shape of the land as a curve of C."""
    hills: Noise2
    """The height noise."""
    ridges: Noise2
    """The noise that folds into mountain ridges."""
    flat_step: float = Field(ge=1, le=64)
    """The height between one flat and the next."""
    ceiling: int = Field(ge=64, le=250)
    """No ground reaches above this height."""
    amplify: float = Field(default=1, ge=0.1, le=4)
    """Multiplies the range of every biome."""
    open_sea: float = Field(default=0, ge=0, le=1)
    """Below this value of C, a biome's islands and shallows sink into open sea."""
    shared: list[Noise3] = Field(min_length=1, max_length=5)
    """The 3D noises that all biomes share along their borders."""

    @field_validator("levels")
    @classmethod
    def _in_order(cls, levels: list[Level]) -> list[Level]:
        values = [level.c for level in levels]
        if values != sorted(set(values)):
            raise ValueError("each row's c must be greater than the one before")
        return levels


class Layer(Settings):
    block: BlockName
    """What the layer is made of."""
    depth: float = Field(default=1, ge=0, le=64)
    """Its usual thickness."""
    vary: float = Field(default=0, ge=0, le=32)
    """How far noise thickens or thins it."""


class Stratum(Settings):
    block: BlockName
    """What the band is made of."""
    depth: int = Field(ge=1, le=255)
    """Its thickness."""


class Patch(Settings):
    block: BlockName
    """What replaces the top block."""
    noise: Noise2
    """Gives the patches their size."""
    above: float = Field(ge=-1, le=1)
    """The patch lies where the noise is above this: 0 is half of the ground, 0.5 a tenth."""


class Biome(Vegetation):
    climate: list[int] = Field(min_length=3, max_length=3)
    """Its bands of temperature, moisture and height, each 0, 1 or 2."""
    range: float = Field(ge=1, le=128)
    """The ground lies within this many blocks of the base height."""
    pull: float = Field(default=0, ge=0, le=1.3)
    """How hard y is pulled toward the base height. Near 1 gives cliffs and overhangs."""
    bias: float = Field(default=0, ge=-2, le=2)
    """Added to the 3D noise. Below 0 only its peaks stand, as towers."""
    noises: list[Noise3] = Field(min_length=5, max_length=5)
    """The main 3D noise, then the four finer ones."""
    lift: float = Field(default=0, ge=-64, le=64)
    """Raises or sinks the heart of the biome."""
    levelling: Share = 0
    """How much of the height noise is taken away, for plains."""
    to_sea_level: Share = 0
    """How far the base height moves to sea level, for marshes and shallows."""
    ridges: Distance = 0
    """The height of its own ridges: dunes, or peaks."""
    ridge_noise: Noise2 = Noise2(wavelength=100)
    """The noise for those ridges."""
    terraces: float = Field(default=0, ge=0, le=1.3)
    """How far slopes break into ledges and cliffs. Above 1, the ledges jut out."""
    terrace_step: int = Field(default=8, ge=2, le=64)
    """The height of one terrace."""

    top: Layer
    """The surface."""
    soil: Layer
    """What lies under the surface."""
    subsoil: Layer
    """What lies under the soil."""
    stone: BlockName
    """What lies under all of them."""
    strata: list[Stratum] = Field(default=[], max_length=16)
    """Bands that repeat upward through the stone, from near sea level."""
    cliff: float = Field(default=2, ge=0.5, le=64)
    """Ground this steep, in blocks up per block along, is bare rock."""
    patches: list[Patch] = Field(default=[], max_length=4)
    """Other top blocks on dry land. The first that fits is used."""
    shore: BlockName
    """The beach."""
    seabed: BlockName
    """The ground under water."""
    seabed_patches: list[Patch] = Field(default=[], max_length=6)
    """Other top blocks under water."""
    floes: list[Patch] = Field(default=[], max_length=2)
    """What floats on the sea."""
    snow_line: Altitude = 255
    """Above about this height, the top block is snow."""

    grass: Colour
    """The tint of grass."""
    foliage: Colour
    """The tint of leaves."""
    water: Colour
    """The tint of water."""

    @field_validator("climate")
    @classmethod
    def _are_bands(cls, bands: list[int]) -> list[int]:
        if not set(bands) <= set(range(BANDS)):
            raise ValueError("each band must be 0, 1 or 2")
        return bands


class Soil(Settings):
    thickness: list[Noise2] = Field(min_length=3, max_length=3)
    """The noises that vary the top, the soil and the subsoil."""
    wobble: Noise2
    """Bends strata, the snow line and the upper edge of beaches."""
    strata_wobble: Distance
    """How far strata bend."""
    snow_wobble: Distance
    """How far the snow line wanders."""
    shore_height: Distance
    """How far beaches reach above the sea."""
    shore_depth: Distance
    """How far beaches reach below it."""
    snow: BlockName
    """What lies above a snow line."""
    floor: BlockName
    """The lowest layer of the world."""


class Rivers(Settings):
    noise: Noise2
    """Rivers follow its zero line."""
    width: Share
    """Of the water, as a value of that noise. 0 gives no rivers."""
    valley: float = Field(ge=0.001, le=1)
    """Of the slopes on each side, as a value of that noise."""
    depth: float = Field(ge=0, le=32)
    """Of the water in midstream."""


class Caves(Settings):
    ceiling: int = Field(ge=0, le=248)
    """No cave reaches above this height. 0 gives no noise caves."""
    tunnels: list[Noise3] = Field(min_length=2, max_length=2)
    """A tunnel runs where both noises are near 0."""
    bore: Share
    """How near to 0."""
    halls: Noise3
    """A hall lies where this noise is high."""
    halls_above: float = Field(ge=0, le=8)
    """How high."""
    halls_below: Altitude
    """No hall reaches above this height."""
    mouths: Noise2
    """Tunnels break through the surface where this noise is high. No tree grows there."""
    mouths_above: float = Field(ge=-1, le=2)
    """How high."""
    lava: BlockName
    """What fills the deepest caves."""
    lava_level: Altitude
    """It fills them below this height."""


class Ore(Salted):
    block: BlockName
    """What a vein is made of."""
    host: BlockName
    """The only block that it replaces."""
    lowest: Altitude
    """The lowest height of a vein."""
    highest: Altitude
    """The greatest height of a vein."""
    veins: float = Field(ge=0, le=64)
    """In each chunk, on average."""
    size: int = Field(ge=1, le=64)
    """The most blocks in a vein."""


class Structures(Settings):
    region: int = Field(ge=4, le=64)
    """The side, in chunks, of a square that holds at most one cavern and one dungeon or maze."""
    tries: int = Field(ge=1, le=16)
    """How many places in a region are tried for fitting ground."""
    mazes: Share
    """The share of regions that look for a place for a maze."""
    dungeons: Share
    """The share of the other regions that look for a place for a dungeon."""
    caverns: Share
    """The share of regions that look for a place for a cavern."""
    maze: MazeSettings
    """How mazes are built."""
    dungeon: DungeonSettings
    """How dungeons are built."""
    cavern: CavernSettings
    """How caverns are built."""

    @model_validator(mode="after")
    def _all_fit_in_a_region(self) -> Self:
        widest = max(self.maze.size + 2 * BANK, self.dungeon.width, self.cavern.size)
        needed = math.ceil((widest + 2 * SITE_MARGIN) / CHUNK)
        if self.region < needed:
            raise ValueError(f"a structure is {widest} blocks wide, which needs region = {needed}")
        return self


class OverworldRecipe(Settings):
    generator: Literal["overworld"]
    """The method that the other settings are for."""
    sea_level: int = Field(ge=0, le=200)
    """Open space below this height is sea."""
    sea: BlockName
    """What the sea is made of."""
    climate: Climate
    """Where each biome lies."""
    fade: Fade
    """How a biome's noise fades toward its border."""
    relief: Relief
    """The base height, which is continuous over the whole world."""
    soil: Soil
    """What the soil of all biomes has in common."""
    rivers: Rivers
    """The rivers of the lowlands."""
    caves: Caves
    """Tunnels and halls."""
    ores: dict[str, Ore] = Field(max_length=32)
    """Veins in the rock."""
    structures: Structures
    """Dungeons, mazes and caverns."""
    trees: Trees
    """The kinds of tree that biomes can name."""
    biomes: dict[str, Biome] = Field(max_length=64, json_schema_extra={"fixed": True})
    """One for each of the 27 climates. A later one replaces an earlier one with its climate."""

    @field_validator("biomes")
    @classmethod
    def _by_climate(cls, biomes: dict[str, Biome]) -> dict[str, Biome]:
        # Kernels find a biome at index 9 * A + 3 * B + C.
        by_climate = {tuple(biome.climate): (name, biome) for name, biome in biomes.items()}
        return dict(by_climate[climate] for climate in sorted(by_climate))

    @model_validator(mode="after")
    def _every_climate_has_a_biome(self) -> Self:
        taken = [biome.climate for biome in self.biomes.values()]
        for index in range(BIOME_COUNT):
            climate = [index // BANDS**2, index // BANDS % BANDS, index % BANDS]
            if climate not in taken:
                raise ValueError(f"no biome has climate = {climate}")
        check_groves(self.biomes, self.trees)
        return self
