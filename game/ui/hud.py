"""The crosshair, the hotbar and passing messages."""

import time

from panda3d.core import NodePath

from game.blocks.registry import Registry
from game.play.hotbar import SLOTS, Hotbar
from game.ui.screen import fit_to_window
from game.ui.widgets import WARNING, WHITE, Label, Rectangle
from game.view.block_textures import block_icon
from game.view.window import Window

SLOT_SIZE, SLOT_SPACING = 0.074, 0.079
SLOT_Y = 0.052
CROSSHAIR_PIXELS = (18, 2)
MESSAGE_SECONDS, FADE_SECONDS = 2.0, 0.5


class Hud:
    def __init__(self, window: Window, parent: NodePath, registry: Registry) -> None:
        self._window, self._registry = window, registry
        self._crosshair = self._make_crosshair(parent)
        self._bottom = parent.attach_new_node("bottom")
        self._bottom.set_y(-0.5)
        self._icons = []
        for slot in range(SLOTS):
            at = (self._slot_x(slot), SLOT_Y)
            Rectangle(self._bottom, at, (SLOT_SIZE, SLOT_SIZE), (0.03, 0.04, 0.06, 0.55))
            self._icons.append(Rectangle(self._bottom, at, (0.76 * SLOT_SIZE, 0.76 * SLOT_SIZE)))
        self._selection = self._bottom.attach_new_node("selection")
        for side in (-SLOT_SIZE / 2, SLOT_SIZE / 2):
            Rectangle(self._selection, (side, SLOT_Y), (0.005, SLOT_SIZE + 0.005), WHITE)
            Rectangle(self._selection, (0, SLOT_Y + side), (SLOT_SIZE + 0.005, 0.005), WHITE)
        self._message = Label(self._bottom, (0, 0.125))
        self._message_ends = 0.0
        self._warning = Label(self._bottom, (0, 0.24), colour=WARNING, size=0.024, wrap=1.2)
        self._blocks: list[int | None] = [None] * SLOTS
        self._held: int | None = None

    def say(self, message: str, seconds: float = MESSAGE_SECONDS) -> None:
        self._message.show(message)
        self._message_ends = time.monotonic() + seconds

    def warn(self, warning: str) -> None:
        """Stays until it is replaced."""
        self._warning.show(warning)

    def draw(self, hotbar: Hotbar, aiming: bool) -> None:
        fit_to_window(self._window, self._bottom)
        self._crosshair.set_scale(1 / self._window.size[1] if aiming else 1e-9)
        for slot, block in enumerate(hotbar.blocks):
            if block != self._blocks[slot]:
                self._blocks[slot] = block
                self._icons[slot].paint(block_icon(self._registry.states[block]))
        if self._held not in (None, hotbar.held):
            self.say(self._registry.names[hotbar.held].partition("[")[0].replace("_", " ").title())
        self._held = hotbar.held
        self._selection.set_x(self._slot_x(hotbar.selected))
        left = self._message_ends - time.monotonic()
        self._message.node.set_alpha_scale(min(max(left / FADE_SECONDS, 0), 1))

    @staticmethod
    def _slot_x(slot: int) -> float:
        return (slot - SLOTS // 2) * SLOT_SPACING

    @staticmethod
    def _make_crosshair(parent: NodePath) -> NodePath:
        """In pixels. White with a dark rim, so that it shows on snow, stone and basalt."""
        crosshair = parent.attach_new_node("crosshair")
        for rim, colour in ((2, (0, 0, 0, 0.5)), (0, WHITE)):
            length, thickness = (pixels + rim for pixels in CROSSHAIR_PIXELS)
            Rectangle(crosshair, (0, 0), (length, thickness), colour)
            Rectangle(crosshair, (0, 0), (thickness, length), colour)
        return crosshair
