"""A line of text that the user edits."""

import re
from contextlib import suppress

import pyperclip
from panda3d.core import NodePath

from game.ui.widgets import (
    ACCENT,
    FAINT,
    LEFT,
    PADDING,
    TEXT_SIZE,
    WELL,
    Button,
    Label,
    Place,
    Rectangle,
)
from game.view.devices import Event, Kind

MOST_CHARACTERS = 200
_SHORTCUT_KEYS = {"lcontrol", "rcontrol", "lmeta", "rmeta"}


def is_shortcut(event: Event) -> bool:
    return event.kind is Kind.STROKE and bool(event.held & _SHORTCUT_KEYS)


class TextBox(Button):
    def __init__(
        self, parent: NodePath, at: Place, size: Place, hint: str, text_size: float = TEXT_SIZE
    ) -> None:
        super().__init__(parent, at, size, "", lambda: None, WELL)
        self.text = ""
        self._caret = 0
        # After Ctrl+A, until the next key.
        self._all_selected = False
        padding = PADDING * (text_size / TEXT_SIZE) ** 2
        self._left, self._room = padding - size[0] / 2, size[0] - 2 * padding
        self.hint = Label(self.node, (self._left, 0), hint, LEFT, (*FAINT[:3], 0.55), text_size)
        self._selection = Rectangle(self.node, (0, 0), size, ACCENT)
        self._line = Label(self.node, (self._left, 0), align=LEFT, size=text_size)
        self._caret_mark = Rectangle(self.node, (0, 0), (0.002, 0.6 * size[1]))

    def replace(self, text: str, selected: bool = False) -> None:
        self.text, self._caret, self._all_selected = text, len(text), selected

    def insert(self, text: str) -> None:
        text = "".join(filter(str.isprintable, text))[: MOST_CHARACTERS - len(self.text)]
        self.text = self.text[: self._caret] + text + self.text[self._caret :]
        self._caret += len(text)

    def handle(self, event: Event) -> None:
        kind, name, _ = event
        erases = kind is Kind.STROKE and name in ("backspace", "delete")
        if self._all_selected and (
            kind is Kind.TEXT or erases or (is_shortcut(event) and name == "v")
        ):
            self.replace("")
        if is_shortcut(event) and name == "a":
            self._all_selected = True
        elif kind is Kind.TEXT:
            self.insert(name)
        elif is_shortcut(event) and name == "v":
            with suppress(pyperclip.PyperclipException):  # Linux without xclip has nothing to paste
                self.insert(pyperclip.paste())
        elif is_shortcut(event) and name == "backspace":
            kept = re.sub(r"\S*\s*$", "", self.text[: self._caret], count=1)
            self.text, self._caret = kept + self.text[self._caret :], len(kept)
        elif kind is Kind.STROKE:
            self._stroke(name)

    def _stroke(self, key: str) -> None:
        before, after = self.text[: self._caret], self.text[self._caret :]
        self._all_selected &= key not in ("home", "end", "arrow_left", "arrow_right")
        if key == "backspace":
            self.text, self._caret = before[:-1] + after, len(before[:-1])
        elif key == "delete":
            self.text = before + after[1:]
        elif key in ("home", "end"):
            self._caret = 0 if key == "home" else len(self.text)
        elif key in ("arrow_left", "arrow_right"):
            self._caret = len(before[:-1]) if key == "arrow_left" else len(before + after[:1])

    def draw(self, focused: bool) -> None:
        start = 0
        while self._line.width_of(self.text[start : self._caret]) > self._room:
            start += 1
        stop = len(self.text)
        while self._line.width_of(self.text[start:stop]) > self._room:
            stop -= 1
        self._line.show(self.text[start:stop])
        width = self._line.width_of(self.text[start:stop]) * (self._all_selected and focused)
        self._selection.place((self._left + width / 2, 0), (width, 0.7 * self.size[1]))
        self.hint.node.set_alpha_scale(not self.text)
        self._caret_mark.node.set_x(
            self._left + self._line.width_of(self.text[start : self._caret])
        )
        self._caret_mark.node.set_alpha_scale(focused)
