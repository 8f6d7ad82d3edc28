"""Saves a game in the background."""

from collections.abc import Callable
from concurrent.futures import Future

from game.play.saved_game import SavedGame
from game.world.open_world import OpenWorld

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
        self._saving = self._world.save_later(self._saved.model_dump())
        return self._saving
