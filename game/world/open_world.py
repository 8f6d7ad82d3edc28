"""A world in use: its generator, its chunks, the ways to change them, and saving."""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, Self

import numpy as np

from game.blocks.registry import Registry
from game.errors import DamageError
from game.parallel import Report, unreported
from game.seeds import resolve_seed
from game.space import CHUNK, Blocks, Cell, ChunkKey, Spot
from game.terrain.recipes import Design, load_design
from game.terrain.spawn import find_spawn
from game.terrain.world_types import generator_for
from game.world.backups import BackupKeeper, set_backups_aside
from game.world.boxes import Box
from game.world.brushes import Brush, filling
from game.world.chunks import ChunkCache, Snapshot, packed_content
from game.world.header import Header, read_chunk, read_header
from game.world.history import History, Versions
from game.world.store import Store

# What stands in for the land of a damaged chunk.
STAND_IN = "unknown"


class OpenWorld:
    """One thread at a time edits and saves; any thread may read `chunks`."""

    def __init__(self, store: Store) -> None:
        """Takes over `store`, and closes it if it cannot be used."""
        with ExitStack() as on_failure:
            on_failure.callback(store.close)
            self.seed, self.spawn, self.registry, recipe = read_header(store)
            self.generator = generator_for(recipe, self.seed, self.registry)
            on_failure.pop_all()
        self.store = store
        self.chunks = ChunkCache(self._load, self.registry)
        self.history = History(self)
        # Each is told of every box that has been written.
        self.watchers: list[Callable[[Box], None]] = []
        # If set, it makes the chunks that are not stored. They cannot be made again, so they are.
        self.own_terrain: Callable[[ChunkKey], Blocks] | None = None
        # If set, a damaged chunk raises no error. It gets a stand-in, which cannot be changed.
        self.plays_past_damage = False
        self.damaged: set[ChunkKey] = set()
        # What a player should be told, from any thread.
        self.problems: deque[str] = deque(maxlen=4)
        self._saver = ThreadPoolExecutor(1, thread_name_prefix="saver")
        self._saver.submit(int)  # starts its thread, which would cost the first save 2 ms
        self._backups = BackupKeeper(store, self.problems.append)

    @classmethod
    def create(
        cls,
        path: Path | None,
        seed: int | str | None,
        recipe: str | os.PathLike[str] | Design,
        near: Spot | None = None,
        spawn: Cell | None = None,
    ) -> Self:
        """A new world, in memory if `path` is None. Its spawn is given, or lies `near` a spot."""
        registry = Registry()
        settings, own_seed = recipe if isinstance(recipe, Design) else load_design(recipe, registry)
        kind = settings.generator if isinstance(recipe, Design) else Path(recipe).stem.lower()
        seed = resolve_seed(seed, own_seed)
        spawn = spawn or find_spawn(generator_for(settings, seed, registry), registry, near)
        meta = Header(seed, spawn, registry, settings).as_meta() | {"type": kind}
        if path is None:
            return cls(Store.in_memory(meta))
        set_backups_aside(path)
        world = cls(Store.create(path, meta))
        world._backups.note_save()
        return world

    @classmethod
    def open(cls, path: Path, read_only: bool = False) -> Self:
        return cls(Store.open(path, read_only))

    def _load(self, key: ChunkKey) -> Blocks:
        try:
            blocks = read_chunk(self.store, key, self.registry)
        except DamageError as error:
            if not self.plays_past_damage:
                raise
            if key not in self.damaged:
                self.damaged.add(key)
                self.problems.append(str(error))
            solid = self.registry.properties["solid"][self.generator.chunk(key)]
            return np.where(solid, self.registry.id_of(STAND_IN), 0).astype(np.uint16)
        if blocks is None and self.own_terrain is not None:
            blocks = self.own_terrain(key)
            self.chunks.keep_until_saved(key)
        return self.generator.chunk(key) if blocks is None else blocks

    def edited_between(self, first: ChunkKey, last: ChunkKey) -> set[ChunkKey]:
        """The chunks in a rectangle that have ever been written to. Both corners are included."""
        # The unsaved ones first: by the time that the file is asked, they may be in it.
        unsaved = self.chunks.unsaved_keys()
        edited = {
            (x, z) for x, z in unsaved if first[0] <= x <= last[0] and first[1] <= z <= last[1]
        }
        with suppress(*[DamageError] * self.plays_past_damage):
            edited.update(self.store.edited_between(first, last))
        return edited

    def read(self, box: Box, report: Report = unreported) -> Blocks:
        """A copy of the ids in `box`, [x, y, z]."""
        width, height, depth = box.shape
        ids = np.empty((width, depth, height), np.uint16).swapaxes(1, 2)
        parts = list(box.parts())
        for done, (key, part) in enumerate(parts, 1):
            ids[part.index_in(box)] = part.view_of(self.chunks.get(key))
            report(done, len(parts))
        return ids

    def block(self, cell: Cell) -> int:
        x, y, z = cell
        key = x // CHUNK, z // CHUNK
        blocks = self.chunks.peek(key)
        return (self.chunks.get(key) if blocks is None else blocks).item(x % CHUNK, z % CHUNK, y)

    def paint(self, brush: Brush) -> None:
        for key, part in brush.box.parts():
            if self._begin_edit(key):
                with self.chunks.editing(key) as blocks:
                    brush.paint(part, part.view_of(blocks))
        self.announce(brush.box)

    def write(self, box: Box, ids: int | Blocks) -> None:
        """`ids` is one id, or an array [x, y, z]."""
        self.paint(filling(box, ids))

    def set_block(self, cell: Cell, block: int) -> int:
        """Returns what was there. It is for many blocks in a row, so the caller must `announce`."""
        x, y, z = cell
        key = x // CHUNK, z // CHUNK
        if self._begin_edit(key):
            return self.chunks.exchange(key, (x % CHUNK, z % CHUNK, y), block)
        return block

    def replace(self, versions: Versions) -> None:
        for key, (packed, difference) in versions.items():
            self.history.remember(key, difference)
            self.chunks.replace(key, packed)
        boxes = [difference or Box.of_chunk(key) for key, (_, difference) in versions.items()]
        if boxes and (whole := Box.around(boxes)).footprint <= 2 * len(boxes):
            boxes = [whole]  # far less work for the watchers
        for box in boxes:
            self.announce(box)

    def announce(self, box: Box) -> None:
        for watcher in self.watchers:
            watcher(box)

    def _begin_edit(self, key: ChunkKey) -> bool:
        """Returns whether the chunk may be changed."""
        if self.plays_past_damage:
            if self.chunks.peek(key) is None:
                self.chunks.get(key)  # damage is found by loading
            if key in self.damaged:
                return False
        self.history.remember(key)
        return True

    def write_changes(self, box: Box, before: Blocks, after: Blocks) -> None:
        """Writes no more of `after` than it takes, so that less has to be lit and meshed again."""
        if changed := box.changes(before, after):
            self.write(changed, after[changed.index_in(box)])

    def save_later(self, meta: Callable[[], dict[str, Any]] = dict) -> Future[None]:
        """Saves the world as it is now, with `meta`, in one transaction on another thread."""
        return self._saver.submit(self._commit, self.store, meta, self.chunks.snapshot_unsaved())

    def save_as(self, path: Path, meta: Callable[[], dict[str, Any]] = dict) -> None:
        """Into a new file, for when its own cannot be written."""
        self.store.copy_file_to(path)
        with closing(Store.open(path)) as copy:
            self._saver.submit(self._commit, copy, meta, self.chunks.snapshot_unsaved()).result()

    def note_later(self, key: str, make: Callable[[], Any]) -> None:
        """Makes a value for `meta` on another thread. It is lost if it cannot be saved."""
        self._saver.submit(lambda: self.store.write({key: make()}, []))

    def _commit(
        self, store: Store, describe: Callable[[], dict[str, Any]], snapshots: list[Snapshot]
    ) -> None:
        meta = describe()
        if snapshots:
            meta["blocks"] = self.registry.names
        store.write(meta, map(packed_content, snapshots))
        if meta and store is self.store:
            self.chunks.mark_saved(snapshots)
            self._backups.note_save()

    def save_and_close(self) -> None:
        """On the caller's thread, because a program that is ending gets no other."""
        self._saver.shutdown()
        try:
            if self.store.path is not None and (snapshots := self.chunks.snapshot_unsaved()):
                self.store.write({"blocks": self.registry.names}, map(packed_content, snapshots))
        finally:
            self._backups.stop()
            self.store.close()

    def close(self) -> None:
        """Finishes the saves that were asked for. It starts none."""
        self._saver.shutdown()
        self._backups.close()
        self.store.close()
