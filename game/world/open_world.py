"""A world in use: its generator, its chunks, the one way to change them, and saving."""

import os
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from game.blocks.registry import Registry
from game.errors import SaveError
from game.seeds import SEEDS, resolve_seed
from game.space import CHUNK, Blocks, Cell, ChunkKey, Spot
from game.terrain.recipes import Design, checked_recipe, load_design
from game.terrain.spawn import find_spawn
from game.terrain.world_types import generator_for
from game.world.boxes import Box
from game.world.chunks import ChunkCache, Snapshot
from game.world.codec import unpack_blocks
from game.world.history import History
from game.world.store import Store


class _Header(BaseModel):
    """What every save file must hold."""

    seed: int = Field(ge=SEEDS.start, lt=SEEDS.stop)
    spawn: Cell
    blocks: list[str] = Field(max_length=60_000)
    recipe: dict[str, Any]


class OpenWorld:
    """One thread edits and saves; any thread may read `chunks`."""

    def __init__(self, store: Store) -> None:
        """Takes over `store`, and closes it if it cannot be used."""
        with ExitStack() as on_failure:
            on_failure.callback(store.close)
            try:
                header = _Header(**{key: store.meta(key) for key in _Header.model_fields})
            except ValidationError as error:
                key = error.errors()[0]["loc"][0]
                raise SaveError(f"{store.name} is damaged: its {key} cannot be read.") from error
            self.registry = Registry(header.blocks)
            recipe = checked_recipe(header.recipe, self.registry, store.name)
            # Every chunk that has ever been written to.
            self.edited = set(store.edited_chunks())
            on_failure.pop_all()
        self.store = store
        self.seed, self.spawn = header.seed, header.spawn
        self.generator = generator_for(recipe, self.seed, self.registry)
        self.chunks = ChunkCache(self._load, self.registry)
        self.history = History(self)
        # Each is told of every box that has been written.
        self.watchers: list[Callable[[Box], None]] = []
        self._saver = ThreadPoolExecutor(1, thread_name_prefix="saver")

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
        header = _Header(
            seed=seed,
            spawn=find_spawn(generator_for(settings, seed, registry), registry, near),
            blocks=list(registry.names),
            recipe=settings.model_dump(mode="json"),
        ).model_dump() | {"type": kind}
        return cls(Store.in_memory(header) if path is None else Store.create(path, header))

    @classmethod
    def open(cls, path: Path, read_only: bool = False) -> Self:
        return cls(Store.open(path, read_only))

    def _load(self, key: ChunkKey) -> Blocks:
        packed = self.store.chunk(key)
        if packed is None:
            return self.generator.chunk(key)
        try:
            return unpack_blocks(packed, len(self.registry.names))
        except ValueError as error:
            place = f"x = {key[0] * CHUNK}, z = {key[1] * CHUNK}"
            raise SaveError(
                f"{self.store.name} has a damaged chunk at {place}: {error}."
            ) from error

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
            with self.chunks.editing(key) as blocks:
                self.history.remember(key, blocks)
                blocks[in_chunk] = source[in_box]
            self.edited.add(key)
        for watcher in self.watchers:
            watcher(box)

    def write_changes(self, box: Box, before: Blocks, after: Blocks) -> None:
        """Writes no more of `after` than it takes, so that less has to be lit and meshed again."""
        if changed := box.changes(before, after):
            self.write(changed, after[changed.index_in(box)])

    def save_later(self, meta: Mapping[str, Any] | None = None) -> Future[None]:
        """Saves the world as it is now, with `meta`, in one transaction on another thread."""
        return self._saver.submit(self._commit, dict(meta or {}), self.chunks.snapshot_unsaved())

    def note_later(self, key: str, make: Callable[[], Any]) -> None:
        """Makes a value for `meta` on another thread. It is lost if it cannot be saved."""
        self._saver.submit(lambda: self.store.write({key: make()}, []))

    def _commit(self, meta: dict[str, Any], snapshots: list[Snapshot]) -> None:
        if snapshots:
            meta["blocks"] = self.registry.names
        self.store.write(meta, [(snapshot.key, snapshot.packed()) for snapshot in snapshots])
        self.chunks.mark_saved(snapshots)

    def close(self) -> None:
        """Finishes the saves that were asked for. It starts none."""
        self._saver.shutdown()
        self.store.close()
