"""Applies the block rules where something has changed, with bounded work in each tick."""

from collections import OrderedDict
from collections.abc import Iterable
from itertools import product

import numpy as np

from game.blocks.properties import LAVA, WATER
from game.play.block_rules import FALLS, Rules, apply_rules
from game.space import CHUNK, Cell
from game.world.boxes import WORLD, Box
from game.world.open_world import OpenWorld

TICK_SECONDS = 1 / 12
# How many visits pass between two moves.
PACES = {FALLS: 1, 1 << WATER: 3, 1 << LAVA: 12}
# A region is a cube of this side.
REGION = CHUNK
MOST_VISITS_PER_TICK, MOST_LOOKS_PER_TICK = 8, 32


def _pieces(start: int, stop: int) -> list[tuple[int, int, int]]:
    """Along one axis: each region, and where the stretch begins and ends in it."""
    regions = range(start // REGION, (stop - 1) // REGION + 1)
    return [(at, max(start, at * REGION), min(stop, (at + 1) * REGION)) for at in regions]


class BlockUpdates:
    def __init__(self, world: OpenWorld, unsettled: Iterable[Box] = ()) -> None:
        self._world = world
        names = ("water", "lava", "obsidian", "cobblestone")
        self._rules = Rules(world.registry.properties, *map(world.registry.id_of, names))
        self._wall = world.registry.id_of("bedrock")
        # For each region, in turn: the cells to look at, and how often it has been visited.
        self._awake: OrderedDict[Cell, tuple[Box, int]] = OrderedDict()
        self._unticked = 0.0
        for box in unsettled:
            self._wake(box)
        # Loads the kernel now, and not in the frame of the first edit.
        nothing = np.zeros((1, 1, 1), np.uint16)
        apply_rules(self._rules, nothing, nothing, 0)
        world.watchers.append(lambda box: self._wake(box.grown(1)))

    @property
    def unsettled(self) -> list[Box]:
        return [box for box, _ in self._awake.values()]

    def advance(self, seconds: float) -> None:
        ticks, self._unticked = divmod(self._unticked + seconds, TICK_SECONDS)
        for _ in range(int(ticks)):
            self.tick()
            if len(self._awake) > MOST_LOOKS_PER_TICK:
                break  # after a large edit, catching up would make a slow frame slower

    def tick(self) -> None:
        visits_left = MOST_VISITS_PER_TICK
        for _ in range(min(len(self._awake), MOST_LOOKS_PER_TICK)):
            region, (box, visits) = self._awake.popitem(last=False)
            if not self._is_loaded(box):
                self._awake[region] = box, visits
                continue
            due = sum(mover for mover, pace in PACES.items() if (visits + 1) % pace == 0)
            if self._apply(box, due):
                self._wake(box)
            if region in self._awake:
                self._awake[region] = self._awake[region][0], visits + 1
            if (visits_left := visits_left - 1) == 0:
                return

    def fit_together(self, box: Box) -> None:
        """Joins fences and stairs, and drops what nothing holds, without waiting for a tick."""
        self._apply(box.within(WORLD), due=0)

    def _wake(self, box: Box) -> None:
        box = box.within(WORLD)
        awake = self._awake
        for (x, x0, x1), (y, y0, y1), (z, z0, z1) in product(*map(_pieces, *box)):
            part, earlier = Box((x0, y0, z0), (x1, y1, z1)), awake.get((x, y, z))
            awake[x, y, z] = (part.joined(earlier[0]), earlier[1]) if earlier else (part, 0)

    def _is_loaded(self, box: Box) -> bool:
        return all(key in self._world.chunks for key in box.grown(1).within(WORLD).chunks())

    def _apply(self, box: Box, due: int) -> bool:
        rimmed = box.grown(1)
        real = rimmed.within(WORLD)
        before = np.full(rimmed.shape, self._wall, np.uint16)
        before[real.index_in(rimmed)] = self._world.read(real)
        after = before.copy()
        waiting = apply_rules(self._rules, before, after, due)
        self._world.write_changes(rimmed, before, after)
        return waiting
