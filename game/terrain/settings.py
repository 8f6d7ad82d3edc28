"""The parts that recipes are made of. Every number has limits within which kernels are safe."""

from enum import Enum, auto
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationInfo

from game.space import HEIGHT


class Meaning(Enum):
    """What a text setting stands for, and so which number a kernel gets for it."""

    BLOCK = auto()
    COLOUR = auto()
    TREE = auto()


def _known_block(name: str, info: ValidationInfo) -> str:
    registry = (info.context or {})["registry"]
    return str(registry.names[registry.id_of(name)])


BlockName = Annotated[str, AfterValidator(_known_block), Meaning.BLOCK]
TreeName = Annotated[str, Meaning.TREE]
Colour = Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$"), Meaning.COLOUR]
Share = Annotated[float, Field(ge=0, le=1)]
Altitude = Annotated[int, Field(ge=0, le=HEIGHT - 1)]
Distance = Annotated[float, Field(ge=0, le=HEIGHT)]
Wavelength = Annotated[float, Field(ge=2, le=100_000)]


class Settings(BaseModel):
    """A table of a recipe. The docstring under a setting is its help text."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        use_attribute_docstrings=True,
        defer_build=True,
    )
    # The properties that kernels get beside the settings, each with its type.
    derived: ClassVar[dict[str, Any]] = {}


class Salted(Settings):
    """Settings that get a `salt` and an `offset` from the seed and their place in the recipe.

    So each noise is unrelated to every other, and adding one moves none of the rest.
    """


class Noise2(Salted):
    wavelength: Wavelength
    """About the width of one hill, in blocks."""
    octaves: int = Field(default=1, ge=1, le=8)
    """Layers of detail, each half as wide as the one before."""
    gain: Share = 0.5
    """The strength of each octave, as a share of the one before."""


class Noise3(Salted):
    wavelength: Wavelength
    """About the width of one shape, in blocks."""
    amplitude: float = Field(ge=0, le=8)
    """At 1, the noise's deviation is about a third of the range."""
    stretch: float = Field(default=1, ge=0.1, le=20)
    """How many times taller than wide its shapes are."""
    fold: Share = 0
    """0 makes round masses, 1 makes thin winding fins."""
