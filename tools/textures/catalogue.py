"""Every texture, by file name. Grey ones are coloured by the biome."""

import zlib

import numpy as np

from tools.textures import furnishings as f
from tools.textures import materials as m
from tools.textures import plants
from tools.textures.brushes import Pixels

DIRT = m.flecked(m.mottled("#6f4c30", "#99704a", grain=0.9), "#a08b78", 0.025)
GRASS = m.mottled("#c4c4c4", "#f6f6f6", across=0, down=1, grain=1.0)
SNOW = m.mottled("#e6eef8", "#ffffff", 2, 2)
NEEDLES = m.flecked(m.mottled("#573c1c", "#86602c", 1, 0, 1.0), "#66702f", 0.07)
MOSS = m.mottled("#48682a", "#6f9339", grain=1.0)
COBBLES = m.cobbles("#77787c", "#aeafb1", "#57585d")
STONE = m.mottled("#77787c", "#98999b", 3, 0, 0.4)
STONE_BRICKS = m.courses("#797a7e", "#9a9b9d", "#55565a", height=8, length=16)
SPORES = m.flecked(m.mottled("#665864", "#8c7c8c", grain=1.0), "#a89cac", 0.05)
PUMPKIN = f.fluted("#bc6410", "#e8922a")
BOARDS = m.framed(m.courses("#96753f", "#c2a066", "#74582c", height=4, length=16, grain=5))
COFFER = m.framed(m.framed(m.layered("#8c5e20", "#b8843a")))
DYNAMITE = ("#a8241a", "#e4482c")

PAINTERS: dict[str, m.Painter] = {
    "unknown": m.chequered,
    "water": m.mottled("#cfcfcf", "#ffffff", across=5, down=0, grain=0.1),
    "grass_block_top": GRASS,
    "grass_block_side": m.turf_side(DIRT, GRASS, tinted=True),
    "grass_block_snow": m.turf_side(DIRT, SNOW),
    "podzol_top": NEEDLES,
    "podzol_side": m.turf_side(DIRT, NEEDLES),
    "mycelium_top": SPORES,
    "mycelium_side": m.turf_side(DIRT, SPORES),
    "farmland": f.furrowed(m.mottled("#4a2f1a", "#6f4a2a", 2, 0)),
    "soul_sand": m.flecked(m.mottled("#45342a", "#66503f"), "#2e221b", 0.08),
    "netherrack": m.cobbles("#63242a", "#8f4444", "#4c1a1f", per_side=6),
    "end_stone": m.flecked(m.mottled("#d3d596", "#ecefb6"), "#bdbd84", 0.06),
    "melon": f.fluted("#4a7a1c", "#9cb838"),
    "melon_top": m.log_end("#4a7a1c", "#8cac34", m.bark("#4a7a1c", "#6c9428")),
    "pumpkin": PUMPKIN,
    "pumpkin_top": f.marked(m.log_end("#c46c12", "#e8922a", PUMPKIN), f.STALK, "#5a5424"),
    "jack_o_lantern": f.marked(PUMPKIN, f.GRIN, "#fff08c"),
    "crafting_table": f.marked(BOARDS, f.TOOLS, "#4a4c54"),
    "crafting_table_top": f.marked(BOARDS, f.GRID, "#5a3c1e"),
    "chest": f.marked(f.marked(COFFER, f.LID, "#3c2a12"), f.LATCH, "#cfd1d4"),
    "chest_top": COFFER,
    "furnace": f.marked(m.framed(COBBLES), f.HEARTH, "#1d1b1c"),
    "tnt": f.marked(f.marked(f.fluted(*DYNAMITE), f.LABEL, "#ece8e0"), f.TNT, "#26222c"),
    "tnt_top": f.marked(m.log_end(*DYNAMITE, m.mottled(*DYNAMITE)), f.STALK, "#26222c"),
    "emerald_block": m.plate("#1fa84c", "#6cf09a"),
    "lapis_block": m.plate("#1c3a8c", "#3460c4"),
    "coal_block": m.plate("#101012", "#2a2a2e"),
    "redstone_block": m.plate("#9c1008", "#e0281a"),
    "dirt": DIRT,
    "coarse_dirt": m.flecked(m.mottled("#63452d", "#94704d", 0, 0), "#8f8880", 0.09),
    "mud": m.mottled("#40372f", "#5a4d40", 2, 1),
    "clay": m.mottled("#969eae", "#adb4c1", 2, 2),
    "moss_block": MOSS,
    "sand": m.mottled("#dbc891", "#f0e2b2", 1, 0, 1.4),
    "red_sand": m.mottled("#b8622b", "#d57f3e", 1, 0, 1.4),
    "gravel": m.cobbles("#7d7873", "#b1aba4", "#77716d", per_side=6),
    "snow_block": SNOW,
    "ice": m.frozen("#a9cff6cc", "#cbe5fddc"),
    "packed_ice": m.frozen("#a5c6ee", "#cfe3fa"),
    "blue_ice": m.frozen("#69a2ea", "#8dbcf6"),
    "bedrock": m.mottled("#232325", "#85858a", 2, 0),
    "stone": STONE,
    "andesite": m.flecked(m.mottled("#84878a", "#a4a7a6"), "#b4b6b3", 0.04),
    "granite": m.flecked(m.mottled("#8f6858", "#b38a76"), "#c9aa9a", 0.05),
    "diorite": m.flecked(m.mottled("#b1b1b3", "#dcdcda"), "#8b8b90", 0.07),
    "calcite": m.mottled("#cfd0c8", "#efefe8", 3, 1, 0.4),
    "tuff": m.flecked(m.mottled("#61645f", "#80837a", 2, 0), "#94968b", 0.03),
    "blackstone": m.mottled("#2b272e", "#4b454f", 3, 0),
    "basalt": m.bark("#3c3c43", "#67676d"),
    "basalt_top": m.cobbles("#4c4c53", "#6a6a70", "#3c3c43"),
    "magma_block": m.cobbles("#451a14", "#7a2d18", "#f58a23"),
    "prismarine": m.cobbles("#55968b", "#86c3b0", "#467d7a", per_side=4),
    "terracotta": m.mottled("#995b40", "#a8694b", 2, 1),
    "white_terracotta": m.mottled("#d3b39f", "#e0c3b0", 2, 1),
    "orange_terracotta": m.mottled("#ad5926", "#bd6830", 2, 1),
    "yellow_terracotta": m.mottled("#c48d30", "#d29d3e", 2, 1),
    "red_terracotta": m.mottled("#933d2c", "#a34a35", 2, 1),
    "brown_terracotta": m.mottled("#5b3b28", "#694632", 2, 1),
    "sandstone": m.layered("#c5ae74", "#eadaa6"),
    "sandstone_top": m.mottled("#d6c38b", "#e5d5a1", 2, 2),
    "red_sandstone": m.layered("#9c4e20", "#cf7838"),
    "red_sandstone_top": m.mottled("#b35e28", "#c56f33", 2, 2),
    "tube_coral_block": m.cobbles("#3558d4", "#5f8cf5", "#2a45a8", per_side=4),
    "brain_coral_block": m.cobbles("#d4589f", "#f592c6", "#b04484", per_side=4),
    "bubble_coral_block": m.cobbles("#9d27a8", "#d057d6", "#7c1d88", per_side=4),
    "fire_coral_block": m.cobbles("#bd2c35", "#f05a4c", "#92222c", per_side=4),
    "horn_coral_block": m.cobbles("#d9bf3a", "#f7ea62", "#b39a2c", per_side=4),
    "cobblestone": COBBLES,
    "mossy_cobblestone": m.patched(COBBLES, MOSS, 0.4),
    "stone_bricks": STONE_BRICKS,
    "bricks": m.courses("#8c4333", "#b8654c", "#b9aca0", height=4, length=8),
    "glass": f.glass("#cfe8f2", alpha=22),
    "deepslate_tiles": m.courses("#33343a", "#51525a", "#222227", height=4, length=4),
    "mud_bricks": m.courses("#80603f", "#a17e59", "#604730", height=4, length=8),
    "nether_bricks": m.courses("#36181d", "#54282d", "#1f0e11", height=4, length=8),
    "smooth_stone": m.framed(m.mottled("#9c9da0", "#adaeb0", 3, 1)),
    "quartz_block": m.mottled("#e4dfd6", "#f4f1ea", 3, 3, 0.2),
    "quartz_pillar": f.fluted("#d3cdc2", "#f4f1ea"),
    "obsidian": m.flecked(m.mottled("#100c1c", "#2a1f40", 2, 2), "#4d3878", 0.04),
    "iron_block": m.plate("#cfd1d4", "#f0f1f2"),
    "copper_block": m.plate("#b8653f", "#e08f62"),
    "diamond_block": m.plate("#46d2cc", "#b4fbee"),
    "hay_block": f.banded(m.bark("#ab8a1c", "#e3c94c"), "#8c4420"),
    "hay_block_top": m.mottled("#9c7c18", "#dcc148", 0, 0),
    "ladder": f.ladder,
    "iron_bars": f.bars,
    "torch": f.torch,
    "lantern": f.lantern,
    "lantern_top": m.mottled(*f.IRON),
    "sea_lantern": f.radiant("#7fb8b0", "#f4fffb"),
    "shroomlight": m.cobbles("#ffab52", "#ffe9a8", "#e5702c", per_side=3),
    "mossy_stone_bricks": m.patched(STONE_BRICKS, MOSS, 0.3),
    "gold_block": m.plate("#e9b62a", "#fdf06a"),
    "glowstone": m.cobbles("#f0b84e", "#fff6c8", "#a8702c", per_side=4),
    "lava": m.mottled("#d23f08", "#ffb52e", 2, 2, 0.2),
    "cactus": m.flecked(m.bark("#2f6b26", "#5c9c3c"), "#dfe6b0", 0.04),
    "cactus_top": m.log_end("#5c9c3c", "#7fb850", m.bark("#2f6b26", "#4c8c34")),
    "short_grass": plants.blades("#a8a8a8", "#f8f8f8", count=9, tallest=12),
    "fern": plants.branching("#9c9c9c", "#e8e8e8", tallest=13, forks=7),
    "dead_bush": plants.branching("#6b4722", "#a4753c", tallest=11, forks=4),
    "dandelion": plants.flower("#ffe23a", "#f0a91c", height=6),
    "poppy": plants.flower("#e8302c", "#35201c", height=9),
    "cornflower": plants.flower("#5478f0", "#2f3fae", height=10),
    "oxeye_daisy": plants.flower("#fbfbf5", "#f5c62c", height=10),
    "allium": plants.flower("#c77cf0", "#e5b8fa", height=12),
    "red_mushroom": plants.mushroom("#d42f2a", spots="#fbeee6"),
    "brown_mushroom": plants.mushroom("#a47c5c", spots="#b8906c"),
    "oak_sapling": plants.branching("#4c5a22", "#5cac34", tallest=13, forks=8),
    "cobweb": plants.cobweb,
    "sugar_cane": plants.canes("#7fae4c", "#b4dc78", places=(2, 7, 12)),
    "seagrass": plants.blades("#23762a", "#56b23c", count=7, tallest=15),
    "kelp_plant": plants.canes("#3f7a20", "#72a832", places=(7,), leaf=5),
    "tube_coral": plants.branching("#3558d4", "#6f9cff", tallest=13, forks=6),
    "brain_coral": plants.branching("#d4589f", "#ff9fd0", tallest=12, forks=6),
    "fire_coral": plants.branching("#c92c35", "#ff6a54", tallest=14, forks=6),
    "horn_coral": plants.branching("#d9bf3a", "#fff270", tallest=12, forks=6),
}

ORES = {
    "coal": ("#1d1d20", "#45454a"),
    "copper": ("#4f9c82", "#e5824c"),
    "iron": ("#b08a6c", "#e8c6a8"),
    "gold": ("#e0a516", "#fff16a"),
    "lapis": ("#17389c", "#4878e8"),
    "redstone": ("#9c0c0c", "#ff3b30"),
    "emerald": ("#0c8c3c", "#6cf09a"),
    "diamond": ("#25bcc4", "#c2fff6"),
}
PAINTERS |= {f"{ore}_ore": m.patched(STONE, m.mottled(*ends), 0.2, 1) for ore, ends in ORES.items()}

# Each wood's bark, the darkest and lightest of its rings, and its leaves.
WOODS = {
    "oak": (m.bark("#4c3921", "#80633a"), ("#96753f", "#c2a066"), m.leaves()),
    "birch": (
        m.patched(m.mottled("#d9d8cf", "#f6f5ee"), m.mottled("#2f2e2a", "#66645c"), 0.14, 3, 0),
        ("#bfa96e", "#dfcd94"),
        m.leaves("#5c8a34", "#a9cc62"),
    ),
    "spruce": (
        m.bark("#2e1e10", "#573a1e"),
        ("#66482a", "#8a663c"),
        m.leaves("#24472f", "#548258"),
    ),
    "jungle": (m.layered("#4d3a18", "#86692e"), ("#9c6f48", "#c0906a"), m.leaves(holes=0.08)),
    "acacia": (m.bark("#534d45", "#847c70"), ("#a5532c", "#c8703e"), m.leaves(holes=0.2)),
    "dark_oak": (
        m.bark("#281d10", "#4c3a22"),
        ("#3f2a14", "#5e4022"),
        m.leaves("#6c6c6c", "#d8d8d8"),
    ),
    "cherry": (
        m.bark("#321c26", "#5a3544"),
        ("#d69c98", "#ecc0b8"),
        m.leaves("#e58cb8", "#ffd6ea"),
    ),
}
for wood, (bark, rings, foliage) in WOODS.items():
    PAINTERS[f"{wood}_log"], PAINTERS[f"{wood}_leaves"] = bark, foliage
    PAINTERS[f"{wood}_log_top"] = m.log_end(*rings, bark)
    joint = f.around(rings[0], 0.22)[0]
    PAINTERS[f"{wood}_planks"] = m.courses(*rings, joint, height=4, length=16, grain=5)
    PAINTERS[f"{wood}_door"] = f.door(*rings, upper=False)
    PAINTERS[f"{wood}_door_top"] = f.door(*rings, upper=True, window_bars=(len(wood) + 2) % 3)
PAINTERS["bookshelf"] = f.shelves(PAINTERS["oak_planks"])

DYES = {
    "white": "#e9ecec",
    "light_gray": "#9a9b96",
    "gray": "#4c5257",
    "black": "#1b1c21",
    "brown": "#74492a",
    "red": "#ad2b26",
    "orange": "#ee7a18",
    "yellow": "#f6c62c",
    "lime": "#78be24",
    "green": "#4f7022",
    "cyan": "#178c94",
    "light_blue": "#44b0de",
    "blue": "#3540a4",
    "purple": "#7c30b0",
    "magenta": "#c04ab6",
    "pink": "#ee92b0",
}
for dye, colour in DYES.items():
    PAINTERS[f"{dye}_wool"] = f.wool(colour)
    PAINTERS[f"{dye}_concrete"] = m.mottled(*f.around(colour, 0.018), 1, 1, 1.0)
    PAINTERS[f"{dye}_stained_glass"] = f.glass(colour, alpha=100)
CLAYS = {
    "light_gray": "#8c7068",
    "gray": "#40302a",
    "black": "#2a1c16",
    "lime": "#6c7a38",
    "green": "#50582c",
    "cyan": "#585e60",
    "light_blue": "#76708e",
    "blue": "#4e4060",
    "purple": "#7a4a5a",
    "magenta": "#985c70",
    "pink": "#a65252",
}
for dye, colour in CLAYS.items():
    PAINTERS[f"{dye}_terracotta"] = m.mottled(*f.around(colour, 0.04), 2, 1)


def painted(name: str) -> Pixels:
    return PAINTERS[name](np.random.RandomState(zlib.crc32(name.encode())))
