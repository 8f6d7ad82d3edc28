"""The keyboard and the mouse."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import NamedTuple

from direct.showbase.DirectObject import DirectObject
from panda3d.core import ModifierButtons, WindowProperties

from game.view.window import Window

# Capturing the pointer moves it, and that must not turn the view.
SETTLING_FRAMES = 2
# macOS has a true relative mode. Windows has none, and X11's needs an extension.
_RELATIVE_POINTER = sys.platform == "darwin"
_MOUSE_BUTTONS = ("mouse", "wheel")
_LABELS = {
    "mouse1": "Left click",
    "mouse2": "Middle click",
    "mouse3": "Right click",
    "lshift": "Left Shift",
    "rshift": "Right Shift",
    "lcontrol": "Left Ctrl",
    "rcontrol": "Right Ctrl",
    "lalt": "Left Alt",
    "ralt": "Right Alt",
}


class Kind(Enum):
    # A key by its place on a US keyboard, or a mouse button.
    DOWN = auto()
    UP = auto()
    # A key by its meaning in the user's layout, repeated while held. For editing text.
    STROKE = auto()
    TEXT = auto()
    FOCUS_LOST = auto()


class Event(NamedTuple):
    kind: Kind
    name: str = ""
    # For a stroke, the keys that were down at that moment.
    held: frozenset[str] = frozenset()


CLICK = Event(Kind.DOWN, "mouse1")


def is_function_key(name: str) -> bool:
    """Such a key types nothing, so it can do its job in a menu too."""
    return re.fullmatch(r"f\d+", name) is not None


class Devices(DirectObject):
    def __init__(self, window: Window) -> None:
        super().__init__()
        self.held: set[str] = set()
        self._window = window
        self._events: list[Event] = []
        self.is_captured = False
        self._settling = 0
        self._last_pointer = (0.0, 0.0)
        self._size = window.size
        self._focused = False
        # Not simply "has no focus": without a window manager, a window never gets it.
        self.has_lost_focus = False
        self._listen()
        window.around_reopening.append(self._listening_again)

    @contextmanager
    def _listening_again(self) -> Iterator[None]:
        yield
        self._listen()

    def _listen(self) -> None:
        self._focused = False
        thrower = self._window.app.buttonThrowers[0].node()
        # Or Shift and Ctrl would rename every other event while they are held.
        thrower.set_modifier_buttons(ModifierButtons())
        self._window.app.mouseWatcherNode.set_modifier_buttons(ModifierButtons())
        # Under names of our own, so that ursina's input handling sees none of them.
        for install, event, handler in (
            (thrower.set_raw_button_down_event, "key-down", self._on_down),
            (thrower.set_raw_button_up_event, "key-up", self._on_up),
            (thrower.set_button_down_event, "button-down", self._on_button_down),
            (thrower.set_button_up_event, "button-up", self._on_button_up),
            (thrower.set_button_repeat_event, "button-repeat", self._on_button_down),
            (thrower.set_keystroke_event, "text", self._on_text),
        ):
            install(event)
            self.accept(event, handler)
        thrower.set_specific_flag(False)

    @property
    def pointer(self) -> tuple[float, float]:
        """In the interface's units: 0 at the centre, and the window is 1 high."""
        (width, height), (x, y) = self._window.size, self._pointer_pixels()
        return (x - width / 2) / height, 0.5 - y / height

    def label(self, name: str) -> str:
        """What is printed on the key at that place, in the user's layout."""
        if len(name) == 1 and (
            mapped := self._window.output.get_keyboard_map().get_mapped_button(name)
        ):
            name = mapped.name
        return _LABELS.get(name) or name.replace("_", " ").capitalize()

    def take_events(self) -> list[Event]:
        """Once a frame."""
        focused = self._window.output.get_properties().foreground
        if self._focused and not focused:
            # Their release will go to another window.
            for name in list(self.held):
                self._on_up(name)
            self._events.append(Event(Kind.FOCUS_LOST))
        self.has_lost_focus = not focused and (self._focused or self.has_lost_focus)
        self._focused = focused
        events, self._events = self._events, []
        return events

    def capture_pointer(self, captured: bool) -> None:
        mode = WindowProperties.M_relative if _RELATIVE_POINTER else WindowProperties.M_confined
        self._window.output.request_properties(
            WindowProperties(
                cursor_hidden=captured, mouse_mode=mode if captured else WindowProperties.M_absolute
            )
        )
        self.is_captured, self._settling = captured, SETTLING_FRAMES

    def take_motion(self) -> tuple[float, float]:
        """How many pixels right and down the captured pointer has moved since the last call."""
        if self._size != self._window.size:
            self._size, self._settling = self._window.size, SETTLING_FRAMES
        (last_x, last_y), (x, y) = self._last_pointer, self._pointer_pixels()
        self._last_pointer = (x, y)
        centre = (self._size[0] // 2, self._size[1] // 2)
        if self.is_captured and not _RELATIVE_POINTER and (x, y) != centre:
            moved_back = self._window.output.move_pointer(0, *centre)
            self._last_pointer = centre if moved_back else (x, y)
        self._settling -= 1
        return (x - last_x, y - last_y) if self.is_captured and self._settling < 0 else (0.0, 0.0)

    def _pointer_pixels(self) -> tuple[float, float]:
        pointer = self._window.output.get_pointer(0)
        return pointer.x, pointer.y

    def _on_down(self, name: str) -> None:
        if name not in self.held:  # a held key repeats
            self.held.add(name)
            self._events.append(Event(Kind.DOWN, name))

    def _on_up(self, name: str) -> None:
        if name in self.held:
            self.held.remove(name)
            self._events.append(Event(Kind.UP, name))

    def _on_button_down(self, name: str) -> None:
        if name.startswith(_MOUSE_BUTTONS):
            self._on_down(name)
        else:
            self._events.append(Event(Kind.STROKE, name, frozenset(self.held)))

    def _on_button_up(self, name: str) -> None:
        if name.startswith(_MOUSE_BUTTONS):
            self._on_up(name)

    def _on_text(self, character: str) -> None:
        if character.isprintable():
            self._events.append(Event(Kind.TEXT, character))
