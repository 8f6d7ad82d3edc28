"""The choice of world type in the start menu, beside a map that follows the seed."""

from concurrent.futures import Future
from functools import partial

from panda3d.core import NodePath
from PIL.Image import Image

from game.terrain.recipes import DEFAULT_RECIPE, WORLD_TYPES
from game.ui.loading import Engine
from game.ui.widgets import ACCENT, FAINT, PLAIN, WELL, Button, Label, Place, Rectangle

MAP_SIDE, MAP_AT = 0.28, (0.14, -0.072)
BUTTON_SIZE, GAP = (0.131, 0.0496), 0.008


def button_place(recipe: str, panel_width: float) -> Place:
    row, column = divmod(WORLD_TYPES.index(recipe), 2)
    x = (BUTTON_SIZE[0] - panel_width) / 2 + column * (BUTTON_SIZE[0] + GAP)
    return x, MAP_AT[1] + (MAP_SIDE - BUTTON_SIZE[1]) / 2 - row * (BUTTON_SIZE[1] + GAP)


class WorldTypes:
    def __init__(self, parent: NodePath, width: float, engine: Engine) -> None:
        self.chosen = DEFAULT_RECIPE
        self.buttons = [
            Button(
                parent,
                button_place(name, width),
                BUTTON_SIZE,
                name.title(),
                partial(setattr, self, "chosen", name),
                text_size=0.022,
            )
            for name in WORLD_TYPES
        ]
        self._engine = engine
        Rectangle(parent, MAP_AT, (MAP_SIDE, MAP_SIDE), WELL)
        self._waiting = Label(parent, MAP_AT, colour=FAINT, size=0.021)
        self._map = Rectangle(parent, MAP_AT, (MAP_SIDE, MAP_SIDE))
        self._map.node.hide()
        self._asked_for: tuple[str, int] | None = None
        self._drawing: Future[Image] | None = None

    @property
    def is_still(self) -> bool:
        return self._drawing is None

    def draw(self, seed: int) -> None:
        for name, button in zip(WORLD_TYPES, self.buttons, strict=True):
            button.recolour(ACCENT if name == self.chosen else PLAIN)
        engine = self._engine
        self._waiting.show(f"Compiling: {engine.compiled_share:.0%}" if engine.is_compiling else "")
        if self._drawing is not None and self._drawing.done():
            self._map.paint(self._drawing.result())
            self._map.node.show()
            self._drawing = None
        # One map at a time, so that fast typing skips the seeds in between.
        if self._drawing is None and self._asked_for != (self.chosen, seed):
            self._asked_for = (self.chosen, seed)
            self._drawing = engine.preview(*self._asked_for)
