"""The choice of world type in the start menu, beside a map that follows the seed."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path

from panda3d.core import NodePath
from PIL.Image import Image

from game.blocks.registry import Registry
from game.errors import OverhangError
from game.studio.shelf import RECIPES, Shelf
from game.terrain.recipes import DEFAULT_RECIPE, PLANETS, WORLD_TYPES, load_design
from game.ui.loading import Engine
from game.ui.widgets import ACCENT, FAINT, PLAIN, WELL, Button, Label, Place, Rectangle

MAP_SIDE, MAP_AT = 0.28, (0.14, -0.072)
BUTTON_SIZE, GAP = (0.131, 0.04), 0.008
# After the world types: the user's newest or last chosen recipe, and the way to all others.
OWN, MORE = len(WORLD_TYPES), len(WORLD_TYPES) + 1


def button_place(slot: int, panel_width: float) -> Place:
    row, column = divmod(slot, 2)
    x = (BUTTON_SIZE[0] - panel_width) / 2 + column * (BUTTON_SIZE[0] + GAP)
    return x, MAP_AT[1] + (MAP_SIDE - BUTTON_SIZE[1]) / 2 - row * (BUTTON_SIZE[1] + GAP)


class WorldTypes:
    def __init__(
        self,
        parent: NodePath,
        width: float,
        engine: Engine,
        shelf: Shelf,
        browse: Callable[[], None],
    ) -> None:
        self.chosen = DEFAULT_RECIPE
        # The seed in the chosen recipe's file, and what is wrong with that file.
        self.own_seed: int | None = None
        self.fault = ""
        self._offered = [*WORLD_TYPES, str(next(iter(shelf.saved()), PLANETS[-1]))]
        actions: list[Callable[[], None]] = [partial(self._choose_slot, n) for n in range(MORE)]
        self.buttons = [
            Button(parent, button_place(slot, width), BUTTON_SIZE, "More…", act, text_size=0.021)
            for slot, act in enumerate([*actions, browse])
        ]
        self._engine = engine
        Rectangle(parent, MAP_AT, (MAP_SIDE, MAP_SIDE), WELL)
        self._waiting = Label(parent, MAP_AT, colour=FAINT, size=0.021)
        self._map = Rectangle(parent, MAP_AT, (MAP_SIDE, MAP_SIDE))
        self._map.node.hide()
        self._has_news = False
        self._asked_for: tuple[str, int] | None = None
        self._drawing: Future[Image] | None = None

    @property
    def is_still(self) -> bool:
        return self._drawing is None or (self._engine.is_compiling and not self._has_news)

    def choose(self, recipe: str | Path) -> None:
        self.chosen, self.own_seed, self.fault = str(recipe), None, ""
        if self.chosen not in self._offered:
            self._offered[OWN] = self.chosen
        try:
            self.own_seed = load_design(recipe, Registry()).seed
        except OverhangError as error:
            self.fault = str(error)

    def _choose_slot(self, slot: int) -> None:
        self.choose(self._offered[slot])

    def draw(self, seed: int) -> None:
        for recipe, button in zip(self._offered, self.buttons, strict=False):
            name = Path(recipe).stem if recipe.endswith(RECIPES.suffix) else recipe.title()
            button.label.show(button.label.shortened(name, BUTTON_SIZE[0] - GAP))
            button.recolour(ACCENT if recipe == self.chosen else PLAIN)
        engine = self._engine
        tenths = round(engine.compiled_share, 1)
        self._has_news = self._waiting.show(f"Compiling: {tenths:.0%}" * engine.is_compiling)
        if self._drawing is not None and self._drawing.done():
            drawing, self._drawing = self._drawing, None
            self._map.node.hide()
            with suppress(OverhangError):  # `fault` tells of it
                self._map.paint(drawing.result())
                self._map.node.show()
        # One map at a time, so that fast typing skips the seeds in between.
        if self._drawing is None and self._asked_for != (self.chosen, seed):
            self._asked_for = (self.chosen, seed)
            self._drawing = engine.preview(*self._asked_for)
