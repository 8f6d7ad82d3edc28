"""A script's edits, made from its own thread."""

from collections import defaultdict

from game.play.game import Game
from game.scripting.editor import MOST_BLOCKS, MOST_CHUNKS, QUICK_CHUNKS
from game.space import CHUNK, Cell, in_world
from game.world.boxes import Box
from game.world.brushes import filling
from game.world.rewrite import Rewrite


class ScriptBuilder:
    """All that it builds is one step to undo, until someone else builds in between."""

    def __init__(self, game: Game) -> None:
        self._world, self._turns, self._history = game.world, game.turns, game.world.history
        self._moves_at_step = -1
        # By the cube of 16 that they lie in. Telling the game of each would cost ten times as much.
        self._unshown: dict[Cell, list[Cell]] = defaultdict(list)
        states = game.world.registry.states
        self._doors = {block for block, state in enumerate(states) if state.shape == "door"}

    @property
    def has_unshown_edits(self) -> bool:
        return bool(self._unshown)

    def set_block(self, cell: Cell, block: int) -> None:
        """A loop that sets the same block again and again must not keep a player from undoing."""
        if self._world.block(cell) == block:
            return
        x, y, z = cell
        with self._turns:
            self._keep_step()
            if block in self._doors:
                block = self._joined_door(cell, block)
            self._world.set_block(cell, block)
        self._unshown[x // CHUNK, y // CHUNK, z // CHUNK].append(cell)

    def fill(self, box: Box, block: int) -> None:
        box.check_size("setBlocks", MOST_BLOCKS, MOST_CHUNKS)
        if len(box.chunks()) <= QUICK_CHUNKS:
            with self._turns:
                if (self._world.read(box) != block).any():
                    self._keep_step()
                    self._world.write(box, block)
        else:
            rewrite = Rewrite(self._world, filling(box, block))
            with self._turns:
                rewrite.commit(self._keep_step)

    def show_edits(self) -> None:
        while self._unshown:
            xs, ys, zs = zip(*self._unshown.popitem()[1], strict=True)
            box = Box.between((min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs)))
            with self._turns:
                self._world.announce(box)

    def _keep_step(self) -> None:
        if self._history.moves != self._moves_at_step:
            self._history.begin_step()
            self._moves_at_step = self._history.moves

    def _joined_door(self, cell: Cell, block: int) -> int:
        """A classic door's lower half tells which way both face, and its upper half their hinge."""
        registry, (x, y, z) = self._world.registry, cell
        is_upper = registry.states[block].settings["half"] == "upper"
        there = (x, y - 1 if is_upper else y + 1, z)
        if not in_world(*there) or (other := self._world.block(there)) not in self._doors:
            return block
        lower, upper = (other, block) if is_upper else (block, other)
        lower = registry.changed(
            lower, half="lower", hinge=registry.states[upper].settings["hinge"]
        )
        upper = registry.changed(lower, half="upper")
        self._world.write(Box.of_cell(there), lower if is_upper else upper)
        return upper if is_upper else lower
