"""`Build`: a box of blocks that belongs to no world."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL.Image import Image

from game.blocks.registry import AIR, Registry
from game.blocks.turning import MIRRORS, mirrored, turned
from game.blocks.types import BlockState, known_states
from game.errors import InvalidValueError, OutsideWorldError
from game.exchange.formats.reading import read_volume
from game.exchange.formats.sponge import sponge_file
from game.exchange.isometric import isometric_picture
from game.exchange.kinds import EXPORTS
from game.exchange.minecraft_names import VOID
from game.exchange.nearest_colour import nearest_blocks, plain_blocks
from game.exchange.resource_pack import load_pack
from game.exchange.volume import MOST_BLOCKS, MOST_CHUNKS
from game.files import StrPath, replace_bytes
from game.parallel import Report, unreported
from game.space import HEIGHT, Blocks, Cell
from game.world.boxes import WORLD, Box, told_size
from game.world.brushes import Brush

if TYPE_CHECKING:
    from game.world.open_world import OpenWorld

_CELLS_AT_ONCE = 2**20
_known = cache(Registry)


class Replacement(NamedTuple):
    """A block that a file has and Overhang lacks."""

    lacking: str
    block: str
    times: int

    def __str__(self) -> str:
        return f"{self.lacking} with {self.block} ({self.times:,})"


def _counts(cells: Blocks, length: int) -> NDArray[np.intp]:
    flat = cells.ravel(order="K")
    pieces = (flat[at : at + _CELLS_AT_ONCE] for at in range(0, len(flat), _CELLS_AT_ONCE))
    return sum((np.bincount(piece, minlength=length) for piece in pieces), np.zeros(length, int))


def _tidy(name: str) -> str:
    return name if name == VOID or name in known_states() else _known().names[_known().id_of(name)]


class Build:
    """Blocks to turn, paste, draw or save. No method changes it.

    `cells[x, y, z]` indexes `names`. Where the name is "structure_void", pasting changes nothing.
    """

    def __init__(
        self,
        names: Sequence[str],
        cells: ArrayLike,
        replaced: Iterable[Replacement] = (),
        tints: NDArray[np.float64] | None = None,
    ) -> None:
        """`tints` holds the r, g and b of grass, foliage and water, from 0 to 1."""
        given = np.asarray(cells)
        if given.ndim != 3 or given.dtype.kind not in "iub" or given.size == 0:
            raise InvalidValueError("A build's cells are whole numbers, as an array [x, y, z].")
        if not 0 <= given.min() <= given.max() < len(names):
            raise InvalidValueError(f"A build's cells lie between 0 and {len(names) - 1}.")
        Box.at((0, 0, 0), given.shape).check_size("A build", MOST_BLOCKS, MOST_CHUNKS)
        if given.shape[1] > HEIGHT:
            raise InvalidValueError(f"A build is at most {HEIGHT} blocks high.")
        self.names = tuple(map(_tidy, names))
        self.cells: Blocks = given.astype(np.uint16, copy=False)
        self.replaced = tuple(replaced)
        self.tints = tints

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """From a .schem, .litematic, structure .nbt or .vox file."""
        palette, cells = read_volume(Path(path))
        replaced: Counter[tuple[str, str]] = Counter()
        if any(lacking for _, lacking in palette):
            for (name, lacking), count in zip(palette, _counts(cells, len(palette)), strict=True):
                if lacking and count:
                    replaced[lacking, name.partition("[")[0]] += int(count)
        listed = [Replacement(*pair, count) for pair, count in replaced.most_common()]
        return cls([name for name, _ in palette], cells, listed)

    @classmethod
    def from_colours(cls, colours: ArrayLike) -> Self:
        """The nearest plain block for each of colours[x, y, z, r/g/b/a], from 0 to 255.

        The alpha may be left out. Below 128, it leaves the cell alone.
        """
        given, names = np.asarray(colours), plain_blocks()
        if given.ndim != 4 or given.shape[3] not in (3, 4) or given.dtype.kind not in "iuf":
            raise InvalidValueError("Colours are an array [x, y, z, r/g/b], with or without alpha.")
        if not ((given >= 0) & (given <= 255)).all():
            raise InvalidValueError("The parts of a colour lie between 0 and 255.")
        cells = nearest_blocks(given[..., :3], names)
        cells[(given[..., 3:] < 128).any(axis=3)] = len(names)
        return cls([*names, VOID], cells)

    @classmethod
    def cut_from(cls, world: "OpenWorld", box: Box, report: Report = unreported) -> Self:
        """With the colours of the biome in its middle."""
        box.check_size("A build", MOST_BLOCKS, MOST_CHUNKS)
        if box.volume == 0:
            raise InvalidValueError("That area is empty. A slice runs from low to high.")
        registry, ids = world.registry, world.read(box, report)
        x, _, z = ((low + high) // 2 for low, high in zip(*box, strict=True))
        tints = world.generator.tints((x, z))[0, 0] / 255
        used = _counts(ids, len(registry.names)) > 0
        names = [registry.states[block].name for block in np.flatnonzero(used)]
        return cls(names, (used.cumsum() - 1).astype(np.uint16)[ids], tints=tints)

    @property
    def shape(self) -> Cell:
        width, height, depth = self.cells.shape
        return width, height, depth

    def __repr__(self) -> str:
        return f"<Build {told_size(self.shape)}>"

    def count(self) -> Mapping[str, int]:
        """How many there are of each block, the most common first."""
        counted: Counter[str] = Counter()
        for name, count in zip(self.names, _counts(self.cells, len(self.names)), strict=True):
            counted[name] += int(count)
        return {name: count for name, count in counted.most_common() if count and name != VOID}

    def rotated(self, degrees: int = 90) -> Self:
        """Clockwise as seen from above. Stairs, logs and doors turn with it."""
        if degrees % 90:
            raise InvalidValueError(f"A build turns by 90, 180 or 270 degrees, not {degrees}.")
        build = self
        for _ in range(int(degrees // 90 % 4)):
            build = build._changed(turned, np.rot90(build.cells, axes=(0, 2)))
        return build

    def mirrored(self, axis: str = "x") -> Self:
        """Along "x", east and west change places. Along "z", north and south do."""
        if axis not in MIRRORS:
            raise InvalidValueError(f"A build is mirrored along x or z, not {axis!r}.")
        cells = np.flip(self.cells, "xyz".index(axis))
        return self._changed(lambda state: mirrored(state, axis), cells)

    def save(self, path: StrPath, pack: StrPath | None = None) -> None:
        """As .schem, or as a textured .glb, which may use a resource `pack`."""
        file = Path(path)
        if file.suffix.lower() not in EXPORTS:
            raise InvalidValueError(f"{file.name} does not end in {' or '.join(EXPORTS)}.")
        if file.suffix.lower() == ".schem":
            data = sponge_file(self.names, self.cells)
        else:
            from game.exchange.formats.gltf import textured_glb

            data = textured_glb(self.visible_ids(_known()), _known(), load_pack(pack), self.tints)
        try:
            replace_bytes(file, data)
        except OSError as error:
            raise InvalidValueError(f"Cannot write {file}: {error.strerror}.") from error

    def picture(self, width: int = 1024, pack: StrPath | None = None) -> Image:
        """From the south-east and above, about `width` pixels wide. A notebook shows it inline."""
        ids = self.visible_ids(_known())
        return isometric_picture(ids, _known(), width, load_pack(pack), self.tints)

    def _repr_png_(self) -> bytes | None:
        return self.picture(640)._repr_png_()

    def visible_ids(self, registry: Registry) -> Blocks:
        """With air for the cells that it leaves alone."""
        return self._table(registry)[self.cells]

    def brush(self, registry: Registry, corner: Cell, with_air: bool = True) -> Brush:
        """Pastes it with its lowest corner there."""
        box, table = Box.at(corner, self.shape), self._table(registry)
        if box.within(WORLD) != box:
            place = "{} {} {}".format(*corner)
            raise OutsideWorldError(
                f"A build of {told_size(self.shape)} at {place} would stick out of the world, "
                f"whose y runs from 0 to {HEIGHT - 1}."
            )
        is_pasted = (np.array(self.names) != VOID) & (with_air | (table != AIR))

        def paint(part: Box, cells: Blocks) -> None:
            own = self.cells[part.index_in(box)].astype(np.intp)
            np.copyto(cells, table[own], where=is_pasted.all() or is_pasted[own])

        return Brush(box, paint)

    def _table(self, registry: Registry) -> Blocks:
        """The id for each of its names."""
        names = ("air" if name == VOID else name for name in self.names)
        return np.array([registry.id_of(name) for name in names], np.uint16)

    def _changed(self, change: Callable[[BlockState], BlockState], cells: Blocks) -> Self:
        states = known_states()
        names = [change(states[n]).name if n in states else n for n in self.names]
        return type(self)(names, cells, self.replaced, self.tints)
