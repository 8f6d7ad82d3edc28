"""A whole number that is set by dragging."""

from collections.abc import Callable

from panda3d.core import NodePath

from game.ui.widgets import ACCENT, WELL, Button, Place, Rectangle


class Slider(Button):
    def __init__(
        self, parent: NodePath, at: Place, size: Place, values: range, moved: Callable[[int], None]
    ) -> None:
        super().__init__(parent, at, size, "", self._grab, WELL, text_size=0.025)
        self.is_held = False
        self._at, self._values, self._moved = at, values, moved
        self._filled = Rectangle(self.node, (0, 0), size, ACCENT)
        self.label.node.reparent_to(self.node)  # over the bar

    def drag_to(self, pointer: Place) -> None:
        share = min(max((pointer[0] - self._at[0]) / self.size[0] + 0.5, 0), 1)
        self._moved(self._values[round(share * (len(self._values) - 1))])

    def show(self, value: int) -> None:
        (width, height), values = self.size, self._values
        share = (value - values[0]) / (values[-1] - values[0])
        self._filled.place((width * (share - 1) / 2, 0), (width * share, height))

    def _grab(self) -> None:
        self.is_held = True
