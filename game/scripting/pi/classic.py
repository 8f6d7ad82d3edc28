"""The block ids and data values that Minecraft had before 1.13."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import product

from game.blocks.registry import Registry
from game.blocks.types import SOURCE, BlockState, known_states
from game.errors import InvalidValueError
from game.exchange.minecraft_names import from_text
from game.exchange.nearest_colour import colour_of, nearest_blocks

DATA_VALUES = 16
_DYES = "white orange magenta light_blue yellow lime pink gray "
_DYES += "light_gray cyan purple blue brown green red black"
_FLOWERS = "poppy cornflower allium azure_bluet poppy poppy white_tulip pink_tulip oxeye_daisy"
_WOODS = "oak spruce birch jungle acacia dark_oak"
_SLABS = "stone sandstone oak cobblestone brick stone_brick nether_brick quartz"
_STILL_WATER, _STILL_LAVA = 9, 11


def _each(pattern: str, *bits: str) -> list[str]:
    """The names by data value. The first list of words counts fastest."""
    lists = [words.split() for words in reversed(bits)]
    return [pattern.format(*reversed(choice)) for choice in product(*lists)]


def _numbered(first: int, names: Iterable[str]) -> dict[int, Sequence[str]]:
    return {number: [name] for number, name in enumerate(names, first)}


def _stairs(name: str) -> list[str]:
    return _each(name + "_stairs[facing={},half={}]", "east west south north", "bottom top")


def _door(name: str) -> list[str]:
    lower = _each(name + "_door[facing={},open={}]", "east south west north", "false true")
    return lower + _each(name + "_door[half=upper,hinge={}]", "left right left right")


def _trapdoor(name: str) -> list[str]:
    pattern = name + "_trapdoor[facing={},open={},half={}]"
    return _each(pattern, "north south west east", "false true", "bottom top")


def _gate(name: str) -> list[str]:
    return _each(name + "_fence_gate[facing={},open={}]", "south west north east", "false true")


def _fluid(name: str) -> list[str]:
    return [f"{name}[level={level}]" for level in range(DATA_VALUES)]


_TORCH = ["torch", *_each("wall_torch[facing={}]", "east west south north"), "torch"]
_LATER_WOODS = ("spruce", "birch", "jungle", "dark_oak", "acacia")
# For each id, Minecraft's present names by data value. A value past the end counts as 0.
# fmt: off
_NAMES: dict[int, Sequence[str]] = {
    **_numbered(0, ["air", "stone", "grass_block", "dirt", "cobblestone"]),
    1: ["stone", "granite", "granite", "diorite", "diorite", "andesite", "andesite"],
    3: ["dirt", "coarse_dirt", "podzol"], 5: _each("{}_planks", _WOODS),
    6: ["oak_sapling"], 7: ["bedrock"],
    8: _fluid("water"), 9: _fluid("water"), 10: _fluid("lava"), 11: _fluid("lava"),
    12: ["sand", "red_sand"], **_numbered(13, ["gravel", "gold_ore", "iron_ore", "coal_ore"]),
    17: _each("{}_log[axis={}]", "oak spruce birch jungle", "y x z y"),
    18: _each("{}_leaves", "oak spruce birch jungle") * 4,
    **_numbered(19, ["sponge", "glass", "lapis_ore", "lapis_block", "dispenser", "sandstone"]),
    **_numbered(25, ["note_block", "red_bed", "rail", "rail", "piston", "cobweb"]),
    31: ["short_grass", "short_grass", "fern"], 32: ["dead_bush"], 33: ["piston"],
    35: _each("{}_wool", _DYES), 37: ["dandelion"],
    38: _FLOWERS.split(),
    **_numbered(39, ["brown_mushroom", "red_mushroom", "gold_block", "iron_block"]),
    43: [*_each("{}_slab[type=double]", _SLABS), "smooth_stone"],
    44: _each("{}_slab[type={}]", _SLABS, "bottom top"),
    **_numbered(45, ["bricks", "tnt", "bookshelf", "mossy_cobblestone", "obsidian"]),
    50: _TORCH, 51: ["fire"], 52: ["spawner"], 53: _stairs("oak"),
    **_numbered(54, ["chest", "redstone_wire", "diamond_ore", "diamond_block", "crafting_table"]),
    **_numbered(59, ["wheat", "farmland", "furnace", "furnace", "oak_sign"]), 64: _door("oak"),
    65: _each("ladder[facing={}]", "north north north south west east"),
    66: ["rail"], 67: _stairs("cobblestone"), 68: ["oak_wall_sign"], 71: _door("iron"),
    69: ["lever"], 70: ["stone_pressure_plate"], 72: ["oak_pressure_plate"], 77: ["stone_button"],
    73: ["redstone_ore"], 74: ["redstone_ore"], 75: _TORCH, 76: _TORCH,
    **_numbered(78, ["snow", "ice", "snow_block", "cactus", "clay", "sugar_cane", "jukebox"]),
    **_numbered(85, ["oak_fence", "pumpkin", "netherrack", "soul_sand", "glowstone"]),
    91: ["jack_o_lantern"], 92: ["cake"], 95: _each("{}_stained_glass", _DYES),
    96: _trapdoor("oak"), 97: ["stone"], 98: ["stone_bricks", "mossy_stone_bricks"],
    **_numbered(99, ["brown_mushroom_block", "red_mushroom_block", "iron_bars", "glass_pane"]),
    103: ["melon"], 107: _gate("oak"), 108: _stairs("brick"), 109: _stairs("stone_brick"),
    **_numbered(110, ["mycelium", "lily_pad", "nether_bricks", "nether_brick_fence"]),
    114: _stairs("nether_brick"), 121: ["end_stone"], 123: ["glowstone"], 124: ["glowstone"],
    125: _each("{}_slab[type=double]", _WOODS),
    126: _each("{}_slab[type={}]", f"{_WOODS} oak oak", "bottom top"),
    128: _stairs("sandstone"), 129: ["emerald_ore"], 133: ["emerald_block"],
    134: _stairs("spruce"), 135: _stairs("birch"), 136: _stairs("jungle"), 138: ["beacon"],
    139: ["cobblestone_wall"], 152: ["redstone_block"], 153: ["nether_quartz_ore"],
    155: ["quartz_block"] * 2 + _each("quartz_pillar[axis={}]", "y x z"), 156: _stairs("quartz"),
    157: ["rail"], 159: _each("{}_terracotta", _DYES), 160: ["glass_pane"],
    161: _each("{}_leaves", "acacia dark_oak") * 8,
    162: _each("{}_log[axis={}]", "acacia dark_oak acacia acacia", "y x z y"),
    163: _stairs("acacia"), 164: _stairs("dark_oak"), 165: ["slime_block"], 167: _trapdoor("iron"),
    168: ["prismarine"], 169: ["sea_lantern"],
    170: _each("hay_block[axis={1}]", "- - - -", "y x z"),
    171: _each("{}_carpet", _DYES), **_numbered(172, ["terracotta", "coal_block", "packed_ice"]),
    179: ["red_sandstone"], 180: _stairs("red_sandstone"), 181: ["red_sandstone_slab[type=double]"],
    182: ["red_sandstone_slab"] * 8 + ["red_sandstone_slab[type=top]"],
    **dict(enumerate(map(_gate, _LATER_WOODS), 183)),
    **_numbered(188, (f"{wood}_fence" for wood in _LATER_WOODS)),
    **dict(enumerate(map(_door, _WOODS.split()[1:]), 193)),
    201: ["purpur_block"], 206: ["end_stone"], 213: ["magma_block"], 216: ["bone_block"],
    251: _each("{}_concrete", _DYES), 252: _each("{}_concrete", _DYES),
    # The Pi's own: glowing obsidian, and the nether reactor core.
    246: ["magma_block"], 247: ["sea_lantern"],
}
# fmt: on


@cache
def _numbers() -> dict[str, tuple[int, int]]:
    """For each of our blocks that has one, its lowest id and data value."""
    # The stone slabs have a wooden one among them, but scripts mean the other.
    ids = sorted(_NAMES, key=lambda id_: id_ in (43, 44))
    listed = (
        (from_text(name), (id_, data)) for id_ in ids for data, name in enumerate(_NAMES[id_])
    )
    numbers = {name: number for (name, lacking), number in reversed(list(listed)) if not lacking}
    return numbers | {"water": (_STILL_WATER, SOURCE), "lava": (_STILL_LAVA, SOURCE)}


def _number_of(state: BlockState) -> tuple[int, int]:
    """A block that came later counts as the one of its shape that is nearest in colour."""
    numbers, states = _numbers(), known_states()
    if state.type.submerged:
        return numbers["water"]
    kind = state.type_name.partition("[")[0]
    known = [states[name] for name in numbers if name != "air"]
    if kind != "air" and not any(other.type_name == kind for other in known):

        def is_alike(other: BlockState) -> bool:
            return (other.type.shape, other.type.look) == (state.type.shape, state.type.look)

        alike = [other.type_name for other in known if is_alike(other)] or ["torch"]
        kind = alike[nearest_blocks(colour_of(state.name), alike).item()]
    # The upper half of a door tells only its hinge, and no id tells how a fence is joined.
    family = [states[name] for name in numbers if states[name].type_name == kind]
    return numbers[max(family, key=lambda other: _likeness(state, other)).name]


def _likeness(state: BlockState, other: BlockState) -> int:
    same = [key for key, value in other.settings.items() if state.settings.get(key) == value]
    return len(same) + 8 * ("half" in same)


class ClassicIds:
    """For one world."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self.block = lru_cache(4096)(self._block)
        self.number = cache(lambda block: _number_of(registry.states[block]))

    def _block(self, number: int, data: int = 0) -> int:
        if number not in _NAMES:
            raise InvalidValueError(f"there is no block with the id {number}")
        names, data = _NAMES[number], data % DATA_VALUES
        return self._registry.id_of(from_text(names[data if data < len(names) else 0]).name)
