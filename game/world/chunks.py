"""The chunks in memory: a few as arrays, more compressed, and every unsaved one."""

import itertools
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from game.blocks.registry import Registry
from game.space import Blocks, ChunkKey
from game.world.codec import pack_blocks, unpack_blocks
from game.world.light.flood import Field
from game.world.light.lighter import Lighter

# About 190 KiB each with their light: enough for the three rows of chunks that are being meshed
# at the front of the view.
MOST_ARRAYS = 112
# A few KiB each, and more than the widest view holds.
MOST_PACKED = 8192


@dataclass(slots=True)
class _Chunk:
    # Re-entrant, so that a user's generator which reads its own chunk fails, and does not hang.
    lock: "threading.RLock" = field(default_factory=threading.RLock)
    blocks: Blocks | None = None
    # The light that `blocks` have of their own. It goes when they change or are compressed.
    light: Field | None = None
    packed: bytes | None = None
    version: int = 0
    # A snapshot holds `blocks`, so the next edit must copy them.
    shared: bool = False


class LitChunk(NamedTuple):
    blocks: Blocks
    own_light: Field


# A chunk as it was at one moment: its key, version and content.
Snapshot: TypeAlias = tuple[ChunkKey, int, Blocks | bytes]


def packed_content(snapshot: Snapshot) -> tuple[ChunkKey, bytes]:
    key, _, content = snapshot
    return key, content if isinstance(content, bytes) else pack_blocks(content, for_file=True)


class ChunkCache:
    """Any thread may call it. A chunk's own lock is always taken before the lock of the lists."""

    def __init__(self, load: Callable[[ChunkKey], Blocks], registry: Registry) -> None:
        self.most_arrays = MOST_ARRAYS
        self._load = load
        self._block_count = len(registry.names)
        self._lighter = Lighter(registry)
        self._chunks: dict[ChunkKey, _Chunk] = {}
        self._lists_lock = threading.Lock()
        # Least recently used first.
        self._arrays: OrderedDict[ChunkKey, None] = OrderedDict()
        self._packed: OrderedDict[ChunkKey, None] = OrderedDict()
        self._unsaved: set[ChunkKey] = set()
        # Shared by all chunks, so that one that is dropped and loaded again repeats no version.
        self._versions = itertools.count(1)

    def __len__(self) -> int:
        return len(self._chunks)

    def __contains__(self, key: ChunkKey) -> bool:
        return key in self._chunks

    @property
    def unsaved_count(self) -> int:
        return len(self._unsaved)

    def unsaved_keys(self) -> list[ChunkKey]:
        with self._lists_lock:
            return list(self._unsaved)

    def get(self, key: ChunkKey) -> Blocks:
        """The chunk's blocks, to read only. Loads or generates it if need be."""
        with self._opened(key) as (_, blocks):
            return blocks

    def lit(self, key: ChunkKey) -> LitChunk:
        """Like `get`, with the chunk's own light."""
        with self._opened(key) as (chunk, blocks):
            if chunk.light is None:
                chunk.light = self._lighter.alone(blocks)
            return LitChunk(blocks, chunk.light)

    def peek(self, key: ChunkKey) -> Blocks | None:
        """Like `get`, but None where that would have to load or wait."""
        chunk = self._chunks.get(key)
        if chunk is None:
            return None
        blocks = chunk.blocks
        return self.get(key) if blocks is None and chunk.packed is not None else blocks

    def packed(self, key: ChunkKey) -> bytes:
        """The chunk's blocks as they are now, compressed."""
        if (known := self._chunks.get(key)) is not None and (packed := known.packed):
            return packed
        with self._opened(key) as (chunk, blocks):
            chunk.packed = packed = chunk.packed or pack_blocks(blocks)
            return packed

    @contextmanager
    def editing(self, key: ChunkKey) -> Iterator[Blocks]:
        """The chunk's blocks, to change. It then stays in memory until it is saved."""
        with self._opened(key) as (chunk, blocks):
            if chunk.shared:
                chunk.blocks = blocks = blocks.copy()
            chunk.packed = None
            self._changed(key, chunk)
            yield blocks

    def exchange(self, key: ChunkKey, index: tuple[int, int, int], block: int) -> int:
        """Sets one block, and returns the one that was there."""
        # The first edit since the last snapshot has done all that `editing` has to do.
        if (chunk := self._chunks.get(key)) is not None:
            with chunk.lock:
                blocks = chunk.blocks
                is_open = chunk.version and not (chunk.shared or chunk.packed)
                if is_open and blocks is not None:
                    before, blocks[index], chunk.light = blocks.item(index), block, None
                    return before
        with self.editing(key) as blocks:
            before, blocks[index] = blocks.item(index), block
            return before

    def replace(self, key: ChunkKey, packed: bytes) -> None:
        """An edit of the whole chunk, which loads and unpacks nothing."""
        with self._locked(key) as chunk:
            chunk.packed, chunk.blocks = packed, None
            self._changed(key, chunk)
            with self._lists_lock:
                self._arrays.pop(key, None)
                self._packed.pop(key, None)

    def keep_until_saved(self, key: ChunkKey) -> None:
        with self._lists_lock:
            self._unsaved.add(key)

    def snapshot_unsaved(self) -> list[Snapshot]:
        """Copies nothing, so it is quick however much has changed."""
        snapshots = []
        # With no chunk's lock. No edit is under way, and `packed` is set before `blocks` goes.
        for key in self.unsaved_keys():
            if (chunk := self._chunks.get(key)) is not None:
                chunk.shared = True
                blocks = chunk.blocks
                content = chunk.packed or blocks
                assert content is not None
                snapshots.append((key, chunk.version, content))
        return snapshots

    def mark_saved(self, snapshots: list[Snapshot]) -> None:
        for key, version, _ in snapshots:
            # An earlier save of the same version may have let the chunk go.
            if (chunk := self._chunks.get(key)) is None:
                continue
            with chunk.lock, self._lists_lock:
                # While we waited, it may have been dropped, loaded again and edited.
                if chunk.version == version and self._chunks.get(key) is chunk:
                    self._unsaved.discard(key)
                    if chunk.blocks is None:
                        self._packed[key] = None
        self._trim()

    def keep_only(self, keys: Set[ChunkKey]) -> None:
        """Forgets every other chunk that is saved."""
        self.forget(self._chunks.copy().keys() - keys)

    def forget(self, keys: Iterable[ChunkKey]) -> None:
        """Those of them that are saved, and not in use."""
        for key in keys:
            self._drop(key)

    def _changed(self, key: ChunkKey, chunk: _Chunk) -> None:
        chunk.shared, chunk.light, chunk.version = False, None, next(self._versions)
        self.keep_until_saved(key)

    @contextmanager
    def _locked(self, key: ChunkKey) -> Iterator[_Chunk]:
        while True:
            chunk = self._chunks.get(key) or self._chunks.setdefault(key, _Chunk())
            with chunk.lock:
                if self._chunks.get(key) is chunk:  # else it was dropped while we waited
                    yield chunk
                    return

    @contextmanager
    def _opened(self, key: ChunkKey) -> Iterator[tuple[_Chunk, Blocks]]:
        with self._locked(key) as chunk:
            if chunk.blocks is None:
                packed = chunk.packed
                chunk.blocks = (
                    unpack_blocks(packed, self._block_count) if packed else self._load(key)
                )
            with self._lists_lock:
                self._packed.pop(key, None)
                self._arrays[key] = None
                self._arrays.move_to_end(key)
            yield chunk, chunk.blocks
        self._trim()

    def _oldest_over(self, limit: int, keys: OrderedDict[ChunkKey, None]) -> ChunkKey | None:
        with self._lists_lock:
            return keys.popitem(last=False)[0] if len(keys) > limit else None

    def _trim(self) -> None:
        while key := self._oldest_over(self.most_arrays, self._arrays):
            self._compress(key)
        while key := self._oldest_over(MOST_PACKED, self._packed):
            self._drop(key)

    def _compress(self, key: ChunkKey) -> None:
        if (chunk := self._chunks.get(key)) is None:
            return
        with chunk.lock:
            if chunk.blocks is not None:
                chunk.packed = chunk.packed or pack_blocks(chunk.blocks)
                chunk.blocks = chunk.light = None
                with self._lists_lock:
                    if key not in self._unsaved:
                        self._packed[key] = None

    def _drop(self, key: ChunkKey) -> None:
        chunk = self._chunks.get(key)
        # Never wait for a chunk that is being generated: it can go next time.
        if chunk is None or not chunk.lock.acquire(blocking=False):
            return
        with self._lists_lock:
            if key not in self._unsaved and self._chunks.get(key) is chunk:
                del self._chunks[key]
                self._arrays.pop(key, None)
                self._packed.pop(key, None)
        chunk.lock.release()
