"""Reads NBT with nbtlib, which by itself would take a cut-off file for zeroes."""

import gzip
import io
from typing import Any

import nbtlib

from game.exchange.minecraft_names import Translation, from_minecraft
from game.exchange.volume import MOST_FILE_BYTES, FormatError, check_palette

# Each becomes a Python object. A structure file takes about 13 for each of its blocks.
MOST_VALUES = 8_000_000
_GZIP, _COMPOUND = b"\x1f\x8b", b"\x0a"


class _Exact(io.BytesIO):
    _values, _last = 0, b""

    def read(self, size: int | None = -1) -> bytes:
        data = super().read(size)
        self._values += 1
        if len(data) != size:
            raise EOFError
        if self._values > MOST_VALUES:
            raise FormatError(f"it holds more than {MOST_VALUES:,} separate values")
        # A list of "end" tags takes no bytes, however long it says it is.
        if size == 4 and self._last == b"\0" and any(data):
            raise ValueError("a list has no type")
        self._last = data
        return data


def read_tags(data: bytes) -> Any:
    """None if it is not NBT."""
    if data.startswith(_GZIP):
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MOST_FILE_BYTES + 1)
    if len(data) > MOST_FILE_BYTES:
        raise FormatError(f"it unpacks to more than {MOST_FILE_BYTES // 2**20} MB")
    return nbtlib.File.parse(_Exact(data)) if data.startswith(_COMPOUND) else None


def read_palette(entries: Any) -> list[Translation]:
    """A list of `Name` and `Properties`."""
    check_palette(len(entries))
    return [
        from_minecraft(
            entry["Name"], {key: str(value) for key, value in entry.get("Properties", {}).items()}
        )
        for entry in entries
    ]
