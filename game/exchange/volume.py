"""What a reader makes of a file: a box of cells, and the block that each number stands for."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.errors import InvalidValueError
from game.exchange.minecraft_names import Translation
from game.space import HEIGHT, Blocks
from game.world.boxes import told_size

MOST_BLOCKS, MOST_CHUNKS, MOST_NAMES = 2**27, 2**16, 2**16 - 1
MOST_FILE_BYTES = 2**28


class FormatError(InvalidValueError):
    """Its message follows the file's name and a colon."""


class Volume(NamedTuple):
    palette: Sequence[Translation]
    # [x, y, z]
    cells: Blocks


def checked_shape(sides: Sequence[int]) -> tuple[int, int, int]:
    """Call it before anything of that size is made."""
    width, height, depth = shape = tuple(map(int, sides))
    if min(shape) < 1:
        raise FormatError("it holds no blocks")
    if height > HEIGHT:
        raise FormatError(f"it is {height:,} blocks high, and the world is {HEIGHT}")
    if math.prod(shape) > MOST_BLOCKS:
        raise FormatError(f"it is {told_size(shape)}, which is over {MOST_BLOCKS:,} blocks")
    return width, height, depth


def check_palette(length: int) -> None:
    if length > MOST_NAMES:
        raise FormatError(f"it has more than {MOST_NAMES:,} kinds of block")


def check_indices(indices: NDArray[np.integer], length: int) -> None:
    if indices.size and not 0 <= indices.min() <= indices.max() < length:
        raise FormatError("it is damaged: a block is not in its palette")


def from_layers(indices: Blocks, shape: tuple[int, int, int]) -> Blocks:
    """Minecraft's files count along x, then z, then y."""
    width, height, depth = shape
    return indices.reshape(height, depth, width).transpose(2, 0, 1)
