"""Reads a build of any kind. What a file holds decides which, and not its name."""

import gzip
import zlib
from pathlib import Path

from game.errors import InvalidValueError
from game.exchange.formats import vox
from game.exchange.formats.litematic import read_litematic
from game.exchange.formats.sponge import read_sponge
from game.exchange.formats.structure import read_structure
from game.exchange.formats.tags import read_tags
from game.exchange.kinds import IMPORTS
from game.exchange.volume import MOST_FILE_BYTES, FormatError, Volume

# What a part that is missing, or of the wrong type, leads to.
_DAMAGE = (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError)


def _read(data: bytes) -> Volume:
    if data.startswith(vox.MAGIC):
        return vox.read_vox(data)
    if (tags := read_tags(data)) is None:
        raise FormatError("it is empty" if not data else f"it is none of {', '.join(IMPORTS)}")
    tags = tags.get("Schematic", tags)
    if "Regions" in tags:
        return read_litematic(tags)
    if "Materials" in tags:
        raise FormatError("it is in the older .schematic format. WorldEdit can save it as .schem")
    if "Width" in tags:
        return read_sponge(tags)
    if "blocks" in tags:
        return read_structure(tags)
    raise FormatError("it is a file of Minecraft's, but holds no build")


def read_volume(path: Path) -> Volume:
    try:
        if not path.is_file():
            raise FormatError("there is no such file")
        if path.stat().st_size > MOST_FILE_BYTES:
            raise FormatError(f"it is larger than {MOST_FILE_BYTES // 2**20} MB")
        return _read(path.read_bytes())
    except FormatError as error:
        fault = str(error)
    except EOFError:
        fault = "it is cut off"
    except KeyError as error:
        fault = f"it is damaged: {error} is missing"
    except (*_DAMAGE, zlib.error, gzip.BadGzipFile) as error:
        fault = f"it is damaged: {error!s:.80}"
    except OSError as error:
        fault = error.strerror or str(error)
    raise InvalidValueError(f"Cannot import {path}: {fault}.")
