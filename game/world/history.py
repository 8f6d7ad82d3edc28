"""Undo and redo."""

from collections import deque
from typing import TYPE_CHECKING, TypeAlias

from game.space import Blocks, ChunkKey
from game.world.boxes import Box
from game.world.codec import pack_blocks, unpack_blocks

if TYPE_CHECKING:
    from game.world.open_world import OpenWorld

# About 5,000 single blocks. The latest step is kept whatever its size.
MOST_BYTES = 24 * 2**20
# Each chunk that a step changed, packed as it was on the other side of that step.
Step: TypeAlias = dict[ChunkKey, bytes]


class History:
    """A step lasts until the next one begins, so undoing it also takes back what it caused:
    the water that flowed and the sand that fell. Nothing is kept before the first step.
    """

    def __init__(self, world: "OpenWorld") -> None:
        self._world = world
        self._done: deque[Step] = deque()
        self._undone: list[Step] = []
        self._bytes = 0
        self._restoring = False

    def begin_step(self) -> None:
        self._bytes -= sum(map(_size, self._undone))
        self._undone.clear()
        self._done.append({})

    def remember(self, key: ChunkKey, blocks: Blocks) -> None:
        """Call it before `blocks` change."""
        if self._done and not self._restoring and key not in self._done[-1]:
            packed = self._done[-1][key] = pack_blocks(blocks)
            self._bytes += len(packed)
            while self._bytes > MOST_BYTES and len(self._done) > 1:
                self._bytes -= _size(self._done.popleft())

    def undo(self) -> bool:
        """Returns whether there was a step to take back."""
        if not self._done:
            return False
        self._undone.append(self._restore(self._done.pop()))
        return True

    def redo(self) -> bool:
        if not self._undone:
            return False
        self._done.append(self._restore(self._undone.pop()))
        return True

    def _restore(self, step: Step) -> Step:
        """Returns the step that leads back."""
        world, back = self._world, {}
        self._restoring = True
        try:
            for key, packed in step.items():
                now, then = world.chunks.get(key), unpack_blocks(packed, len(world.registry.names))
                back[key] = pack_blocks(now)
                world.write_changes(Box.of_chunk(key), now.swapaxes(1, 2), then.swapaxes(1, 2))
        finally:
            self._restoring = False
        self._bytes += _size(back) - _size(step)
        return back


def _size(step: Step) -> int:
    return sum(map(len, step.values()))
