"""Litematica's .litematic."""

import math
from typing import Any

import numpy as np

from game.exchange.formats.tags import read_palette
from game.exchange.minecraft_names import VOID, Translation
from game.exchange.volume import (
    MOST_BLOCKS,
    FormatError,
    Volume,
    check_indices,
    check_palette,
    checked_shape,
    from_layers,
)
from game.space import Blocks
from game.world.boxes import Box

# Older ones name their blocks as Minecraft did before 1.13.
OLDEST_VERSION = 5
_WORD = 64


def _box_of(region: Any) -> Box:
    """A negative size reaches back from the position."""
    place, size = (np.array([int(region[tag][a]) for a in "xyz"]) for tag in ("Position", "Size"))
    corner = np.where(size < 0, place + size + 1, place)
    return Box.at(tuple(corner.tolist()), checked_shape(np.abs(size).tolist()))


def _unpacked(longs: Any, bits: int, count: int) -> Blocks:
    """Entries run across words, so each `bits` words hold 64 whole ones."""
    if len(longs) < math.ceil(count * bits / _WORD):
        raise ValueError("a region has not as many blocks as its size says")
    rows = math.ceil(count / _WORD)
    words = np.resize(np.asarray(longs, np.int64).view(np.uint64), (rows, bits)).T.copy()
    entries = np.empty((_WORD, rows), np.uint16)
    for entry in range(_WORD):
        word, shift = divmod(entry * bits, _WORD)
        value = words[word] >> np.uint64(shift)
        if shift + bits > _WORD:
            value |= words[word + 1] << np.uint64(_WORD - shift)
        entries[entry] = value & np.uint64(2**bits - 1)
    return entries.T.ravel()[:count]


def read_litematic(tags: Any) -> Volume:
    if (version := int(tags["Version"])) < OLDEST_VERSION:
        raise FormatError(f"it is a litematic of version {version}. Save it in a newer Litematica")
    if not (regions := [(_box_of(region), region) for region in tags["Regions"].values()]):
        raise FormatError("it holds no blocks")
    whole = Box.around(box for box, _ in regions)
    if sum(box.volume for box, _ in regions) > MOST_BLOCKS:
        raise FormatError(f"its regions hold more than {MOST_BLOCKS:,} blocks")
    numbers, cells = {Translation(VOID): 0}, np.zeros(checked_shape(whole.shape), np.uint16)
    for box, region in regions:
        own = read_palette(region["BlockStatePalette"])
        ids = [numbers.setdefault(entry, len(numbers)) for entry in own]
        check_palette(len(numbers))
        indices = _unpacked(region["BlockStates"], max(2, (len(own) - 1).bit_length()), box.volume)
        check_indices(indices, len(own))
        new, here = from_layers(np.array(ids, np.uint16)[indices], box.shape), box.index_in(whole)
        # Where regions overlap, one's air does not wipe out another's blocks.
        is_kept = (cells[here] > 0) & (new == numbers.get(Translation("air")))
        np.copyto(cells[here], new, where=~is_kept)
    return Volume(list(numbers), cells)
