"""Which world a user asked for. Importing this module imports no numba."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from game.blocks.registry import Registry
from game.errors import InvalidValueError
from game.space import Spot
from game.terrain.recipes import DEFAULT_RECIPE, Design, load_recipe
from game.world.store import Store

if TYPE_CHECKING:
    from game.world.open_world import OpenWorld


class WorldChoice(NamedTuple):
    """The world at `path` (None: in memory). If it is new, `seed` and `recipe` make it."""

    path: Path | None
    seed: int | None = None
    recipe: str | Design | None = None
    # Where its spawn is to be.
    near: Spot | None = None

    @property
    def name(self) -> str:
        return self.path.stem if self.path else ""

    def check(self) -> None:
        """Refuses a faulty recipe, and a seed or recipe that an existing world does not have."""
        recipe = load_recipe(self.recipe, Registry()) if isinstance(self.recipe, str) else None
        if self.path is None or not self.path.exists():
            return
        with closing(Store.open(self.path, read_only=True)) as store:
            seed, saved_recipe = store.meta("seed"), store.meta("recipe")
        if self.seed not in (None, seed):
            fault = f"already exists with the seed {seed}. Leave out --seed"
        elif recipe is not None and recipe.model_dump(mode="json") != saved_recipe:
            fault = "already exists with another recipe. Leave out --recipe"
        else:
            return
        raise InvalidValueError(f"The world {self.name!r} {fault}, or choose another name.")

    def open(self, read_only: bool = False) -> "OpenWorld":
        from game.world.open_world import OpenWorld

        if self.path is not None and (read_only or self.path.exists()):
            return OpenWorld.open(self.path, read_only)
        return OpenWorld.create(self.path, self.seed, self.recipe or DEFAULT_RECIPE, self.near)
