"""The saved worlds in the start menu."""

from collections.abc import Callable
from functools import partial

from panda3d.core import NodePath

from game.ui.widgets import FAINT, LEFT, RIGHT, WELL, Button, Label, Place, Rectangle
from game.world.saves import SavedWorld
from game.world.thumbnail import decode_thumbnail

ROWS = 5
TITLE_Y, FIRST_ROW_Y, ROW_SPACING = 0.285, 0.192, 0.111
ROW_HEIGHT, MORE_WIDTH, PICTURE_WIDTH = 0.1, 0.05, 0.16
Choose = Callable[[SavedWorld], None]


def details_of(world: SavedWorld) -> str:
    played = f"{world.played:%Y-%m-%d %H:%M}"
    if world.fault is not None:
        return f"{played}\nIt cannot be read"
    return f"{world.kind[:12].title()}  ·  {played}\nSeed {world.seed}"


class Thumbnail:
    def __init__(self, parent: NodePath, at: Place, width: float) -> None:
        Rectangle(parent, at, (width, width * 9 / 16), WELL)
        self._picture = Rectangle(parent, at, (width, width * 9 / 16))

    def show(self, world: SavedWorld) -> None:
        if picture := decode_thumbnail(world.thumbnail):
            self._picture.paint(picture)
        self._picture.node.set_alpha_scale(picture is not None)


class _Row:
    def __init__(self, parent: NodePath, y: float, width: float) -> None:
        self.node = parent.attach_new_node("row")
        size, left = (width - MORE_WIDTH - 0.004, ROW_HEIGHT), -width / 2
        self.play = Button(self.node, (left + size[0] / 2, y), size, "", lambda: None)
        at = (width / 2 - MORE_WIDTH / 2, y)
        self.more = Button(self.node, at, (MORE_WIDTH, ROW_HEIGHT), "···", lambda: None)
        self._thumbnail = Thumbnail(self.node, (left + 0.005 + PICTURE_WIDTH / 2, y), PICTURE_WIDTH)
        self._room, x = size[0] - PICTURE_WIDTH - 0.025, left + PICTURE_WIDTH + 0.017
        self._name = Label(self.node, (x, y + 0.027), align=LEFT, size=0.026)
        self._details = Label(self.node, (x, y - 0.004), "", LEFT, FAINT, 0.0195)

    def show(self, world: SavedWorld, play: Choose, manage: Choose) -> None:
        self.node.show()
        self.play.on_click, self.more.on_click = partial(play, world), partial(manage, world)
        self._thumbnail.show(world)
        self._name.show(self._name.shortened(world.name, self._room))
        self._details.show(details_of(world))


class WorldList:
    def __init__(self, parent: NodePath, width: float, play: Choose, manage: Choose) -> None:
        self._worlds: list[SavedWorld] = []
        self._play, self._manage, self._first = play, manage, 0
        self._rows = [_Row(parent, FIRST_ROW_Y - row * ROW_SPACING, width) for row in range(ROWS)]
        self.buttons = [button for row in self._rows for button in (row.play, row.more)]
        self._pager = parent.attach_new_node("pager")
        self._position = Label(self._pager, (width / 2 - 0.125, TITLE_Y), "", RIGHT, FAINT, 0.02)
        for text, x, rows in (("‹", -0.083, -ROWS), ("›", -0.025, ROWS)):
            at, turn = (width / 2 + x, TITLE_Y), partial(self.scroll, rows)
            self.buttons.append(Button(self._pager, at, (0.05, 0.046), text, turn))
        self._empty = Label(parent, (0, 0), colour=FAINT, size=0.024)

    def show(self, worlds: list[SavedWorld]) -> None:
        self._worlds = worlds
        self._empty.show("" if worlds else "Worlds that you create appear here.")
        (self._pager.show if len(worlds) > ROWS else self._pager.hide)()
        self.scroll(0)

    def scroll(self, rows: int) -> None:
        self._first = max(0, min(self._first + rows, len(self._worlds) - ROWS))
        for index, row in enumerate(self._rows, self._first):
            if index < len(self._worlds):
                row.show(self._worlds[index], self._play, self._manage)
            else:
                row.node.hide()
        self._position.show(f"{self._first + 1}–{self._first + ROWS} of {len(self._worlds)}")
