"""Saves a game in the background."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from game.errors import SaveError
from game.play.saved_game import SavedGame
from game.world.open_world import OpenWorld
from game.world.saves import WORLDS

AUTOSAVE_SECONDS = 3.0


class Autosave:
    def __init__(self, world: OpenWorld, describe: Callable[[], SavedGame]) -> None:
        # Why the last save failed, until one succeeds.
        self.error: BaseException | None = None
        self._world, self._describe = world, describe
        self._since_save = 0.0
        self._saving: Future[None] | None = None
        self._saved: SavedGame | None = None

    def advance(self, seconds: float) -> None:
        """Once a frame, paused or not. Saves if anything has changed."""
        self._since_save += seconds
        if self._saving is not None and self._saving.done():
            self.error, self._saving = self._saving.exception(), None
        if self._saving is None and self._since_save >= AUTOSAVE_SECONDS:
            self._since_save = 0.0
            if self._world.chunks.unsaved_count or self.error or self._describe() != self._saved:
                self.save()

    def save(self) -> Future[None]:
        """Starts a save of the blocks and the game as they are now."""
        self._saved = self._describe()
        self._saving = self._world.save_later(self._saved.as_meta)
        return self._saving

    def save_somewhere(self, spare_folder: Path) -> None:
        """For when nobody can be asked. If its own file fails, the world goes into a new one."""
        try:
            self.save().result()
        except SaveError as error:
            name = Path(self._world.store.name).stem
            try:
                self._world.save_as(
                    path := WORLDS.unused(spare_folder, name), self._describe().as_meta
                )
            except SaveError:
                raise SaveError(f"{error} The latest changes are lost.") from error
            raise SaveError(f"{error} The world with its latest changes is in {path}.") from error
