"""Keeps the textures in step with the setting for the resource pack."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.errors import OverhangError
from game.paths import PACKS
from game.ui.settings import SettingsFile

if TYPE_CHECKING:
    from game.blocks.textures import Pack


def installed_packs() -> list[str]:
    found = (path for path in PACKS.glob("*") if path.is_dir() or path.suffix.lower() == ".zip")
    return sorted((path.name for path in found), key=str.casefold)


class PackLoader:
    def __init__(self, settings: SettingsFile) -> None:
        self._settings = settings
        self._asked_for: Path | None = None
        self._loading: Future[Pack] | None = None

    def advance(self) -> bool:
        """Once a frame. Returns whether the textures have changed."""
        if (wanted := self._settings.now.pack_path) != self._asked_for:
            from game.exchange.resource_pack import load_pack

            tell = partial(setattr, self._settings, "problem")
            thread = ThreadPoolExecutor(1, thread_name_prefix="pack")
            self._asked_for, self._loading = wanted, thread.submit(load_pack, wanted, tell)
            thread.shutdown(wait=False)
        if self._loading is None or not self._loading.done():
            return False
        from game.view.block_art import block_art

        loaded, self._loading = self._loading, None
        try:
            block_art().use(loaded.result())
        except OverhangError as error:
            self._settings.problem = str(error)
            self._settings.change(resource_pack="")
        return True
