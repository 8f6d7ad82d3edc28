"""`World`: create, read, edit and save a world from Python."""

import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.blocks.registry import Registry
from game.errors import InvalidValueError, SaveError
from game.files import StrPath
from game.scripting import indices
from game.scripting.indices import Index, Mask, Span, box_of, single_cell, sliced_shape
from game.scripting.own_terrain import OwnTerrain, TerrainFunction
from game.space import HEIGHT, Blocks, Cell
from game.terrain.recipes import DEFAULT_RECIPE
from game.world.boxes import Box
from game.world.brushes import Brush, filling
from game.world.history import History
from game.world.open_world import OpenWorld
from game.world.skyline import highest

if TYPE_CHECKING:
    from PIL.Image import Image

    from game.exchange.build import Build

# With no window to feed, this many chunks stay unpacked: 128 MiB.
MOST_ARRAYS = 1024
_AROUND_SPAWN = slice(-32, 32)


class World:
    """A world of blocks. x runs east, y up and z south; negative numbers are coordinates.

    Use it in a `with` block, which saves on the way out, or call `close()`. An `area` is what would
    stand in the brackets, such as `numpy.s_[0:16, 60:90, 0:16]`.
    """

    def __init__(self, opened: OpenWorld, generator: TerrainFunction | None = None) -> None:
        """Use `World.create` or `World.open`."""
        self._opened: OpenWorld | None = opened
        self._steps_open = 0
        self.seed: int = opened.seed
        self.spawn: Cell = opened.spawn
        self.block_names: tuple[str, ...] = opened.registry.names
        self.biome_names: tuple[str, ...] = opened.generator.biome_names
        # As a file is flushed: when the last reference goes, or the program ends.
        self._close_forgotten = weakref.finalize(self, opened.save_and_close)
        opened.chunks.most_arrays = MOST_ARRAYS
        opened.history.end_step()
        if generator is not None:
            opened.own_terrain = OwnTerrain(generator, opened.registry)

    @classmethod
    def create(
        cls,
        path: StrPath | None = None,
        seed: int | str | None = None,
        recipe: StrPath | None = None,
        generator: TerrainFunction | None = None,
    ) -> Self:
        """A new world in the file `path`, which must not exist, or in memory if that is None.

        A `generator(x, y, z)` makes each chunk when it is first used, and those are saved. The
        `recipe` then gives the land beyond them, and is "flat" by default instead of "overworld".
        """
        file = None if path is None else Path(path)
        if generator is None:
            return cls(OpenWorld.create(file, seed, recipe or DEFAULT_RECIPE))
        spawn = OwnTerrain(generator, Registry()).spawn()
        world = cls(OpenWorld.create(file, seed, recipe or "flat", spawn=spawn), generator)
        world.height_map(_AROUND_SPAWN, _AROUND_SPAWN)  # so that there is land to start on
        return world

    @classmethod
    def open(cls, path: StrPath, generator: TerrainFunction | None = None) -> Self:
        """A file never holds a `generator`. Give it again to have it make more chunks."""
        return cls(OpenWorld.open(Path(path)), generator)

    @property
    def _world(self) -> OpenWorld:
        if self._opened is None:
            raise SaveError("The world is closed.")
        return self._opened

    def block_id(self, name: str) -> int:
        """The number that stands for a block in this world's arrays."""
        return self._world.registry.id_of(name)

    def height(self, x: int, z: int) -> int:
        """The y of the highest solid block, or -1 if the column has none."""
        return int(self.height_map(x, z).item())

    def biome(self, x: int, z: int) -> str:
        return self.biome_names[self.biome_map(x, z).item()]

    def height_map(self, x: Span, z: Span) -> NDArray[np.int16]:
        """`height` for an area, [x, z]."""
        box, world = box_of((x, 0, z)), self._world
        heights = np.empty(box.shape, np.int16)
        solid = world.registry.properties["solid"].copy()
        for key, part in box.parts():
            columns = Box.at(part.start, (part.shape[0], HEIGHT, part.shape[2]))
            blocks = columns.view_of(world.chunks.get(key)).swapaxes(1, 2)
            heights[part.index_in(box)][:, 0] = highest(solid[blocks], none=-1)
        return heights.reshape(sliced_shape((x, 0, z), box))

    def biome_map(self, x: Span, z: Span) -> NDArray[np.uint16]:
        """Indices into `biome_names`, [x, z]. It builds no chunks."""
        box = box_of((x, 0, z))
        biomes = self._world.generator.biome_map(box.start[::2], 1, box.shape[::2])
        return biomes.reshape(sliced_shape((x, 0, z), box))

    @overload
    def __getitem__(self, index: Cell) -> str: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, index: Index | tuple[Span, Span, Span, Mask]) -> Blocks: ...
    def __getitem__(self, index: Any) -> str | Blocks:
        """A block's name, or for slices a copy of the ids as uint16 [x, y, z].

        A mask as a fourth index picks cells out, as it does in numpy.
        """
        if cell := single_cell(index):
            return self.block_names[self._world.block(cell)]
        area, box, mask = self._parts(index)
        ids = self._world.read(box).reshape(sliced_shape(area, box))
        return ids if mask is None else ids[mask]

    def __setitem__(
        self, index: Index | tuple[Span, Span, Span, Mask], blocks: str | ArrayLike
    ) -> None:
        """Sets a block or a slice to a block's name or id, or to an array of either."""
        world = self._world
        if (cell := single_cell(index)) and (block := world.registry.single_id(blocks)) is not None:
            before = world.set_block(cell, block)
            if not self._steps_open:
                world.history.add_block_step(cell, before)
            return
        area, box, mask = self._parts(index)
        ids, shape = indices.ids_of(blocks, world.registry), sliced_shape(area, box)
        if mask is not None and ids.ndim == 1:
            picked, ids = ids, np.zeros(shape, np.uint16)
            ids[mask] = indices.spread(picked, (int(mask.sum()),))
        where = None if mask is None else mask.reshape(box.shape)
        self._paint(filling(box, indices.spread(ids, shape).reshape(box.shape), where))

    def copy(self, area: Index) -> "Build":
        """The blocks of an area, to turn, paste, draw or save."""
        from game.exchange.build import Build

        return Build.cut_from(self._world, box_of(area))

    def paste(self, build: "Build | StrPath", at: Cell, air: bool = True) -> "Build":
        """Sets a build, or the one in a file, with its lowest corner `at`. Returns the build.

        Without `air`, its empty cells leave the world as it is.
        """
        from game.exchange.build import Build

        corner = box_of(tuple(at)).start  # type: ignore[arg-type]
        build = build if isinstance(build, Build) else Build.load(build)
        self._paint(build.brush(self._world.registry, corner, air))
        return build

    def picture(self, area: Index, width: int = 1024, pack: StrPath | None = None) -> "Image":
        """From the south-east and above, about `width` pixels wide. A notebook shows it inline."""
        return self.copy(area).picture(width, pack)

    @contextmanager
    def step(self) -> Iterator[None]:
        """All edits in the `with` block are one step to undo. Otherwise each is its own."""
        history = self._world.history
        if not self._steps_open:
            history.begin_step()
        self._steps_open += 1
        try:
            yield
        finally:
            self._steps_open -= 1
            if not self._steps_open:
                history.end_step()

    def undo(self) -> bool:
        """Takes back the last step. Returns whether there was one."""
        return self._history().undo()

    def redo(self) -> bool:
        """Makes the last undone step again. Returns whether there was one."""
        return self._history().redo()

    def save(self) -> None:
        """Saves every edit. It is on the disk when this returns."""
        self._world.save_later().result()

    def close(self) -> None:
        """Saves, and lets go of the file. If saving fails, the world stays open."""
        if self._opened is not None:
            self.save()
            self._close_forgotten.detach()
            self._opened.close()
            self._opened = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        self.close()

    def __repr__(self) -> str:
        place = "closed" if self._opened is None else self._opened.store.path or "in memory"
        return f"<World {place}, seed {self.seed}>"

    def _history(self) -> History:
        if self._steps_open:
            raise InvalidValueError("Undo and redo cannot be used within a step.")
        return self._world.history

    @staticmethod
    def _parts(index: Any) -> tuple[Index, Box, Mask | None]:
        if isinstance(index, tuple) and len(index) == 2 and isinstance(index[0], tuple):
            index = (*index[0], index[1])
        if not (isinstance(index, tuple) and len(index) == 4):
            return index, box_of(index), None
        box = box_of(area := index[:3])
        return area, box, indices.mask_of(index[3], sliced_shape(area, box))

    def _paint(self, brush: Brush) -> None:
        world = self._world
        if brush.box.volume == 0:
            return
        # So that a damaged chunk, or a generator that fails, stops the edit before any is made.
        for key in brush.box.chunks():
            world.chunks.packed(key)
        with self.step():
            world.paint(brush)
