"""How blocks answer their neighbours: fluids flow, sand falls, fences join, and plants drop.

Arrays are [x, y, z], with a rim of one block that is only looked at, or fallen into.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.blocks.faces import DOWN, FACING_SIDES, UP
from game.blocks.properties import EMPTY, LAVA, NO_SIDE, OPAQUE, PANES, STAIRS, WATER
from game.blocks.registry import AIR
from game.blocks.types import FALLING, SOURCE, THINNEST
from game.compiled import Record, kernel, signed
from game.meshing.culling import next_to
from game.space import Blocks, Cell

# Bits of `due`: what may move in this round. Each fluid's is 1 << its number.
FALLS = 1
_AROUND = np.array(FACING_SIDES)
# Per side: the one to its left, as seen from above.
_LEFT_OF = np.zeros(6, np.int64)
_LEFT_OF[_AROUND] = np.roll(_AROUND, 1)
# Indices into STAIR_SHAPES. The right-hand one follows each.
_STRAIGHT, _INNER_LEFT, _OUTER_LEFT = 0, 1, 3


class Rules(NamedTuple):
    properties: NDArray[np.void]
    # Ids: the two sources, and what still and flowing lava become in water.
    water: int
    lava: int
    obsidian: int
    cobblestone: int


@kernel
def _arms(properties: NDArray[np.void], blocks: Blocks, cell: Cell, joins: int) -> int:
    arms = 0
    for arm in range(4):
        other = properties[blocks[next_to(cell, _AROUND[arm])]]
        is_wall = other.solid and other.cover != EMPTY if joins == PANES else other.cover == OPAQUE
        arms |= (is_wall or other.joins == joins) << arm
    return arms


@kernel
def _continue_each_other(stairs: Record, other: Record) -> bool:
    return bool(other.joins == STAIRS and other.upside_down == stairs.upside_down)


@kernel
def _stair_shape(properties: NDArray[np.void], blocks: Blocks, cell: Cell) -> int:
    """Stairs turn a corner where those behind or before them lie across."""
    own = properties[blocks[cell]]
    for away, left_hand in ((0, _OUTER_LEFT), (1, _INNER_LEFT)):
        other = properties[blocks[next_to(cell, own.facing ^ away)]]
        if _continue_each_other(own, other) and other.facing >> 1 != own.facing >> 1:
            # Unless that would break off a straight run.
            run = properties[blocks[next_to(cell, other.facing ^ away ^ 1)]]
            if not (_continue_each_other(own, run) and run.facing == own.facing):
                return left_hand + signed(other.facing != _LEFT_OF[own.facing])
    return _STRAIGHT


@kernel
def _fitted(properties: NDArray[np.void], blocks: Blocks, cell: Cell) -> int:
    """The block once it has joined its neighbours, or lost what held it."""
    own = properties[blocks[cell]]
    if own.support != NO_SIDE:
        holder = properties[blocks[next_to(cell, signed(own.support))]]
        if not (holder.solid or (own.plant and holder.plant)):
            return signed(own.variant[SOURCE]) if own.fluid else AIR
    if own.joins == STAIRS:
        return signed(own.variant[_stair_shape(properties, blocks, cell)])
    if own.joins:
        return signed(own.variant[_arms(properties, blocks, cell, signed(own.joins))])
    return signed(blocks[cell])


@kernel
def _inflow(properties: NDArray[np.void], blocks: Blocks, cell: Cell, fluid: int) -> int:
    """The level that its neighbours give a cell, or -1. Lava thins out twice as fast as water."""
    nearest, sources = THINNEST, 0
    for side in _AROUND:
        other = properties[blocks[next_to(cell, side)]]
        if other.fluid == fluid:
            sources += other.level == SOURCE
            # Whatever can flow down does not spread.
            if (
                other.level == SOURCE
                or properties[blocks[next_to(next_to(cell, side), DOWN)]].solid
            ):
                nearest = min(nearest, other.level % FALLING)
    below = properties[blocks[next_to(cell, DOWN)]]
    if fluid == WATER and sources >= 2 and (below.solid or (below.fluid and below.level == SOURCE)):
        return SOURCE
    if properties[blocks[next_to(cell, UP)]].fluid == fluid:
        return FALLING
    level = nearest + (2 if fluid == LAVA else 1)
    return level if level <= THINNEST else -1


@kernel
def _flowed(rules: Rules, blocks: Blocks, cell: Cell) -> tuple[int, int]:
    """What a cell that is not solid becomes, and the fluid that makes it so."""
    properties = rules.properties
    own = properties[blocks[cell]]
    if own.fluid == LAVA:
        for side in range(6):
            if side != DOWN and properties[blocks[next_to(cell, side)]].fluid == WATER:
                return rules.obsidian if own.level == SOURCE else rules.cobblestone, WATER
    if own.fluid == WATER and properties[blocks[next_to(cell, UP)]].fluid == LAVA:
        return rules.cobblestone, LAVA
    if own.fluid and own.level == SOURCE:
        return signed(blocks[cell]), 0
    for fluid, source in ((WATER, rules.water), (LAVA, rules.lava)):
        level = _inflow(properties, blocks, cell, fluid) if own.fluid in (0, fluid) else -1
        if level >= 0:
            return signed(properties[source].variant[level]), fluid
    return AIR if own.fluid else signed(blocks[cell]), signed(own.fluid)


@kernel
def apply_rules(rules: Rules, before: Blocks, after: Blocks, due: int) -> bool:
    """Changes `after`, a copy of `before`, by one round. Returns whether more is to come."""
    properties, waiting = rules.properties, False
    for x in range(1, before.shape[0] - 1):
        for z in range(1, before.shape[2] - 1):
            # Upward, so that a stack of sand falls as one.
            for y in range(1, before.shape[1] - 1):
                cell, own = (x, y, z), properties[before[x, y, z]]
                after[cell] = _fitted(properties, before, cell)
                if own.falls and not properties[after[x, y - 1, z]].solid:
                    waiting = True
                    if due & FALLS:
                        after[x, y - 1, z], after[cell] = before[cell], AIR
                elif not own.solid:
                    block, fluid = _flowed(rules, before, cell)
                    if block != before[cell]:
                        waiting = True
                        if due >> fluid & 1:
                            after[cell] = block
    return waiting
