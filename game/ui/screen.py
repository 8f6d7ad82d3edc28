"""What every screen has in common."""

from abc import ABC, abstractmethod
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from panda3d.core import NodePath
from PIL import Image

from game.paths import ASSETS
from game.play.controls import Action
from game.ui.settings import SettingsFile
from game.ui.widgets import Place, Rectangle
from game.view.devices import Devices, Event
from game.view.speaker import Speaker
from game.view.window import Window

if TYPE_CHECKING:
    from game.ui.pages import Page

# The most room that any screen needs. All shrink to fit a narrower window.
WHOLE: Place = (4 / 3, 1.0)
LOGO_WIDTH = 0.86


class Host(NamedTuple):
    """What the program hands to each screen."""

    window: Window
    devices: Devices
    speaker: Speaker
    settings: SettingsFile

    def scale_for(self, size: Place) -> float:
        """The interface's scale, or less if something of that size would not fit the window."""
        wanted = self.settings.now.interface_scale / 100
        return min(wanted, self.window.aspect / size[0], 1 / size[1])

    def key_for(self, action: Action) -> str:
        return self.devices.label(self.settings.now.keys[action])


class Screen(ABC):
    def __init__(self, host: Host) -> None:
        self.host = host
        # Whether the user has chosen to leave without saving.
        self.is_abandoned = False
        self.root: NodePath = host.window.interface.attach_new_node("screen")

    @property
    def frame_cap(self) -> int:
        """Frames a second that it needs at most, or 0 for as many as it can get."""
        return 60

    @property
    def is_still(self) -> bool:
        """Whether its picture stays the same until the player does something."""
        return False

    @property
    def keeps_last_picture(self) -> bool:
        """Whether that of the screen before it will do for now."""
        return False

    @abstractmethod
    def update(self, seconds: float, events: list[Event]) -> None:
        """Once a frame, with the time and the input since the last one."""

    def save_now(self) -> None:  # noqa: B027
        """Whatever leaving would lose. Raises SaveError if it cannot."""

    def ask(self, page: "Page") -> None:
        """Shows a page that needs an answer. Only a screen that saves has to."""
        raise NotImplementedError

    def report(self, problem: str) -> bool:
        """Tells the player. Returns False if this screen has no place for that."""
        return False

    def close(self) -> None:
        self.root.remove_node()


@cache
def picture(name: str) -> Image.Image:
    with Image.open(ASSETS / "pictures" / name) as file:
        return file.convert("RGBA")


def add_logo(parent: NodePath, y: float) -> None:
    logo = picture("logo.png")
    Rectangle(parent, (0, y), (LOGO_WIDTH, LOGO_WIDTH * logo.height / logo.width)).paint(logo)


class Backdrop:
    """A landscape from the game that fills the window."""

    def __init__(self, window: Window, parent: NodePath) -> None:
        self._window = window
        self._landscape = Rectangle(parent, (0, 0), (1, 1))
        landscape = picture("menu.jpg")
        self._landscape.paint(landscape)
        self._aspect = landscape.width / landscape.height
        self.fit()

    def fit(self) -> None:
        height = max(1.0, self._window.aspect / self._aspect)
        self._landscape.place((0, 0), (height * self._aspect, height))
