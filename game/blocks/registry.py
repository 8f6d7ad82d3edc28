"""Block names, ids and properties."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

import numpy as np
from PIL import Image
from pydantic import BaseModel, ConfigDict

from game.blocks.faces import DOWN, NORMALS, UP, UPS
from game.errors import unknown_name
from game.paths import ASSETS

AIR = 0
TINTS = ("none", "grass", "foliage", "water")
# `cover` says which faces a block hides: none, all, or (above OPAQUE) those of its own kind.
EMPTY, OPAQUE = 0, 1

# What kernels and physics need to know of each id, derived once.
PROPERTIES = np.dtype(
    [
        ("solid", np.bool_),
        ("fluid", np.bool_),
        ("see_through", np.bool_),
        ("plant", np.bool_),
        ("glows", np.bool_),
        ("cutout", np.bool_),
        ("shades", np.bool_),
        ("cover", np.uint8),
        # From far away, nothing can be made out through leaves.
        ("far_cover", np.uint8),
        ("layer", np.uint16, 6),
        ("turned", np.uint8, 6),
        ("tint", np.uint8, 6),
    ],
    align=True,
)


class BlockType(BaseModel):
    """One table of assets/blocks.toml, whose header explains the keys."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    look: Literal["none", "opaque", "cutout", "see_through", "plant"] = "opaque"
    liquid: bool = False
    glows: bool = False
    fixed: bool = False
    texture: str | None = None
    top: str | None = None
    bottom: str | None = None
    tint: Literal["none", "grass", "foliage", "water"] = "none"
    turns: bool = False
    clear: bool = False


class BlockState(NamedTuple):
    """A block type in one of its states. Each has an id of its own."""

    type_name: str
    type: BlockType
    axis: str = "y"

    @property
    def name(self) -> str:
        return self.type_name if self.axis == "y" else f"{self.type_name}[axis={self.axis}]"

    def texture(self, face: int) -> str:
        side = self.type.texture or self.type_name
        along_axis = NORMALS[face, "xyz".index(self.axis)]
        if along_axis == 0:
            return side
        top = self.type.top or side
        return top if along_axis > 0 else self.type.bottom or top

    def is_turned(self, face: int) -> bool:
        """Whether the face's texture turns a quarter, to keep its grain along the axis."""
        axis = "xyz".index(self.axis)
        return bool(NORMALS[face, axis] == 0 and UPS[face, axis] == 0)

    def tint(self, face: int) -> int:
        own_bottom = face == DOWN and self.texture(DOWN) != self.texture(UP)
        return TINTS.index("none" if own_bottom else self.type.tint)


def _read_states() -> Iterator[BlockState]:
    tables = tomllib.loads((ASSETS / "blocks.toml").read_text("utf-8-sig"))
    for name, table in tables.items():
        block = BlockType.model_validate(table)
        for axis in "yxz" if block.turns else "y":
            yield BlockState(name, block, axis)


@cache
def known_states() -> dict[str, BlockState]:
    return {state.name: state for state in _read_states()}


@cache
def texture_names() -> tuple[str, ...]:
    """Every texture that a block uses, in the order of the texture array's layers."""
    drawn = [state for state in known_states().values() if state.type.look != "none"]
    return tuple(dict.fromkeys(state.texture(face) for state in drawn for face in range(6)))


@cache
def texture_image(name: str) -> Image.Image:
    with Image.open(ASSETS / "textures" / f"{name}.png") as file:
        return file.convert("RGBA")


class Registry:
    """The blocks of one world.

    A saved world keeps its ids: `saved_names` come first, then blocks added since. A saved name
    that this version lacks keeps its id too, and looks like the block `unknown`.
    """

    def __init__(self, saved_names: Sequence[str] = ()) -> None:
        known = known_states()
        self.names = tuple(dict.fromkeys([*saved_names, *known]))
        self.states = tuple(known.get(name, known["unknown"]) for name in self.names)
        self._ids = {name: block for block, name in enumerate(self.names)}
        self.properties = self._derive_properties()
        # Python indexes a list several times faster than an array.
        self.solid: list[bool] = self.properties["solid"].tolist()
        self.fluid: list[bool] = self.properties["fluid"].tolist()

    def id_of(self, name: str) -> int:
        if name in self._ids:
            return self._ids[name]
        tidy = re.sub(r"^minecraft:|\[axis=y]$", "", "".join(name.lower().split()))
        if tidy not in self._ids:
            raise unknown_name("block", name, self.names)
        return self._ids[tidy]

    def turned_to(self, block: int, axis: str) -> int:
        """The state of `block` that lies along `axis`, or `block` itself if it does not turn."""
        state = self.states[block]
        return self._ids[state._replace(axis=axis).name] if state.type.turns else block

    def _derive_properties(self) -> np.ndarray:
        layers = {name: layer for layer, name in enumerate(texture_names())}
        kinds: dict[str, int] = {}
        rows = []
        for state in self.states:
            look, liquid = state.type.look, state.type.liquid
            if look in ("cutout", "see_through") or (look == "plant" and liquid):
                kind = "water" if look == "plant" else state.type_name
                cover = kinds.setdefault(kind, OPAQUE + 1 + len(kinds))
            else:
                cover = OPAQUE if look == "opaque" else EMPTY
            rows.append(
                (
                    look in ("opaque", "cutout") and not liquid,
                    liquid,
                    look == "see_through",
                    look == "plant",
                    state.type.glows,
                    look in ("cutout", "plant"),
                    cover != EMPTY and not state.type.clear,
                    cover,
                    OPAQUE if look == "cutout" and not state.type.clear else cover,
                    [layers.get(state.texture(face), 0) for face in range(6)],
                    [state.is_turned(face) for face in range(6)],
                    [state.tint(face) for face in range(6)],
                )
            )
        return np.array(rows, dtype=PROPERTIES)
