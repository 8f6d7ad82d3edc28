"""Block types as assets/blocks.toml gives them, and the states that each can be in."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field

from game.blocks.faces import AXIS, DOWN, FACINGS, NORMALS, UP, UPS
from game.paths import ASSETS

TINTS = ("none", "grass", "foliage", "water")
# Blocks of this group are not in the inventory.
UNLISTED = "unlisted"
# A fluid's level: 0 is a source, 1 to 7 lie ever farther from one, and 8 is falling.
SOURCE, THINNEST, FALLING = 0, 7, 8
STAIR_SHAPES = ("straight", "inner_left", "inner_right", "outer_left", "outer_right")
Material = Literal["stone", "wood", "soil", "sand", "snow", "leaves", "glass", "cloth", "water"]

_FLAG = ("false", "true")
_ARMS: dict[str, tuple[str, ...]] = dict.fromkeys(FACINGS, _FLAG)
# For each shape, the settings that tell its states apart. The first value is the default.
SETTINGS: dict[str, dict[str, tuple[str, ...]]] = {
    "cube": {},
    "pillar": {"axis": ("y", "x", "z")},
    "fluid": {"level": tuple(map(str, range(FALLING + 1)))},
    "plant": {},
    "slab": {"type": ("bottom", "top", "double")},
    "stairs": {"facing": FACINGS, "half": ("bottom", "top"), "shape": STAIR_SHAPES},
    "fence": _ARMS,
    "wall": _ARMS,
    "pane": _ARMS,
    "gate": {"facing": FACINGS, "open": _FLAG},
    "trapdoor": {"facing": FACINGS, "half": ("bottom", "top"), "open": _FLAG},
    "carpet": {},
    "ladder": {"facing": FACINGS},
    "torch": {},
    "wall_torch": {"facing": FACINGS},
    "lantern": {},
    "button": {"face": ("wall", "floor", "ceiling"), "facing": FACINGS},
    "door": {
        "facing": FACINGS,
        "half": ("lower", "upper"),
        "hinge": ("left", "right"),
        "open": _FLAG,
    },
}


class BlockType(BaseModel):
    """One line of assets/blocks.toml, whose header explains the keys."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    group: str
    shape: Literal[*SETTINGS] = "cube"  # type: ignore[valid-type]
    look: Literal["none", "opaque", "cutout", "see_through"] = "opaque"
    texture: str
    top: str | None = None
    bottom: str | None = None
    tint: Literal["none", "grass", "foliage", "water"] = "none"
    sound: Material = "stone"
    light: int = Field(default=0, ge=0, le=15)
    dims: int = Field(default=0, ge=0, le=4)
    submerged: bool = False
    floats: bool = False
    falls: bool = False
    fixed: bool = False
    on_walls: str | None = None


class BlockState(NamedTuple):
    """A block type in one of its states. Each has an id of its own."""

    type_name: str
    type: BlockType
    settings: Mapping[str, str]

    @property
    def name(self) -> str:
        """As in Minecraft, but without the settings that have their default."""
        choices = SETTINGS[self.type.shape]
        unusual = [
            f"{key}={value}"
            for key, value in sorted(self.settings.items())
            if value != choices[key][0]
        ]
        return f"{self.type_name}[{','.join(unusual)}]" if unusual else self.type_name

    @property
    def title(self) -> str:
        words = self.type_name.replace("=true]", "").split("[")
        return " ".join(reversed(words)).replace("_", " ").title()

    @property
    def shape(self) -> str:
        return "cube" if self.settings.get("type") == "double" else self.type.shape

    @property
    def is_fluid(self) -> bool:
        return self.type.shape == "fluid" or self.type.submerged

    def changed(self, **settings: str) -> Self:
        return self._replace(settings={**self.settings, **settings})

    def texture(self, face: int) -> str:
        top = self.type.top or self.type.texture
        if self.type.shape == "door":
            return top if self.settings["half"] == "upper" else self.type.texture
        if AXIS[face] != self._axis:
            return self.type.texture
        return top if NORMALS[face, self._axis] > 0 else self.type.bottom or top

    def is_turned(self, face: int) -> bool:
        """Whether the face's texture turns a quarter, to keep its grain along the axis."""
        return bool(AXIS[face] != self._axis and UPS[face, self._axis] == 0)

    def tint(self, face: int) -> int:
        own_bottom = face == DOWN and self.texture(DOWN) != self.texture(UP)
        return TINTS.index("none" if own_bottom else self.type.tint)

    @property
    def _axis(self) -> int:
        return "xyz".index(self.settings.get("axis", "y"))


def _read_states() -> Iterator[BlockState]:
    groups = tomllib.loads((ASSETS / "blocks.toml").read_text("utf-8-sig"))
    lines = {name: line for group in groups.values() for name, line in group.items()}

    def with_defaults(name: str) -> dict[str, object]:
        line = dict(lines[name])
        return (with_defaults(line.pop("like")) if "like" in line else {"texture": name}) | line

    for group, names in groups.items():
        for name in names:
            block = BlockType.model_validate(with_defaults(name) | {"group": group})
            choices = SETTINGS[block.shape]
            for values in product(*choices.values()):
                yield BlockState(name, block, dict(zip(choices, values, strict=True)))


@cache
def known_states() -> dict[str, BlockState]:
    return {state.name: state for state in _read_states()}
