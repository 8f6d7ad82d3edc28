"""Squares that show a block."""

from collections.abc import Callable

from panda3d.core import NodePath

from game.blocks.registry import Registry
from game.play.hotbar import SLOTS, Hotbar
from game.ui.widgets import WHITE, Button, Colour, Place, Rectangle
from game.view.block_art import block_art

SLOT_SIZE, SLOT_SPACING = 0.074, 0.079


class Slot(Button):
    def __init__(self, parent: NodePath, at: Place, registry: Registry, colour: Colour) -> None:
        super().__init__(parent, at, (SLOT_SIZE, SLOT_SIZE), "", lambda: None, colour)
        self.block: int | None = None
        self._registry = registry
        self._picture = Rectangle(self.node, (0, 0), (0.8 * SLOT_SIZE, 0.8 * SLOT_SIZE)).node
        self._picture.hide()

    def show(self, block: int | None) -> None:
        if block is None:
            self._picture.hide()
        elif block != self.block:
            self._picture.set_texture(block_art().icon(self._registry.states[block].name), 1)
            self._picture.show()
        self.block = block


def slot_x(slot: int) -> float:
    return (slot - SLOTS // 2) * SLOT_SPACING


class HotbarRow:
    def __init__(
        self, parent: NodePath, y: float, hotbar: Hotbar, make: Callable[[NodePath, Place], Slot]
    ) -> None:
        self._hotbar = hotbar
        self.slots = [make(parent, (slot_x(slot), y)) for slot in range(SLOTS)]
        self._frame = parent.attach_new_node("selection")
        for side in (-SLOT_SIZE / 2, SLOT_SIZE / 2):
            Rectangle(self._frame, (side, y), (0.005, SLOT_SIZE + 0.005), WHITE)
            Rectangle(self._frame, (0, y + side), (SLOT_SIZE + 0.005, 0.005), WHITE)

    def draw(self) -> None:
        for slot, block in zip(self.slots, self._hotbar.blocks, strict=True):
            slot.show(block)
        self._frame.set_x(slot_x(self._hotbar.selected))
