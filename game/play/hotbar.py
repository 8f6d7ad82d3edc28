"""The nine blocks at hand."""

from dataclasses import dataclass

SLOTS = 9
STARTING_BLOCKS = (
    "grass_block",
    "stone",
    "stone_bricks",
    "oak_planks",
    "bricks",
    "oak_stairs",
    "oak_log",
    "glass",
    "torch",
)


@dataclass
class Hotbar:
    blocks: list[int]
    selected: int = 0

    @property
    def held(self) -> int:
        return self.blocks[self.selected]

    def select(self, slot: int) -> None:
        self.selected = slot % SLOTS

    def pick(self, block: int) -> None:
        """Selects the slot that holds `block`, or puts it in the selected one."""
        if block in self.blocks:
            self.selected = self.blocks.index(block)
        else:
            self.blocks[self.selected] = block
