"""The folder of the user's own recipes. Importing this module imports no numba."""

from pathlib import Path

from game.terrain.recipes import PLANETS, WORLD_TYPES
from game.world.file_names import FileKind

RECIPES = FileKind("recipe", ".toml")


class Shelf:
    def __init__(self, saves: Path) -> None:
        self.folder = saves / "recipes"
        # Where changes go that the user has not saved.
        self.unsaved_folder = self.folder / "unsaved"

    def saved(self) -> list[Path]:
        """The newest first."""
        return _newest_first(RECIPES.files(self.folder))

    def all(self) -> list[Path]:
        return _newest_first(RECIPES.files(self.folder) + RECIPES.files(self.unsaved_folder))

    def menu(self, with_unsaved: bool) -> dict[str, str | Path]:
        """The user's recipes and then the built-in ones, each under a name of its own."""
        own: dict[str, str | Path] = {
            path.stem + " (unsaved)" * self.is_unsaved(path): path
            for path in (self.all() if with_unsaved else self.saved())
        }
        built_in = [*PLANETS, *(name for name in WORLD_TYPES if name != "planet")]
        return own | {
            name.title() + " (built in)" * (name.title() in own): name for name in built_in
        }

    def is_unsaved(self, path: Path) -> bool:
        return path.resolve().parent == self.unsaved_folder.resolve()


def _newest_first(paths: list[Path]) -> list[Path]:
    return sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True)
