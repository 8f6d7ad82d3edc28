"""The folder of saved worlds, and their names."""

from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, cast

from send2trash import send2trash

from game.errors import DamageError, InvalidValueError, SaveError
from game.world.backups import backup_folder, set_backups_aside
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


def thumbnail_of(store: Store) -> str | None:
    """A world does well without one."""
    try:
        return cast(str | None, store.meta(THUMBNAIL_KEY))
    except DamageError:
        return None


def _describe(path: Path) -> SavedWorld:
    played = datetime.fromtimestamp(path.stat().st_mtime)
    try:
        with closing(Store.open(path, read_only=True)) as store:
            seed, kind = store.meta("seed"), str(store.meta("type") or "")
            return SavedWorld(path.stem, path, played, seed, kind, thumbnail_of(store))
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
    renamed = path.with_name(name + WORLDS.suffix)
    with changing_file(path, "rename"):
        set_backups_aside(renamed)
        path.rename(renamed)
        if backup_folder(path).exists():
            backup_folder(path).rename(backup_folder(renamed))


def duplicate_world(path: Path) -> None:
    with closing(Store.open(path, read_only=True)) as store:
        copy = WORLDS.unused(path.parent, f"{path.stem} copy")
        set_backups_aside(copy)
        store.copy_to(copy)


def trash_world(path: Path) -> None:
    with changing_file(path, "delete"):
        send2trash([found for found in (path, backup_folder(path)) if found.exists()])
