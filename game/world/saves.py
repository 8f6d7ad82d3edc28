"""The folder of saved worlds, and their names."""

from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from pathvalidate import ErrorReason, ValidationError, validate_filename
from send2trash import send2trash

from game.errors import InvalidValueError, SaveError
from game.world.store import Store, changing_file
from game.world.thumbnail import THUMBNAIL_KEY

SUFFIX = ".world"
# In UTF-8. File systems allow 255, and SQLite adds to the name for its journal.
MAX_NAME_BYTES = 200


class SavedWorld(NamedTuple):
    name: str
    path: Path
    played: datetime
    seed: int | None = None
    # Its world type, or the name of its recipe's file.
    kind: str = ""
    thumbnail: str | None = None
    # Why the file cannot be read.
    fault: SaveError | None = None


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


def new_world_path(folder: Path, name: str) -> Path:
    path = world_path(folder, name)
    if path.exists():
        raise InvalidValueError(f"There is already a world called {path.stem}.")
    return path


def unused_name(folder: Path, stem: str = "New World") -> str:
    name, number = stem, 1
    while world_path(folder, name).exists():
        number += 1
        name = f"{stem} {number}"
    return name


def _describe(path: Path) -> SavedWorld:
    played = datetime.fromtimestamp(path.stat().st_mtime)
    try:
        with closing(Store.open(path, read_only=True)) as store:
            seed, kind, thumbnail = map(store.meta, ("seed", "type", THUMBNAIL_KEY))
            return SavedWorld(path.stem, path, played, seed, str(kind or ""), thumbnail)
    except SaveError as error:
        return SavedWorld(path.stem, path, played, fault=error)


def saved_worlds(folder: Path) -> list[SavedWorld]:
    """The most recently played comes first."""
    return sorted(map(_describe, _files(folder)), key=lambda world: world.played, reverse=True)


def rename_world(path: Path, name: str) -> None:
    name = name.strip().removesuffix(SUFFIX)
    _check_name(name)
    if world_path(path.parent, name) != path:  # else only the letter case changes
        new_world_path(path.parent, name)
    with changing_file(path, "rename"):
        path.rename(path.with_name(name + SUFFIX))


def duplicate_world(path: Path) -> None:
    # With room for " copy" and a number.
    stem = path.stem.encode()[: MAX_NAME_BYTES - 12].decode(errors="ignore")
    with closing(Store.open(path, read_only=True)) as store:
        store.copy_to(world_path(path.parent, unused_name(path.parent, f"{stem} copy")))


def trash_world(path: Path) -> None:
    with changing_file(path, "delete"):
        send2trash(path)
