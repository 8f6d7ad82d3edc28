"""A chunk as compressed bytes, the same in memory and in the save file."""

import threading

import numpy as np
import zstandard

from game.space import CHUNK, CHUNK_SHAPE, HEIGHT, Blocks

_STORED = np.dtype("<u2")
_RAW_BYTES = CHUNK * CHUNK * HEIGHT * _STORED.itemsize


class _Zstandard(threading.local):
    """Its contexts are costly to make and unsafe to share."""

    def __init__(self) -> None:
        self.quick, self.tight = (
            zstandard.ZstdCompressor(level=level, write_checksum=True) for level in (1, 7)
        )
        self.decompressor = zstandard.ZstdDecompressor()


_zstandard = _Zstandard()


def pack_blocks(blocks: Blocks, for_file: bool = False) -> bytes:
    """`for_file`, it takes six times as long to be a fifth smaller."""
    compressor = _zstandard.tight if for_file else _zstandard.quick
    packed = compressor.compress(blocks.astype(_STORED, copy=False).data)
    # The library's result still holds a buffer as large as the input.
    return bytes(memoryview(packed))


def unpack_blocks(packed: bytes, block_count: int) -> Blocks:
    """Raises ValueError unless `packed` is one whole chunk with ids below `block_count`."""
    try:
        if zstandard.frame_content_size(packed) != _RAW_BYTES:
            raise ValueError("it has the wrong size")
        raw = _zstandard.decompressor.decompress(packed)
    except (zstandard.ZstdError, TypeError) as error:
        raise ValueError(str(error)) from error
    blocks = np.frombuffer(raw, _STORED).astype(np.uint16).reshape(CHUNK_SHAPE)
    if blocks.max() >= block_count:
        raise ValueError("it holds a block id that the world does not have")
    return blocks
