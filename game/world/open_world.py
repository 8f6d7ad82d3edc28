"""A world in use: its generator, its chunks, the one way to change them, and saving."""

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
from game.seeds import resolve_seed
from game.space import Blocks, ChunkKey, Spot
from game.terrain.recipes import Design, load_design
from game.terrain.spawn import find_spawn
from game.terrain.world_types import generator_for
from game.world.backups import BackupKeeper, set_backups_aside
from game.world.boxes import Box
from game.world.chunks import ChunkCache, Snapshot, packed_content
from game.world.header import Header, read_chunk, read_header
from game.world.history import History
from game.world.store import Store

# What stands in for the land of a damaged chunk.
STAND_IN = "unknown"


class OpenWorld:
    """One thread edits and saves; any thread may read `chunks`."""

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
    ) -> Self:
        """A new world, in memory if `path` is None. Its spawn lies `near` that spot."""
        registry = Registry()
        settings, own_seed = recipe if isinstance(recipe, Design) else load_design(recipe, registry)
        kind = settings.generator if isinstance(recipe, Design) else Path(recipe).stem.lower()
        seed = resolve_seed(seed, own_seed)
        spawn = find_spawn(generator_for(settings, seed, registry), registry, near)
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

    def read(self, box: Box) -> Blocks:
        """A copy of the ids in `box`, [x, y, z]."""
        width, height, depth = box.shape
        ids = np.empty((width, depth, height), np.uint16)
        for key, in_chunk, in_box in box.parts():
            ids[in_box] = self.chunks.get(key)[in_chunk]
        return ids.transpose(0, 2, 1)

    def write(self, box: Box, ids: int | Blocks) -> None:
        """Every change to a block goes through here. `ids` is one id, or an array [x, y, z]."""
        source = np.broadcast_to(np.asarray(ids, np.uint16), box.shape).transpose(0, 2, 1)
        for key, in_chunk, in_box in box.parts():
            if self.plays_past_damage:
                self.chunks.get(key)  # damage is found by loading
                if key in self.damaged:
                    continue
            with self.chunks.editing(key) as blocks:
                self.history.remember(key, blocks)
                blocks[in_chunk] = source[in_box]
        for watcher in self.watchers:
            watcher(box)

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

    def close(self) -> None:
        """Finishes the saves that were asked for. It starts none."""
        self._saver.shutdown()
        self._backups.close()
        self.store.close()
