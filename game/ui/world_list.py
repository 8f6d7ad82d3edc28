"""The saved worlds in the start menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from panda3d.core import NodePath

from game.errors import SaveError
from game.ui.widgets import FAINT, LEFT, PADDING, RIGHT, Button, Label
from game.world.saves import SavedWorld

ROWS = 6
TITLE_Y, FIRST_ROW_Y, ROW_SPACING = 0.285, 0.202, 0.092


class WorldList:
    def __init__(
        self,
        parent: NodePath,
        width: float,
        worlds: list[SavedWorld],
        load: Callable[[Path], None],
        complain: Callable[[str], None],
    ) -> None:
        self._worlds, self._load, self._complain = worlds, load, complain
        self._first = 0
        self._room = width - 2 * PADDING
        self._rows: list[tuple[Button, Label, Label]] = []
        for row in range(min(ROWS, len(worlds))):
            at = (0, FIRST_ROW_Y - row * ROW_SPACING)
            button = Button(parent, at, (width, 0.08), "", partial(self._choose, row))
            name = Label(button.node, (-self._room / 2, 0.015), align=LEFT)
            details = Label(button.node, (-self._room / 2, -0.02), "", LEFT, FAINT, 0.02)
            self._rows.append((button, name, details))
        self.buttons = [button for button, _, _ in self._rows]
        self._position = Label(parent, (width / 2 - 0.125, TITLE_Y), "", RIGHT, FAINT, 0.02)
        if len(worlds) > ROWS:
            for text, x, rows in (("‹", -0.083, -ROWS), ("›", -0.025, ROWS)):
                turn = partial(self.scroll, rows)
                self.buttons.append(
                    Button(parent, (width / 2 + x, TITLE_Y), (0.05, 0.046), text, turn)
                )
        if not worlds:
            Label(parent, (0, 0), "Worlds that you create appear here.", colour=FAINT, size=0.024)
        self.scroll(0)

    def scroll(self, rows: int) -> None:
        self._first = max(0, min(self._first + rows, len(self._worlds) - ROWS))
        for (_, name, details), world in zip(self._rows, self._worlds[self._first :], strict=False):
            name.show(name.shortened(world.name, self._room))
            seed = "cannot be read" if isinstance(world.seed, SaveError) else f"seed {world.seed}"
            details.show(f"{world.played:%Y-%m-%d %H:%M}  ·  {seed}")
        if len(self._worlds) > ROWS:
            self._position.show(f"{self._first + 1}–{self._first + ROWS} of {len(self._worlds)}")

    def _choose(self, row: int) -> None:
        world = self._worlds[self._first + row]
        if isinstance(world.seed, SaveError):
            self._complain(str(world.seed))
        else:
            self._load(world.path)
