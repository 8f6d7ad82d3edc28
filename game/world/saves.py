"""The folder of saved worlds, and their names."""

from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from pathvalidate import ErrorReason, ValidationError, validate_filename

from game.errors import InvalidValueError, SaveError
from game.world.store import Store

SUFFIX = ".world"
# In UTF-8. File systems allow 255, and SQLite adds to the name for its journal.
MAX_NAME_BYTES = 200


class SavedWorld(NamedTuple):
    name: str
    path: Path
    played: datetime
    # The seed, or why the file cannot be read.
    seed: int | SaveError


def _folded(name: str) -> str:
    return normalize("NFC", name).casefold()


def _files(folder: Path) -> list[Path]:
    return [path for path in folder.glob(f"*{SUFFIX}") if path.is_file()]


def _check_name(name: str) -> None:
    if not name:
        raise InvalidValueError("A world needs a name.")
    if not name.isprintable() or name.startswith("."):
        raise InvalidValueError("A world's name cannot start with a dot or hold hidden characters.")
    if len(name.encode()) > MAX_NAME_BYTES:
        raise InvalidValueError(f"A world's name has at most {MAX_NAME_BYTES} bytes.")
    try:
        validate_filename(name + SUFFIX, platform="universal")
    except ValidationError as error:
        if error.reason is ErrorReason.RESERVED_NAME:
            raise InvalidValueError(f"Windows reserves the name {name!r}.") from error
        raise InvalidValueError("A world's name cannot hold / \\ : * ? \" < > or |.") from error


def world_path(folder: Path, name: str) -> Path:
    """The file of the world `name`, whether or not it exists yet.

    Letter case does not tell worlds apart, because on Windows and macOS it cannot.
    """
    name = name.strip().removesuffix(SUFFIX)
    same = [path for path in _files(folder) if _folded(path.stem) == _folded(name)]
    if same:
        return min(same, key=lambda path: path.stem != name)
    _check_name(name)
    return folder / (name + SUFFIX)


def unused_name(folder: Path) -> str:
    name, number = "New World", 1
    while world_path(folder, name).exists():
        number += 1
        name = f"New World {number}"
    return name


def _describe(path: Path) -> SavedWorld:
    played = datetime.fromtimestamp(path.stat().st_mtime)
    try:
        with closing(Store.open(path, read_only=True)) as store:
            return SavedWorld(path.stem, path, played, store.meta("seed"))
    except SaveError as error:
        return SavedWorld(path.stem, path, played, error)


def saved_worlds(folder: Path) -> list[SavedWorld]:
    """The most recently played comes first."""
    return sorted(map(_describe, _files(folder)), key=lambda world: world.played, reverse=True)
