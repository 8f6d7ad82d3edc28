"""The settings of the world types that are a height for each column."""

from typing import Self

from pydantic import Field, field_validator, model_validator

from game.terrain.settings import Altitude, BlockName, Colour, Distance, Salted, Settings, Share
from game.terrain.structures.schema import CavernSettings, DungeonSettings, MazeSettings
from game.terrain.vegetation.schema import Trees, Vegetation, check_groves

# A building needs this much room under the top of the world.
HIGHEST_SITE = 240


class Zone(Vegetation):
    up_to: Altitude
    """The zone covers ground up to this height, from where the zone below it ends."""
    top: BlockName
    """The surface."""
    soil: BlockName
    """What lies under the surface."""
    soil_depth: int = Field(default=3, ge=0, le=64)
    """The thickness of the soil."""


class Land(Salted):
    sea_level: int = Field(ge=0, le=200)
    """Open space below this height is sea."""
    sea: BlockName = "water"
    """What the sea is made of."""
    stone: BlockName = "stone"
    """What lies under the soil."""
    floor: BlockName = "bedrock"
    """The lowest layer of the world."""
    grass: Colour = "#86c052"
    """The tint of grass."""
    foliage: Colour = "#62a838"
    """The tint of leaves."""
    water: Colour = "#3488dc"
    """The tint of water."""
    zones: dict[str, Zone] = Field(min_length=1, max_length=8)
    """The biomes, by height. The highest one covers all that is left."""
    trees: Trees
    """The kinds of tree that zones can name."""

    @field_validator("zones")
    @classmethod
    def _lowest_first(cls, zones: dict[str, Zone]) -> dict[str, Zone]:
        return dict(sorted(zones.items(), key=lambda entry: entry[1].up_to))

    @model_validator(mode="after")
    def _trees_exist(self) -> Self:
        check_groves(self.zones, self.trees)
        return self


class Fractal(Settings):
    frequency: float = Field(ge=0.00001, le=0.5)
    """The scale of the first octave, in waves for each block."""
    octaves: int = Field(ge=1, le=10)
    """Layers of detail."""
    amplitude: float = Field(default=0.5, ge=0, le=2)
    """The strength of the first octave."""
    lacunarity: float = Field(default=2, ge=1, le=4)
    """Each octave's frequency, as a multiple of the one before."""
    gain: Share = 0.5
    """Each octave's strength, as a share of the one before."""


class SimpleRecipe(Settings):
    generator: str
    """The method that the other settings are for."""
    height: Altitude
    """The height of level ground."""
    land: Land
    """What the ground is made of, and what grows on it."""


class FlatRecipe(SimpleRecipe):
    pass


class HillsRecipe(SimpleRecipe):
    relief: Distance
    """How many blocks the ground rises for a noise value of 1."""
    noise: Fractal
    """The height map."""


class IslandRecipe(HillsRecipe):
    radius: float = Field(ge=8, le=100_000)
    """From here on, all is sea."""
    sea_floor: Altitude
    """The height that the falloff sinks the edge to."""


class TilesRecipe(SimpleRecipe):
    size: int = Field(ge=2, le=2048)
    """The side of the map. Beyond it lies sea."""
    noise: Fractal
    """The map's values, before they are stretched to span 0 to 1."""
    water: Share
    """Up to this value a tile is the first zone, water. Its shore lies at `height`."""
    sand: Share
    """Up to this value a tile is the second zone."""
    grass: Share
    """Up to this value a tile is the third zone, and above it the fourth."""
    relief: Distance
    """The height between the values 0 and 1."""

    @model_validator(mode="after")
    def _four_tiles_in_order(self) -> Self:
        if len(self.land.zones) != 4 or not self.water <= self.sand <= self.grass:
            raise ValueError("it needs four zones, and water <= sand <= grass")
        return self


class CavernsRecipe(SimpleRecipe):
    cavern: CavernSettings
    """The cavern. The player starts inside it."""

    @model_validator(mode="after")
    def _is_buried(self) -> Self:
        if self.height < (needed := max(self.cavern.top + 1, self.land.sea_level - 1)):
            raise ValueError(f"the cavern must be dry and buried, which needs height = {needed}")
        return self


class DungeonRecipe(SimpleRecipe):
    dungeon: DungeonSettings
    """The dungeon. The player starts in the ruin above it."""

    @model_validator(mode="after")
    def _has_room(self) -> Self:
        _check_level_site(self, lowest=self.dungeon.stair + 1)
        return self


class MazeRecipe(SimpleRecipe):
    maze: MazeSettings
    """The maze. The player starts at its way in."""

    @model_validator(mode="after")
    def _has_room(self) -> Self:
        _check_level_site(self, lowest=1)
        return self


def _check_level_site(recipe: SimpleRecipe, lowest: int) -> None:
    lowest = max(lowest, recipe.land.sea_level - 1)
    if not lowest <= recipe.height <= HIGHEST_SITE:
        raise ValueError(f"height must lie between {lowest} and {HIGHEST_SITE}")
