"""Minecraft's block states as ours, and ours as Minecraft's."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from game.blocks.faces import FACINGS
from game.blocks.types import FALLING, SETTINGS, BlockState, known_states
from game.exchange.nearest_colour import colour_of, nearest_blocks
from game.paths import ASSETS

# Minecraft's own name for a cell that a build leaves alone.
VOID = "structure_void"
LAST_RESORT = "stone"
LONGEST_NAME, _MOST_WORDS = 128, 7
_SHAPED = re.compile(r"(.+?)_(slab|stairs|wall|fence_gate|fence|trapdoor|door)")
_AIRS = ("cave_air", "void_air")


class Translation(NamedTuple):
    name: str
    # The type that it stands in for, if we lack that.
    lacking: str | None = None


@cache
def _rules() -> list[tuple[re.Pattern[str], str]]:
    table = tomllib.loads((ASSETS / "stand_ins.toml").read_text("utf-8"))
    return [(re.compile(pattern), name) for pattern, name in table.items()]


def _of_material(material: str, ending: str) -> str:
    whole = map(_by_rule, (material + more for more in ("", "s", "_planks", "_block")))
    solid = (name for name in whole if name and known_states()[name].shape in ("cube", "pillar"))
    choices = [name for name in known_states() if name.endswith(f"_{ending}")]
    return choices[nearest_blocks(colour_of(next(solid, LAST_RESORT)), choices).item()]


def _by_rule(name: str) -> str | None:
    while name not in known_states():
        if shaped := _SHAPED.fullmatch(name):
            return _of_material(*shaped.groups())
        matches = ((pattern.fullmatch(name), becomes) for pattern, becomes in _rules())
        if not (name := next((match.expand(becomes) for match, becomes in matches if match), "")):
            return None
    return name


@lru_cache(4096)
def _closest_type(name: str) -> str:
    """A mod's block may end in a name that we know, as `white_oak_planks` does."""
    words = name.rpartition(":")[2][-LONGEST_NAME:].split("_")[-_MOST_WORDS:]
    endings = ("_".join(words[start:]) for start in range(len(words)))
    return next(filter(None, map(_by_rule, endings)), LAST_RESORT)


def _setting(state: BlockState, key: str, value: str) -> str:
    if state.shape == "wall":
        return "false" if value in ("none", "false") else "true"
    if key == "level" and value not in SETTINGS["fluid"]["level"]:
        return str(FALLING)
    return value if value in SETTINGS[state.type.shape][key] else state.settings[key]


def from_minecraft(name: str, properties: Mapping[str, str]) -> Translation:
    """Properties that our block does not have are left out."""
    name = name.strip().lower().removeprefix("minecraft:")
    if name == VOID or name in _AIRS:
        return Translation(VOID if name == VOID else "air")
    if name == "grass_block" and properties.get("snowy") == "true":
        return Translation("grass_block[snowy=true]")
    state = known_states()[ours := _closest_type(name)]
    known = (key for key in state.settings if key in properties)
    state = state.changed(**{key: _setting(state, key, properties[key]) for key in known})
    return Translation(state.name, None if ours == name else name[:LONGEST_NAME])


def from_text(text: str) -> Translation:
    """Such as `minecraft:oak_log[axis=x]`."""
    name, _, settings = "".join(text.lower().split()).removesuffix("]").partition("[")
    return from_minecraft(name, dict(part.partition("=")[::2] for part in settings.split(",")))


def to_minecraft(name: str) -> str:
    """With every setting spelt out, because Minecraft's defaults are not all ours."""
    if name == VOID:
        return f"minecraft:{VOID}"
    state = known_states()[LAST_RESORT if name == "unknown" else name]
    settings = dict(state.settings)
    if state.shape == "wall":
        settings = {arm: "low" if settings[arm] == "true" else "none" for arm in FACINGS}
        settings["up"] = "true"
    elif state.type_name.endswith("_leaves"):
        settings["persistent"] = "true"  # or they would wither
    listed = ",".join(f"{key}={value}" for key, value in sorted(settings.items()))
    return f"minecraft:{state.type_name}" + (f"[{listed}]" if listed else "")
