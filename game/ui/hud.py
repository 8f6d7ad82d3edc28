"""The crosshair, the hotbar and passing messages."""

import time
from functools import partial

from panda3d.core import NodePath

from game.blocks.registry import Registry
from game.play.controls import Action
from game.play.hotbar import Hotbar
from game.ui.screen import Host
from game.ui.slots import HotbarRow, Slot
from game.ui.widgets import FAINT, LEFT, RIGHT, SHADE, WARNING, WHITE, Label, Rectangle, put

SLOT_Y = 0.052
CROSSHAIR_PIXELS = (18, 2)
MESSAGE_SECONDS, FADE_SECONDS = 2.0, 0.5
HINT_SECONDS = 40.0
_HINTS = {
    "Walk": (Action.FORWARD, Action.LEFT, Action.BACK, Action.RIGHT),
    "Jump; twice to fly": (Action.JUMP,),
    "Break": (Action.BREAK,),
    "Place": (Action.PLACE,),
    "Choose blocks": (Action.INVENTORY,),
    "Select a box": (Action.SELECT,),
    "Undo": (Action.UNDO,),
    "Map": (Action.MAP,),
    "Commands": (Action.COMMAND_LINE,),
}


class Hud:
    def __init__(self, host: Host, parent: NodePath, registry: Registry, hotbar: Hotbar) -> None:
        self._host, self._registry, self._hotbar = host, registry, hotbar
        self._crosshair = self._make_crosshair(parent)
        self._bottom = parent.attach_new_node("bottom")
        self._bottom.set_y(-0.5)
        self._slots = self._bottom.attach_new_node("slots")
        make = partial(Slot, registry=registry, colour=(0.03, 0.04, 0.06, 0.55))
        self._row = HotbarRow(self._slots, SLOT_Y, hotbar, make)
        self._message = Label(self._bottom, (0, 0.125))
        self._message_ends = 0.0
        self._warning = Label(self._bottom, (0, 0.2), colour=WARNING, size=0.024, wrap=1.0).carded()
        self._held = hotbar.held
        self._hint = self._make_hint(parent) if host.settings.now.controls_hint else None
        self._hint_seconds = 0.0

    @property
    def is_still(self) -> bool:
        return time.monotonic() > self._message_ends

    def say(self, message: str, seconds: float = MESSAGE_SECONDS) -> None:
        self._message.show(message)
        self._message_ends = time.monotonic() + seconds

    def warn(self, warning: str) -> None:
        """Stays until it is replaced."""
        self._warning.show(warning)

    def draw(self, seconds: float, aiming: bool) -> None:
        scale, height = self._host.scale_for((1.0, 0.5)), self._host.window.size[1]
        self._bottom.set_scale(scale)
        # Whole pixels, so that it stays sharp.
        self._crosshair.set_scale(max(1, round(scale * height / 800)) / height if aiming else 1e-9)
        self._row.draw()
        (self._slots.show if aiming else self._slots.hide)()
        if self._held != self._hotbar.held and aiming:
            self.say(self._registry.states[self._hotbar.held].title)
        self._held = self._hotbar.held
        left = self._message_ends - time.monotonic()
        self._message.node.set_alpha_scale(min(max(left / FADE_SECONDS, 0), 1))
        if self._hint is not None:
            self._draw_hint(self._hint, scale * aiming, seconds * aiming)

    def _draw_hint(self, hint: NodePath, scale: float, seconds: float) -> None:
        put(hint, (self._host.window.aspect / 2, 0.5), max(scale, 1e-9))
        self._hint_seconds += seconds
        if self._hint_seconds > HINT_SECONDS:
            hint.remove_node()
            self._hint = None
            self._host.settings.change(controls_hint=False)

    def _make_hint(self, parent: NodePath) -> NodePath:
        """In the upper right corner."""
        hint = parent.attach_new_node("hint")
        keys = [" ".join(map(self._host.key_for, actions)) for actions in _HINTS.values()]
        Rectangle(hint, (-0.21, -0.187), (0.38, 0.335), (*SHADE[:3], 0.6))
        Label(hint, (-0.255, -0.047), "\n".join([*keys, "Esc"]), RIGHT, WHITE, 0.023)
        Label(hint, (-0.235, -0.047), "\n".join([*_HINTS, "Pause, settings"]), LEFT, FAINT, 0.023)
        return hint

    @staticmethod
    def _make_crosshair(parent: NodePath) -> NodePath:
        """In pixels. White with a dark rim, so that it shows on snow, stone and basalt."""
        crosshair = parent.attach_new_node("crosshair")
        for rim, colour in ((2, (0, 0, 0, 0.5)), (0, WHITE)):
            length, thickness = (pixels + rim for pixels in CROSSHAIR_PIXELS)
            Rectangle(crosshair, (0, 0), (length, thickness), colour)
            Rectangle(crosshair, (0, 0), (thickness, length), colour)
        return crosshair
