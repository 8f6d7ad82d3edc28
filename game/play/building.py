"""Breaking, placing and opening blocks by hand. Each is one step to undo."""

from typing import Literal, NamedTuple

from game.blocks.faces import DOWN, UP, beside
from game.blocks.types import BlockState, known_states
from game.play.aiming import Hit
from game.play.block_updates import BlockUpdates
from game.play.collision import overlaps_any
from game.play.placing import Placement, placement
from game.play.player import Player
from game.play.surroundings import Surroundings
from game.space import Cell
from game.world.boxes import Box
from game.world.open_world import OpenWorld


class Happening(NamedTuple):
    """Something to hear, and maybe to see."""

    kind: Literal["break", "place", "door", "step", "splash"]
    state: BlockState
    cell: Cell


class Builder:
    """Each action returns what happened, or None if it was refused."""

    def __init__(
        self, world: OpenWorld, around: Surroundings, player: Player, updates: BlockUpdates
    ) -> None:
        self._world, self._around, self._player, self._updates = world, around, player, updates

    def demolish(self, cell: Cell) -> Happening | None:
        state = self._around.state(cell)
        if state.type.fixed:
            return None
        left = known_states()["water" if state.type.submerged else "air"]
        self._build(dict.fromkeys(self._parts(cell), left))
        return Happening("break", state, cell)

    def place(self, block: int, hit: Hit) -> Happening | None:
        registry, player = self._world.registry, self._player
        placed = placement(registry.states[block], hit, player.look, self._around)
        for cell, state in placed.items():
            boxes = self._around.solid_boxes(cell, registry.id_of_state(state))
            if not self._around.can_build_at(cell) or overlaps_any(player.body.bounds, boxes):
                return None
        if not placed:
            return None
        self._build(placed)
        return Happening("place", registry.states[block], next(iter(placed)))

    def swing_door(self, cell: Cell) -> Happening:
        state = self._around.state(cell)
        wanted = "false" if state.settings["open"] == "true" else "true"
        # Walking through a door is not building, so it begins no step of its own.
        self._write(
            {part: self._around.state(part).changed(open=wanted) for part in self._parts(cell)}
        )
        return Happening("door", state, cell)

    def _parts(self, cell: Cell) -> list[Cell]:
        """A door has two."""
        state = self._around.state(cell)
        other = beside(cell, DOWN if state.settings.get("half") == "upper" else UP)
        is_pair = state.shape == "door" and self._around.state(other).type is state.type
        return [cell, other] if is_pair else [cell]

    def _build(self, states: Placement) -> None:
        self._world.history.begin_step()
        self._write(states)

    def _write(self, states: Placement) -> None:
        for cell, state in states.items():
            self._world.write(Box.of_cell(cell), self._world.registry.id_of_state(state))
        self._updates.fit_together(Box.between(min(states), max(states)).grown(1))
