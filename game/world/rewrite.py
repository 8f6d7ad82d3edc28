"""An edit that is worked out on another thread, and then made all at once."""

from collections.abc import Callable

import numpy as np

from game.parallel import Report, in_parallel, unreported
from game.space import ChunkKey
from game.world.boxes import Box
from game.world.brushes import Brush
from game.world.codec import pack_blocks, unpack_blocks
from game.world.history import Version
from game.world.open_world import OpenWorld


class Rewrite:
    """Until `commit`, the world goes on as if it were not there. So no save holds half of it."""

    def __init__(self, world: OpenWorld, brush: Brush, report: Report = unreported) -> None:
        """Does the work. Any thread may call it."""
        self._world, self._brush = world, brush
        # For each chunk: what it was made from, what it becomes, and how many blocks change.
        parts = dict(brush.box.parts())
        made = in_parallel(lambda key: self._rewritten(key, parts[key]), list(parts), report)
        self._made = dict(zip(parts, made, strict=True))

    def commit(self, begin_step: Callable[[], object] | None = None) -> int:
        """A step of its own to undo, unless the caller keeps its own. Returns how many change."""
        world, made = self._world, self._made
        for key, part in self._brush.box.parts():
            if world.chunks.packed(key) != made[key][0]:  # someone has built there meanwhile
                made[key] = self._rewritten(key, part)
        changed = {key: version for key, (_, version, _) in made.items() if version is not None}
        if changed:
            (begin_step or world.history.begin_step)()
            world.replace(changed)
        return sum(count for _, _, count in made.values())

    def _rewritten(self, key: ChunkKey, part: Box) -> tuple[bytes, Version | None, int]:
        world = self._world
        packed = world.chunks.packed(key)
        blocks = unpack_blocks(packed, len(world.registry.names))
        after = part.view_of(blocks)
        before = after.copy(order="K")
        self._brush.paint(part, after)
        if key in world.damaged or (difference := part.changes(before, after)) is None:
            return packed, None, 0
        count = int(np.count_nonzero(before != after))
        return packed, Version(pack_blocks(blocks), difference), count
