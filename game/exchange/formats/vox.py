"""MagicaVoxel's .vox. Its axes are right-handed with z up, so its y points north."""

import struct
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.exchange.minecraft_names import VOID, Translation
from game.exchange.nearest_colour import nearest_blocks, plain_blocks
from game.exchange.volume import MOST_BLOCKS, FormatError, Volume, checked_shape

MAGIC = b"VOX "
MOST_NODES, DEEPEST_NODE = 100_000, 64
Whole: TypeAlias = NDArray[np.int64]
_TO_WORLD = np.array([(1, 0, 0), (0, 0, 1), (0, -1, 0)])
_UNTURNED = b"4"
_VOXELS_AT_ONCE = 2**20


def _default_colours() -> NDArray[np.uint8]:
    """A cube of six levels without black, then ramps of red, green, blue and grey."""
    ramp = [level for level in range(0xEE, 0, -0x11) if level % 0x33]
    hues = [(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1)]
    cube = list(product(range(0xFF, -1, -0x33), repeat=3))[:-1]
    return np.array(cube + [np.multiply(hue, level) for hue in hues for level in ramp], np.uint8)


class _Fields:
    def __init__(self, data: memoryview) -> None:
        self.left = data

    def take(self, length: int) -> memoryview:
        if not 0 <= length <= len(self.left):
            raise EOFError
        taken, self.left = self.left[:length], self.left[length:]
        return taken

    def number(self) -> int:
        return int(struct.unpack("<i", self.take(4))[0])

    def text(self) -> bytes:
        return bytes(self.take(self.number()))

    def table(self) -> dict[bytes, bytes]:
        return {self.text(): self.text() for _ in range(self.number())}


class _Model(NamedTuple):
    size: Whole
    # [voxel, x/y/z/colour]
    voxels: NDArray[np.uint8]


class _Node(NamedTuple):
    children: list[int]
    model: int | None = None
    layer: int | None = None
    turn: Whole = np.eye(3, dtype=np.int64)
    shift: Whole = np.zeros(3, np.int64)


class _Placed(NamedTuple):
    """A voxel lands in the cell `turn @ voxel + shift`."""

    voxels: NDArray[np.uint8]
    turn: Whole
    shift: Whole

    def cells_of(self, voxels: NDArray[np.uint8]) -> Whole:
        """[axis, voxel]"""
        sources = np.abs(self.turn).argmax(axis=1)
        cells: Whole = voxels.T[sources] * self.turn.sum(axis=1)[:, None] + self.shift[:, None]
        return cells

    def ends(self) -> Whole:
        """Two opposite corners, [axis, corner]."""
        return self.cells_of(np.array([(axis.min(), axis.max()) for axis in self.voxels.T]).T)


def _turn(packed: int) -> Whole:
    """Two bits each for the columns of the first two rows, then a sign for each row."""
    columns = [packed & 3, packed >> 2 & 3]
    (last,) = {0, 1, 2}.difference(columns)
    signs = [[-1 if packed >> 4 + row & 1 else 1] for row in range(3)]
    return np.eye(3, dtype=np.int64)[[*columns, last]] * signs


def _node(kind: bytes, fields: _Fields) -> _Node:
    """Of an animation, it takes the first frame."""
    if fields.table().get(b"_hidden") == b"1":
        return _Node([])
    if kind == b"nGRP":
        return _Node([fields.number() for _ in range(fields.number())])
    if kind == b"nSHP":
        return _Node([], fields.number() if fields.number() else None)
    child, _, layer, frames = (fields.number() for _ in range(4))
    frame = fields.table() if frames else {}
    shift = np.array([int(part) for part in frame.get(b"_t", b"0 0 0").split()], np.int32)
    return _Node([child], None, layer, _turn(int(frame.get(b"_r", _UNTURNED))), shift.astype(int))


class _Scene:
    def __init__(self, data: bytes) -> None:
        self.colours = _default_colours()
        self._models: list[_Model] = []
        self._nodes: dict[int, _Node] = {}
        self._hidden_layers: set[int] = set()
        self._visits = 0
        file, size = _Fields(memoryview(data)[8:]), np.zeros(3, np.int64)
        if bytes(file.take(4)) != b"MAIN":
            raise ValueError("it has no main chunk")
        own, children = file.number(), file.number()
        file = _Fields(file.take(own + children)[own:])
        while file.left:
            self._count_visit()
            kind, own, children = bytes(file.take(4)), file.number(), file.number()
            fields = _Fields(file.take(own))
            file.take(children)
            if kind == b"SIZE":
                size = np.array([fields.number() for _ in range(3)])
            elif kind == b"XYZI":
                voxels = np.frombuffer(fields.take(4 * fields.number()), np.uint8)
                self._models.append(_Model(size, voxels.reshape(-1, 4)))
            elif kind == b"RGBA":
                self.colours = np.frombuffer(fields.take(1024), np.uint8).reshape(-1, 4)[:255, :3]
            elif kind in (b"nTRN", b"nGRP", b"nSHP"):
                number = fields.number()
                self._nodes[number] = _node(kind, fields)
            elif kind == b"LAYR":
                number = fields.number()
                self._hidden_layers.update([number] * (fields.table().get(b"_hidden") == b"1"))

    def placed(self) -> Iterator[_Placed]:
        if self._nodes:
            self._visits = 0
            yield from self._under(0, _TO_WORLD, np.zeros(3, np.int64), DEEPEST_NODE)
            return
        # An old file says nothing of where its models stand, so they go in a row.
        east = 0
        for size, voxels in self._models:
            yield _Placed(voxels, _TO_WORLD, np.array([east, 0, 0]))
            east += int(size[0]) + 1

    def _count_visit(self) -> None:
        self._visits += 1
        if self._visits > MOST_NODES:
            raise FormatError(f"it has more than {MOST_NODES:,} parts")

    def _under(self, number: int, turn: Whole, shift: Whole, depth: int) -> Iterator[_Placed]:
        self._count_visit()
        if depth == 0:
            raise FormatError(f"its groups are nested more than {DEEPEST_NODE} deep")
        node = self._nodes[number]
        if node.layer in self._hidden_layers:
            return
        turn, shift = turn @ node.turn, turn @ node.shift + shift
        if node.model is not None:
            size, voxels = self._models[node.model]
            # It turns about a corner of the middle voxel, so a reversed axis is one cell further.
            yield _Placed(voxels, turn, shift - turn @ (size // 2) - (turn.sum(axis=1) < 0))
        for child in node.children:
            yield from self._under(child, turn, shift, depth - 1)


def read_vox(data: bytes) -> Volume:
    scene = _Scene(data)
    if not (shapes := [shape for shape in scene.placed() if len(shape.voxels)]):
        raise FormatError("it holds no blocks")
    if sum(len(shape.voxels) for shape in shapes) > MOST_BLOCKS:
        raise FormatError(f"it holds more than {MOST_BLOCKS:,} voxels")
    ends = np.hstack([shape.ends() for shape in shapes])
    corner = ends.min(axis=1, keepdims=True)
    cells = np.zeros(checked_shape((np.ptp(ends, axis=1) + 1).tolist()), np.uint16)
    for shape in shapes:
        for start in range(0, len(shape.voxels), _VOXELS_AT_ONCE):
            voxels = shape.voxels[start : start + _VOXELS_AT_ONCE]
            cells[tuple(shape.cells_of(voxels) - corner)] = voxels[:, 3]
    names = plain_blocks()
    nearest = [Translation(names[index]) for index in nearest_blocks(scene.colours, names)]
    return Volume([Translation(VOID), *nearest], cells)
