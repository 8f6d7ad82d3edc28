"""Undo, redo, and a checkpoint."""

from collections import deque
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from game.space import Cell, ChunkKey
from game.world.boxes import Box
from game.world.codec import unpack_blocks

if TYPE_CHECKING:
    from game.world.open_world import OpenWorld

# About 5,000 blocks set by hand. The latest step is kept whatever its size.
MOST_BYTES = 24 * 2**20
_CELL_BYTES = 240


class Version(NamedTuple):
    """A chunk's packed blocks, and where they differ from its present ones, if that is known."""

    packed: bytes
    difference: Box | None = None


Versions: TypeAlias = dict[ChunkKey, Version]
# What a step changed, as it was on the other side of that step: whole chunks, or one block.
Step: TypeAlias = Versions | tuple[Cell, int]


class History:
    """A step lasts until the next one begins, so undoing it also takes back what it caused:
    the water that flowed and the sand that fell. Nothing is kept before the first step.
    """

    def __init__(self, world: "OpenWorld") -> None:
        self._world = world
        self._done: deque[Step] = deque()
        self._undone: list[Step] = []
        self._bytes = 0
        # It rises with every new step, undo and redo.
        self.moves = 0
        # The step that edits belong to, if any.
        self._current: Versions | None = None
        self._checkpoint: Versions | None = None
        self._steps_end = self._is_restoring = False

    def begin_step(self) -> None:
        self._current, self._steps_end = {}, False
        self._add(self._current, 0)
        self.moves += 1

    def end_step(self) -> None:
        """For where an edit causes nothing more."""
        self._current, self._steps_end = None, True

    def add_block_step(self, cell: Cell, before: int) -> None:
        """A whole step, outside any other. It costs far less than keeping the chunk."""
        self._add((cell, before), _CELL_BYTES)

    def remember(self, key: ChunkKey, difference: Box | None = None) -> None:
        """Call it before the chunk changes."""
        if self._undone and not self._is_restoring:
            self._forget_differences(key)
        if self._checkpoint is not None and key not in self._checkpoint:
            self._checkpoint[key] = Version(self._world.chunks.packed(key))
        if (step := self._current) is None:
            return
        if (version := step.get(key)) is None:
            version = step[key] = Version(self._world.chunks.packed(key), difference)
            self._count(len(version.packed))
        elif version.difference is not None:
            step[key] = Version(version.packed)

    def undo(self) -> bool:
        """Returns whether there was a step to take back."""
        return self._move(self._done, self._undone)

    def redo(self) -> bool:
        return self._move(self._undone, self._done)

    def set_checkpoint(self) -> None:
        self._checkpoint = {}

    def back_to_checkpoint(self) -> None:
        """It is a step of its own, and the checkpoint stays."""
        if self._checkpoint:
            self.begin_step()
            self._world.replace(self._located(self._checkpoint))

    def _add(self, step: Step, size: int) -> None:
        if self._undone:
            self._bytes -= sum(map(_size, self._undone))
            self._undone.clear()
        self._done.append(step)
        self._count(size)

    def _forget_differences(self, key: ChunkKey) -> None:
        """Water may flow between an undo and a redo."""
        for step in self._undone:
            if isinstance(step, dict) and key in step:
                step[key] = Version(step[key].packed)

    def _count(self, more: int) -> None:
        self._bytes += more
        while self._bytes > MOST_BYTES and len(self._done) > 1:
            self._bytes -= _size(self._done.popleft())

    def _move(self, source: deque[Step] | list[Step], target: deque[Step] | list[Step]) -> bool:
        if not source:
            return False
        step, self._current = source.pop(), None
        self.moves += 1
        self._is_restoring = True
        try:
            target.append(back := self._restore(step))
        finally:
            self._is_restoring = False
        self._bytes += _size(back) - _size(step)
        # What flows on from here belongs to the step that now comes last.
        if not self._steps_end and self._done and isinstance(last := self._done[-1], dict):
            self._current = last
        return True

    def _restore(self, step: Step) -> Step:
        """Returns the step that leads back."""
        world = self._world
        if isinstance(step, tuple):
            return step[0], world.set_block(*step)
        versions = self._located(step)
        back = {key: Version(world.chunks.packed(key), box) for key, (_, box) in versions.items()}
        world.replace(versions)
        return back

    def _located(self, versions: Versions) -> Versions:
        """Those that differ from the present, each with where it does."""
        world, located = self._world, {}
        for key, (packed, box) in versions.items():
            if box is None:
                now, then = world.chunks.get(key), unpack_blocks(packed, len(world.registry.names))
                box = Box.of_chunk(key).changes(now.swapaxes(1, 2), then.swapaxes(1, 2))
            if box is not None:
                located[key] = Version(packed, box)
        return located


def _size(step: Step) -> int:
    if isinstance(step, tuple):
        return _CELL_BYTES
    return sum(len(version.packed) for version in step.values())
