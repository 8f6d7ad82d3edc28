"""What every screen has in common."""

from abc import ABC, abstractmethod
from functools import cache

from panda3d.core import NodePath
from PIL import Image

from game.paths import ASSETS
from game.ui.widgets import Button, Rectangle
from game.view.devices import Devices, Event, Kind
from game.view.window import Window

# Screens are laid out for a window at least this wide, and shrink to fit a narrower one.
LAYOUT_ASPECT = 4 / 3


class Screen(ABC):
    # Frames a second that it needs at most, or None for as many as it can get.
    frame_cap: int | None = 60

    def __init__(self, window: Window) -> None:
        self.window = window
        self.root: NodePath = window.interface.attach_new_node("screen")

    @abstractmethod
    def update(self, seconds: float, events: list[Event]) -> None:
        """Once a frame, with the time and the input since the last one."""

    def close(self) -> None:
        self.root.remove_node()


def fit_to_window(window: Window, node: NodePath) -> None:
    node.set_scale(min(1.0, window.aspect / LAYOUT_ASPECT))


def run_buttons(
    window: Window, devices: Devices, buttons: list[Button], event: Event | None
) -> None:
    """Lights the button under the pointer, and calls it if `event` is a click."""
    pointer = devices.pointer
    aimed = next((button for button in buttons if button.is_under(pointer, window.interface)), None)
    for button in buttons:
        button.highlight(button is aimed)
    if aimed is not None and event == Event(Kind.DOWN, "mouse1"):
        aimed.on_click()


@cache
def picture(name: str) -> Image.Image:
    with Image.open(ASSETS / "pictures" / name) as file:
        return file.convert("RGBA")


class Backdrop:
    """A landscape that fills the window, with the game's name over it."""

    LOGO_WIDTH = 0.86

    def __init__(self, window: Window, parent: NodePath, logo_y: float) -> None:
        self._window = window
        self._landscape = Rectangle(parent, (0, 0), (1, 1))
        self._landscape.paint(picture("menu.jpg"))
        # Widgets go under this node.
        self.front: NodePath = parent.attach_new_node("front")
        logo = picture("logo.png")
        size = (self.LOGO_WIDTH, self.LOGO_WIDTH * logo.height / logo.width)
        Rectangle(self.front, (0, logo_y), size).paint(logo)
        self.fit()

    def fit(self) -> None:
        aspect = picture("menu.jpg").width / picture("menu.jpg").height
        height = max(1.0, self._window.aspect / aspect)
        self._landscape.place((0, 0), (height * aspect, height))
        fit_to_window(self._window, self.front)
