"""Grows one tree into one chunk.

A tree's shape follows from its own salt alone, and only `_put` knows where the chunk ends. So
every chunk that a tree reaches into draws the same tree.
"""

from math import ceil

import numpy as np

from game.blocks.registry import AIR
from game.compiled import Record, kernel
from game.noise.hashes import chance, pick
from game.space import CHUNK, HEIGHT, Blocks, Cell
from game.terrain.vegetation.schema import Crown

# There is one place for a tree in each square of this side.
PLOT = 4
_CONE, _FRONDS = (list(Crown).index(crown) for crown in (Crown.CONE, Crown.FRONDS))
_COMPASS = np.array(
    [(1, 0), (0.7, 0.7), (0, 1), (-0.7, 0.7), (-1, 0), (-0.7, -0.7), (0, -1), (0.7, -0.7)]
)


@kernel
def reach_of(tree: Record) -> int:
    return int(ceil(tree.lean + tree.spread + 1.2 * tree.radius) + tree.thickness - 1)


@kernel
def widest_reach(trees: Record) -> int:
    widest = 0
    for index in range(trees.count):
        widest = max(widest, reach_of(trees.items[index]))
    return widest


@kernel
def place_in_plot(salt: int, plot_x: int, plot_z: int) -> tuple[int, int]:
    """Never on a plot's last row or column, so that two trunks never touch."""
    x = plot_x * PLOT + pick(salt, plot_x, 0, plot_z, PLOT - 1)
    return x, plot_z * PLOT + pick(salt, plot_x, 1, plot_z, PLOT - 1)


@kernel
def tree_for(groves: Record, x: int, z: int) -> int:
    """The index of the tree that wants this place, or -1."""
    for index in range(groves.count):
        grove = groves.items[index]
        if chance(grove.salt, x, 0, z) < grove.share:
            return int(grove.tree)
    return -1


@kernel
def grows_on(soils: Record, block: int) -> bool:
    for index in range(soils.count):  # noqa: SIM110 (numba has no generators)
        if soils.items[index] == block:
            return True
    return False


@kernel
def _put(blocks: Blocks, x: int, y: int, z: int, block: int, gently: bool) -> None:
    inside = 0 <= x < CHUNK and 0 <= z < CHUNK and 0 < y < HEIGHT
    if inside and (not gently or blocks[x, z, y] == AIR):
        blocks[x, z, y] = block


@kernel
def _disc(tree: Record, salt: int, at: Cell, radius: float, trails: int, blocks: Blocks) -> None:
    """A level ring of leaves with a ragged rim, from which some trail down."""
    middle, span = (tree.thickness - 1) / 2.0, int(radius + 0.5)
    for dx in range(-span, span + tree.thickness):
        for dz in range(-span, span + tree.thickness):
            inward = radius * radius - (dx - middle) * (dx - middle) - (dz - middle) * (dz - middle)
            if inward >= radius or inward >= radius * (chance(salt, dx, 0, dz) - 0.6):
                trail = pick(salt, dx, 1, dz, 3 * trails) - 2 * trails if inward < radius else 0
                for drop in range(max(0, trail + 1) + 1 if trails else 1):
                    _put(blocks, at[0] + dx, at[1] - drop, at[2] + dz, int(tree.leaves), True)


@kernel
def _crown(tree: Record, salt: int, at: Cell, radius: float, trunk: int, blocks: Blocks) -> None:
    x, y, z = at
    if tree.crown == _FRONDS:
        _put(blocks, x, y + 1, z, int(tree.leaves), True)
        for way in range(len(_COMPASS)):
            for out in range(1, int(radius) + 1):
                dx, dz = round(out * _COMPASS[way, 0]), round(out * _COMPASS[way, 1])
                droop = int(out * out / (2.0 * radius) + 0.3 * (way % 2))
                _put(blocks, x + dx, y + 1 - droop, z + dz, int(tree.leaves), True)
    elif tree.crown == _CONE:
        tiers = max(2, int(trunk * min(tree.depth, 1.0)))
        for down in range(-2, tiers):
            width = radius * max(0, down + 1) / tiers * (0.62 if down % 2 else 1.0)
            width = max(width, 1.3) if down >= 0 else 0.3
            width += 0.6 * (tree.thickness - 1)
            _disc(tree, salt + down, (x, y - down, z), width, 0, blocks)
    else:
        half = radius * tree.depth
        for rise in range(-int(0.7 * half), int(half + 0.5) + 1):
            share = rise / (half + 0.8)
            trails = tree.hanging if rise == 0 else 0
            width = radius * (1.0 - share * share * abs(share))
            _disc(tree, salt + rise, (x, y + rise, z), width, trails, blocks)


@kernel
def _limb(
    tree: Record, start: Cell, way: int, out: float, rise: int, thickness: int, blocks: Blocks
) -> Cell:
    """Wood that curves away from `start` as it rises. Returns where it ends."""
    x, y, z = start
    steps = max(1, 2 * max(rise, int(out + 1.0)))
    for step in range(steps + 1):
        along = step / steps
        x = start[0] + round(out * along * along * _COMPASS[way, 0])
        y = start[1] + int(rise * along)
        z = start[2] + round(out * along * along * _COMPASS[way, 1])
        for corner in range(thickness * thickness):
            _put(blocks, x + corner % 2, y, z + corner // 2, int(tree.trunk), False)
    return x, y, z


@kernel
def grow_tree(tree: Record, x: int, z: int, root: Cell, blocks: Blocks) -> None:
    """The tree of the column (x, z). `root` is its lowest log, counted from the chunk's corner."""
    salt = pick(tree.salt, x, 0, z, 2**53)
    height = tree.height + pick(salt, 0, 0, 1, tree.taller + 1)
    radius = tree.radius * (0.8 + 0.4 * chance(salt, 0, 0, 2))
    way = pick(salt, 0, 0, 3, len(_COMPASS))
    # A thick trunk starts in the ground, which may slope under it.
    sunk = 3 * (tree.thickness - 1)
    foot = (root[0], root[1] - sunk, root[2])
    top = _limb(tree, foot, way, tree.lean, height + sunk - 1, tree.thickness, blocks)
    _crown(tree, salt, top, radius, height, blocks)
    for branch in range(tree.branches):
        fork = int(height * (0.45 + 0.3 * chance(salt, branch, 1, 4)))
        turn = (way + 4 + branch * len(_COMPASS) // tree.branches) % len(_COMPASS)
        out = tree.spread * (0.7 + 0.3 * chance(salt, branch, 1, 5))
        start = (root[0], root[1] + fork, root[2])
        end = _limb(tree, start, turn, out, min(height - fork - 1, 4), 1, blocks)
        _crown(tree, salt + 1000 * (branch + 1), end, 0.75 * radius, height // 2, blocks)
