"""The settings of a planet."""

import math
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from game.terrain.overworld.schema import BANDS, OverworldRecipe
from game.terrain.settings import Colour, Settings, Share

BLOCKS_PER_KILOMETRE = 1000
Elevation = Annotated[float, Field(ge=0.0001, le=1)]
Temperature = Annotated[float, Field(ge=0, le=BANDS)]


class NoiseLayer(Settings):
    enabled: bool = True
    """Whether it adds to the elevation."""
    use_first_layer_as_mask: bool = False
    """Multiplies it by the first layer, so that mountains rise only on the continents."""
    strength: float = Field(default=0.05, ge=0, le=20)
    """Multiplies what is left above `min_value`."""
    octaves: int = Field(default=4, ge=1, le=8)
    """Layers of detail."""
    base_roughness: float = Field(default=1, ge=0.1, le=32)
    """The frequency of the first octave. More gives smaller shapes."""
    roughness: float = Field(default=2, ge=1, le=4)
    """Each octave's frequency, as a multiple of the one before."""
    persistence: Share = 0.5
    """Each octave's strength, as a share of the one before."""
    min_value: float = Field(default=1, ge=0, le=3)
    """Noise below this sinks into a smooth sea."""
    centre: list[Annotated[float, Field(ge=-20, le=20)]] = Field(
        default=[0.0, 0.0, 0.0], min_length=3, max_length=3
    )
    """Moves the planet through the noise, along x, y and z."""


class Landing(Settings):
    derived: ClassVar[dict[str, Any]] = {"axes": (np.float64, (3, 3))}

    latitude: float = Field(ge=-90, le=90)
    """In degrees north."""
    longitude: float = Field(ge=-180, le=180)
    """In degrees east."""

    @property
    def axes(self) -> NDArray[np.float32]:
        """East, up and south there. Rounded, as sines differ in their last bit between systems."""
        rise, level, sideways, ahead = (
            function(math.radians(angle))
            for angle in (self.latitude, self.longitude)
            for function in (math.sin, math.cos)
        )
        east = (ahead, 0, -sideways)
        up, south = (level * sideways, rise, level * ahead), (rise * sideways, -level, rise * ahead)
        return np.array([east, up, south], np.float32)


class Heights(Settings):
    deep_sea: Elevation
    """The sea is deep where the noise lies this far below `min_value`."""
    green: Elevation
    """The elevation at which the shore ends."""
    rock: Elevation
    """The elevation at which lowlands end and mountains begin."""
    snow: Elevation
    """The elevation from which the globe shows snow."""


class Weather(Settings):
    equator: Temperature
    """A, the temperature, at the equator. Above 2 is hot."""
    poles: Temperature
    """A at the poles. Below 1 is cold, and ice on the globe."""
    peaks: Temperature
    """The most that A can be from the height of the snow on."""
    ragged: Share
    """How far noise moves A, so that the ice caps are no circles."""
    wetness: float = Field(ge=-BANDS, le=BANDS)
    """Added to B, the moisture, on the ground."""
    air: Share
    """The strength of the atmosphere's rim, and of the sun's glint on the sea."""


class Colours(Settings):
    deep_sea: Colour
    """The open sea."""
    shallows: Colour
    """The sea along a coast."""
    shore: Colour
    """The lowest land."""
    green: Colour
    """Warm lowlands. Toward the poles they take on the colour of rock."""
    rock: Colour
    """Mountains."""
    snow: Colour
    """The highest mountains."""
    ice: Colour
    """The ice caps."""
    air: Colour
    """The atmosphere."""


class Planet(Settings):
    radius: float = Field(ge=0.5, le=50)
    """In kilometres, of 1,000 blocks each on the ground."""
    layers: list[NoiseLayer] = Field(min_length=1, max_length=8)
    """The elevation is their sum. The first makes the continents."""
    heights: Heights
    """Where sea, lowlands and mountains begin."""
    weather: Weather
    """How warm and wet it is."""
    colours: Colours
    """Of the globe."""
    landing: Landing
    """The spot that becomes x = 0, z = 0."""


class PlanetRecipe(OverworldRecipe):
    generator: Literal["planet"]  # type: ignore[assignment]
    """The method that the other settings are for."""
    planet: Planet
    """The globe. It gives A and C in place of their broad noises."""
