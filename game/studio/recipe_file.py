"""Keeps a draft and its file in step, and lets no change be lost."""

import time
import tomllib
from collections.abc import MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from send2trash import send2trash

from game.blocks.registry import Registry
from game.errors import InvalidValueError, OverhangError, SaveError
from game.files import replace_text
from game.seeds import resolve_seed
from game.studio.draft import Draft, Version
from game.studio.shelf import RECIPES, Shelf
from game.terrain.recipe_text import commented_toml
from game.terrain.recipes import built_in_recipes, design_from, load_design, recipe_path

# Unsaved changes are written out once there has been no new one for this long.
QUIET_SECONDS = 1.0


class RecipeFile:
    def __init__(self, shelf: Shelf, source: str | Path, seed: int | None = None) -> None:
        """`source` is a built-in recipe's name, or a file."""
        self._shelf, path = shelf, recipe_path(source)
        stamp = _stamp_of(path)
        recipe, own_seed = load_design(path, Registry())
        self.draft = Draft(Version(recipe, resolve_seed(seed, own_seed)))
        self.name = path.stem
        # The file that holds the unsaved changes, and the version that it holds.
        self._spare = path if shelf.is_unsaved(path) else None
        self._kept, self._was_never_saved = self.draft.version, self._spare is not None
        # The user's own file, which is watched.
        self.path = None if self._spare or path in built_in_recipes().values() else path
        # What is wrong with that file as it is now.
        self.fault = ""
        # What the user should be told. Whoever tells them clears it.
        self.news = ""
        self._stamp, self._seen, self._changed_at = stamp, self.draft.version, 0.0

    @property
    def is_unsaved(self) -> bool:
        return self._was_never_saved or self.draft.is_changed

    @property
    def can_discard(self) -> bool:
        """Whether it is all left over from an earlier visit, so that a reset would do nothing."""
        return self._was_never_saved and not self.draft.is_changed

    def discard(self) -> None:
        if self._spare is not None:
            try:
                send2trash(self._spare)
            except OSError as error:
                raise SaveError(f"Cannot move {self._spare} to the trash: {error}.") from error
        self._spare, self._was_never_saved = None, False

    def follow(self) -> None:
        """Call it often. Reloads the file if it has changed, and keeps unsaved changes."""
        if self.path is not None and (stamp := _stamp_of(self.path)) != self._stamp:
            self._reload(self.path)
            self._stamp = stamp
        if self.draft.version is not self._seen:
            self._seen, self._changed_at = self.draft.version, time.monotonic()
        elif self._kept is not self._seen and time.monotonic() > self._changed_at + QUIET_SECONDS:
            self._changed_at = time.monotonic()
            self.keep_changes()

    def keep_changes(self) -> None:
        """In a file of their own, which goes again once they are saved or undone."""
        if not self.is_unsaved:
            self._drop_spare()
        elif self._spare is None or self._kept is not self.draft.version:
            self._spare = self._spare or RECIPES.unused(self._shelf.unsaved_folder, self.name)
            _write(self._spare, commented_toml(*self.draft.version))
        self._kept = self.draft.version

    def path_for(self, name: str) -> Path:
        """The file itself while the name stays, wherever it lies."""
        if self.path is not None and name.strip() == self.name:
            return self.path
        return RECIPES.path(self._shelf.folder, name)

    def save(self, path: Path) -> None:
        self.follow()
        is_own = path == self.path and path.exists()
        if is_own and self.fault:
            raise InvalidValueError("Its file has a mistake. Put that right, or use another name.")
        _write(path, (is_own and self._patched(path)) or commented_toml(*self.draft.version))
        self.path, self.name, self._stamp, self.fault = path, path.stem, _stamp_of(path), ""
        self.draft.original, self._was_never_saved = self.draft.version, False
        self.keep_changes()

    def _patched(self, path: Path) -> str | None:
        """The file with the changes written into it, if they can be. Its comments stay."""
        document = tomlkit.parse(path.read_text("utf-8-sig"))
        before = self.draft.original.recipe.model_dump(mode="json")
        _write_changes(document, before, self.draft.tables)
        document["seed"] = self.draft.version.seed
        try:
            written = design_from(tomllib.loads(document.as_string()), Registry(), path)
        except ValueError:
            return None
        return document.as_string() if tuple(written) == self.draft.version else None

    def _reload(self, path: Path) -> None:
        try:
            recipe, seed = load_design(path, Registry())
        except OverhangError as error:
            self.fault = str(error)
            return
        self.keep_changes()
        if self._spare is not None:
            self.news = "The file has changed. Undo brings back your own changes, and so does Open."
        self._spare, self.fault = None, ""
        self.draft.original = Version(recipe, resolve_seed(seed, self.draft.version.seed))
        self.draft.reset()

    def _drop_spare(self) -> None:
        spare, self._spare = self._spare, None
        if spare is not None:
            with suppress(OSError):
                spare.unlink()


def _stamp_of(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _write(path: Path, text: str) -> None:
    try:
        replace_text(path, text)
    except OSError as error:
        raise SaveError(f"Cannot write {path}: {error.strerror}.") from error


def _write_changes(
    table: MutableMapping[str, Any], before: dict[str, Any], after: dict[str, Any]
) -> None:
    for key in before.keys() - after.keys():
        table.pop(key, None)
    for key, value in after.items():
        if value == before.get(key):
            continue
        if isinstance(value, dict) and key in before:
            if key not in table:
                table[key] = {}
            _write_changes(table[key], before[key], value)
        else:
            table[key] = value
