"""Picks one of many names."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, TypeVar

from panda3d.core import Texture

from game.ui.pages import MARGIN, ROW_HEIGHT, Page
from game.ui.screen import Host
from game.ui.widgets import FAINT, LEFT, PADDING, Button, Label, Place, Rectangle
from game.view.devices import Event, Kind

Choice = TypeVar("Choice")
SIZE, COLUMNS, ROWS = (1.2, 0.8), 3, 10
_BUTTON = ((SIZE[0] - 2 * MARGIN) / COLUMNS - 0.008, 0.052)


def choice_place(index: int) -> Place:
    row, column = divmod(index, COLUMNS)
    return (column - 1) * (_BUTTON[0] + 0.008), 0.27 - row * (_BUTTON[1] + 0.007)


class ChoicePage(Page, Generic[Choice]):
    def __init__(
        self,
        host: Host,
        title: str,
        choices: Mapping[str, Choice],
        chosen: Callable[[Choice], None],
        icon: Callable[[Choice], Texture | None] = lambda choice: None,
    ) -> None:
        super().__init__(host, SIZE)
        self._choices, self._chosen, self._icon = choices, chosen, icon
        self._first_row, self._searched = 0, ""
        # Shown at the bottom, if all the choices fit.
        self.note = ""
        self.add_panel(title)
        self._search = self.focus = self.add_box(self.node, (0.37, 0.35), 0.4, "Search")
        self._count = Label(
            self.node, (MARGIN - SIZE[0] / 2, -0.345), "", LEFT, FAINT, 0.022, wrap=0.9
        )
        self._cells = []
        for index in range(COLUMNS * ROWS):
            pick = partial(self._pick, index)
            button = Button(self.node, choice_place(index), _BUTTON, "", pick, text_size=0.024)
            picture = Rectangle(button.node, (PADDING + 0.012 - _BUTTON[0] / 2, 0), (0.044, 0.044))
            self._cells.append((button, picture.node))
            self.buttons.append(button)
        self.buttons.append(
            Button(self.node, (0.47, -0.345), (0.2, ROW_HEIGHT), "Back", self.dismiss)
        )

    @property
    def _matches(self) -> list[str]:
        words = self._search.text.casefold().replace("_", " ").split()
        matches = [name for name in self._choices if all(word in name.casefold() for word in words)]
        return sorted(matches, key=lambda name: name.casefold().split() != words)

    def handle(self, event: Event) -> None:
        if event.kind is Kind.DOWN and event.name in ("wheel_up", "wheel_down"):
            self._first_row += -2 if event.name == "wheel_up" else 2
        elif event[:2] == (Kind.STROKE, "enter"):
            self._pick(0)
        else:
            super().handle(event)

    def draw(self) -> None:
        shown = self._shown()
        for index, (button, picture) in enumerate(self._cells):
            (button.node.show if index < len(shown) else button.node.hide)()
            if index < len(shown):
                button.label.show(button.label.shortened(shown[index], _BUTTON[0] - 0.09))
                icon = self._icon(self._choices[shown[index]])
                (picture.hide if icon is None else picture.show)()
                picture.set_texture(icon or Texture(), 1)
        more = len(self._matches) - len(shown)
        self._count.show(f"Scroll or search for {more} more" if more else self.note)
        super().draw()

    def _shown(self) -> list[str]:
        matches = self._matches
        if self._search.text != self._searched:
            self._first_row, self._searched = 0, self._search.text
        self._first_row = max(0, min(self._first_row, -(-len(matches) // COLUMNS) - ROWS))
        return matches[self._first_row * COLUMNS :][: COLUMNS * ROWS]

    def _pick(self, index: int) -> None:
        if index < len(shown := self._shown()):
            self.dismiss()
            self._chosen(self._choices[shown[index]])
