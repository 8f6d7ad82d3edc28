"""The folder of saved worlds, and their names."""

from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from send2trash import send2trash

from game.errors import InvalidValueError, SaveError
from game.world.file_names import FileKind
from game.world.store import Store, changing_file
from game.world.thumbnail import THUMBNAIL_KEY

WORLDS = FileKind("world", ".world")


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


def world_path(folder: Path, name: str) -> Path:
    return WORLDS.path(folder, name)


def new_world_path(folder: Path, name: str) -> Path:
    path = world_path(folder, name)
    if path.exists():
        raise InvalidValueError(f"There is already a world called {path.stem}.")
    return path


def unused_name(folder: Path, stem: str = "New World") -> str:
    return WORLDS.unused(folder, stem).stem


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
    return sorted(
        map(_describe, WORLDS.files(folder)), key=lambda world: world.played, reverse=True
    )


def rename_world(path: Path, name: str) -> None:
    name = name.strip().removesuffix(WORLDS.suffix)
    WORLDS.check(name)
    if world_path(path.parent, name) != path:  # else only the letter case changes
        new_world_path(path.parent, name)
    with changing_file(path, "rename"):
        path.rename(path.with_name(name + WORLDS.suffix))


def duplicate_world(path: Path) -> None:
    with closing(Store.open(path, read_only=True)) as store:
        store.copy_to(WORLDS.unused(path.parent, f"{path.stem} copy"))


def trash_world(path: Path) -> None:
    with changing_file(path, "delete"):
        send2trash(path)
