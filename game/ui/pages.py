"""Pages of widgets, of which a screen shows one at a time."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from panda3d.core import NodePath

from game.ui import keys
from game.ui.screen import Host
from game.ui.text_box import TextBox
from game.ui.widgets import LEFT, SHADE, Button, Label, Place, Rectangle
from game.view.devices import CLICK, Event, Kind

MARGIN, ROW_HEIGHT = 0.03, 0.054


class Page:
    # Whether a game waits while it is open.
    pauses: ClassVar[bool] = True

    def __init__(self, host: Host, size: Place) -> None:
        self.host, self.size = host, size
        self.node = NodePath("page")
        self.buttons: list[Button] = []
        self.boxes: list[TextBox] = []
        # The box that takes what is typed.
        self.focus: TextBox | None = None
        # For `Pages` to act on.
        self.is_dismissed = False
        self.next_page: Page | None = None

    @property
    def is_still(self) -> bool:
        return True

    @property
    def pointer(self) -> Place:
        x, y, _ = self.node.get_relative_point(
            self.host.window.interface, (*self.host.devices.pointer, 0)
        )
        return x, y

    @property
    def aimed(self) -> Button | None:
        pointer, interface = self.host.devices.pointer, self.host.window.interface
        return next((b for b in reversed(self.buttons) if b.is_under(pointer, interface)), None)

    def add_panel(self, title: str = "") -> Label:
        """The page's ground, over a veil, with the title in its corner."""
        Rectangle(self.node, (0, 0), (99, 99), (0, 0, 0, 0.3))
        Rectangle(self.node, (0, 0), self.size, SHADE)
        corner = (MARGIN - self.size[0] / 2, self.size[1] / 2 - 0.05)
        return Label(self.node, corner, title, LEFT, size=0.036)

    def add_box(self, parent: NodePath, at: Place, width: float, hint: str) -> TextBox:
        box = TextBox(parent, at, (width, ROW_HEIGHT), hint)
        box.on_click = partial(setattr, self, "focus", box)
        self.boxes.append(box)
        self.buttons.append(box)
        return box

    def opener(self, make: Callable[[], "Page"]) -> Callable[[], None]:
        return lambda: setattr(self, "next_page", make())

    def dismiss(self) -> None:
        self.is_dismissed = True

    def handle(self, event: Event) -> None:
        if event == Event(Kind.DOWN, keys.BACK):
            self.dismiss()
        elif event == CLICK and (button := self.aimed):
            self.host.speaker.play("click")
            button.on_click()
        elif event[:2] == (Kind.STROKE, "tab") and self.boxes:
            after = self.boxes.index(self.focus) + 1 if self.focus else 0
            self.focus = self.boxes[after % len(self.boxes)]
        elif self.focus is not None:
            self.focus.handle(event)

    def draw(self) -> None:
        self.node.set_scale(self.host.scale_for(self.size))
        aimed = self.aimed
        for button in self.buttons:
            button.highlight(button is aimed)
        for box in self.boxes:
            box.draw(box is self.focus)

    def close(self) -> None:
        self.node.remove_node()


class Pages:
    """A stack. Only the top page is shown, and only it gets input."""

    def __init__(self, parent: NodePath) -> None:
        self._root = parent.attach_new_node("pages")
        self._stack: list[Page] = []
        # The key that opens a page must not also type into it.
        self._is_fresh = False

    @property
    def top(self) -> Page | None:
        return self._stack[-1] if self._stack else None

    def push(self, page: Page) -> None:
        if self.top is not None:
            self.top.node.hide()
        self._stack.append(page)
        self._is_fresh = True
        page.node.reparent_to(self._root)
        page.draw()

    def handle(self, event: Event) -> None:
        self._is_fresh &= event.kind in (Kind.TEXT, Kind.STROKE)
        if (page := self.top) is None or self._is_fresh:
            return
        page.handle(event)
        if page.next_page is not None:
            opened, page.next_page = page.next_page, None
            self.push(opened)
        while self.top is not None and self.top.is_dismissed:
            self._stack.pop().close()
        if self.top is not None:
            self.top.node.show()

    def draw(self) -> None:
        if self.top is not None:
            self.top.draw()

    def clear(self) -> None:
        while self._stack:
            self._stack.pop().close()
