"""Sponge's .schem: versions 1 to 3 in, and 2 out, which more tools read."""

import gzip
import io
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from nbtlib import ByteArray, Compound, File, Int, IntArray, List, Short
from numpy.typing import NDArray

from game.errors import InvalidValueError
from game.exchange.minecraft_names import from_text, to_minecraft
from game.exchange.volume import (
    MOST_NAMES,
    FormatError,
    Volume,
    check_indices,
    check_palette,
    checked_shape,
    from_layers,
)
from game.space import Blocks

# Minecraft 1.20.4, the first that has all our blocks' names.
DATA_VERSION = 3700
_SIDES, _LONGEST_SIDE = ("Width", "Height", "Length"), 2**16 - 1
_MORE, _BITS, _LONGEST_VARINT = 0x80, 7, 3
_BYTES_AT_ONCE = 2**20


def _decoded(data: NDArray[np.uint8], ids: NDArray[np.integer]) -> Blocks:
    """Looks each varint up in `ids`."""
    parts, start = [], 0
    while start < len(data):
        piece = data[start : start + _BYTES_AT_ONCE]
        values: NDArray[Any] = piece
        if piece.max() >= _MORE:
            ends = np.flatnonzero(piece < _MORE)
            lengths = np.diff(ends, prepend=-1)
            if len(ends) == 0 or lengths.max() > _LONGEST_VARINT:
                raise ValueError("a block's number has no end")
            piece, values = piece[: ends[-1] + 1], piece[ends].astype(np.int32)
            for back in range(1, lengths.max()):
                longer = np.flatnonzero(lengths > back)
                values[longer] = values[longer] << _BITS | piece[ends[longer] - back] ^ _MORE
        check_indices(values, len(ids))
        check_indices(found := ids[values], MOST_NAMES)
        parts.append(found.astype(np.uint16))
        start += len(piece)
    return np.concatenate(parts)


def _encoded(values: Blocks) -> NDArray[np.uint8]:
    if values.max() < _MORE:
        return values.astype(np.uint8)
    shifted = [values >> _BITS * place for place in range(_LONGEST_VARINT)]
    digits = [(left & _MORE - 1 | (left >= _MORE) * np.uint16(_MORE)) for left in shifted]
    needed = np.stack([left > 0 for left in shifted], axis=1)
    needed[:, 0] = True
    return np.stack(digits, axis=1, dtype=np.uint8, casting="unsafe")[needed]


def read_sponge(tags: Any) -> Volume:
    if (version := int(tags["Version"])) > 3:
        raise FormatError(f"it is a schematic of version {version}, and the newest known is 3")
    shape = checked_shape([tags[side] & _LONGEST_SIDE for side in _SIDES])
    blocks = tags.get("Blocks", tags)
    numbers = np.array(list(blocks["Palette"].values()), np.int64)
    check_palette(len(numbers))
    check_indices(numbers, 2 ** (_BITS * _LONGEST_VARINT))
    ids = np.full(numbers.max() + 1, -1, np.int32)
    ids[numbers] = range(len(numbers))
    data = np.asarray(blocks["Data" if "Data" in blocks else "BlockData"], np.int8).view(np.uint8)
    if np.count_nonzero(data < _MORE) != math.prod(shape):
        raise ValueError("it has not as many blocks as its size says")
    return Volume(list(map(from_text, blocks["Palette"])), from_layers(_decoded(data, ids), shape))


def sponge_file(names: Sequence[str], cells: Blocks) -> bytes:
    if max(cells.shape) > _LONGEST_SIDE:
        raise InvalidValueError(f"A .schem is at most {_LONGEST_SIDE:,} blocks a side.")
    palette: dict[str, int] = {}
    ids = np.array([palette.setdefault(to_minecraft(n), len(palette)) for n in names], np.uint16)
    layers = [_encoded(ids[layer].ravel()) for layer in cells.transpose(1, 2, 0)]
    tags = {
        "Version": Int(2),
        "DataVersion": Int(DATA_VERSION),
        **dict(zip(_SIDES, map(Short.from_unsigned, cells.shape), strict=True)),
        "Offset": IntArray([0, 0, 0]),
        "Metadata": Compound({f"WEOffset{axis}": Int(0) for axis in "XYZ"}),
        "PaletteMax": Int(len(palette)),
        "Palette": Compound({name: Int(number) for name, number in palette.items()}),
        "BlockData": ByteArray(np.concatenate(layers).view(np.int8)),
        "BlockEntities": List[Compound](),
    }
    File(tags, root_name="Schematic").write(plain := io.BytesIO())
    return gzip.compress(plain.getbuffer(), compresslevel=4, mtime=0)
