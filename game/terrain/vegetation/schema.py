"""The settings of trees and plants."""

from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field

from game.errors import unknown_name
from game.terrain.settings import BlockName, Noise2, Salted, Settings, Share, TreeName


class Crown(StrEnum):
    BALL = auto()
    CONE = auto()
    FRONDS = auto()


class Tree(Salted):
    trunk: BlockName
    """The wood."""
    leaves: BlockName
    """The crown."""
    on: list[BlockName] = Field(min_length=1, max_length=6)
    """The top blocks that it grows on."""
    height: int = Field(ge=1, le=32)
    """Of the shortest trunk."""
    taller: int = Field(default=2, ge=0, le=16)
    """How much taller a trunk can be."""
    thickness: int = Field(default=1, ge=1, le=2)
    """The width of the trunk."""
    lean: float = Field(default=0, ge=0, le=3)
    """How far the top of the trunk leans out."""
    crown: Crown = Crown.BALL
    """The shape of the crown: "ball", "cone" or "fronds"."""
    radius: float = Field(ge=1, le=5)
    """Of the crown. Each tree varies it by up to a fifth."""
    depth: float = Field(default=0.8, ge=0.2, le=2)
    """A ball's height as a share of its width, or the share of the trunk that a cone covers."""
    branches: int = Field(default=0, ge=0, le=6)
    """Each ends in a smaller crown."""
    spread: float = Field(default=0, ge=0, le=4)
    """How far branches reach out."""
    hanging: int = Field(default=0, ge=0, le=8)
    """How far leaves trail from the rim of a ball."""


class Grove(Salted):
    tree: TreeName
    """A name from `trees`."""
    share: Share
    """Of the places for a tree, one in every 4×4 blocks, that it takes."""


class Habitat(StrEnum):
    LAND = auto()
    BANK = auto()
    WATER = auto()


class Plant(Salted):
    block: BlockName
    """What it is made of."""
    on: list[BlockName] = Field(min_length=1, max_length=6)
    """The top blocks that it grows on."""
    share: Share
    """Of the columns that it takes."""
    habitat: Habitat = Habitat.LAND
    """Where it grows: "land", "bank" (beside water) or "water"."""
    height: int = Field(default=1, ge=1, le=32)
    """Of the tallest ones."""
    clumping: Share = 0
    """At 1 it grows only in patches, and at 0 evenly."""
    clumps: Noise2 = Noise2(wavelength=14)
    """Gives the patches their size."""


class Vegetation(Settings):
    groves: list[Grove] = Field(default=[], max_length=6)
    """The trees that grow here. Where two want one place, the first gets it."""
    plants: list[Plant] = Field(default=[], max_length=8)
    """The small plants that grow here. Where two want one column, the first gets it."""

    def trees_from(self, trees: Mapping[str, Tree]) -> list[tuple[float, Tree]]:
        return [(grove.share, trees[grove.tree]) for grove in self.groves]


Trees = Annotated[dict[str, Tree], Field(max_length=64)]


def check_groves(places: Mapping[str, Vegetation], trees: Iterable[str]) -> None:
    for name, place in places.items():
        for grove in place.groves:
            if grove.tree not in trees:
                raise ValueError(f"{name}.groves: {unknown_name('tree', grove.tree, trees)}")
