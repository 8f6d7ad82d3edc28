"""The page on which blocks are chosen."""

import math
from functools import partial

from game.blocks.registry import Registry
from game.play.controls import SLOT_ACTIONS, Action
from game.play.hotbar import Hotbar
from game.play.inventory import EVERYTHING, Inventory
from game.ui.pages import Page
from game.ui.screen import Host
from game.ui.slots import SLOT_SPACING, HotbarRow, Slot
from game.ui.widgets import ACCENT, FAINT, PLAIN, WELL, Button, Label, Place, Rectangle
from game.view.devices import CLICK, Event, Kind

COLUMNS, ROWS = 12, 6
GRID_WIDTH, GRID_HEIGHT, GRID_TOP = COLUMNS * SLOT_SPACING, ROWS * SLOT_SPACING, 0.265
TABS_Y, HOTBAR_Y, SEARCH_AT = 0.302, -0.345, (0.271, 0.375)
SCROLL_X = GRID_WIDTH / 2 + 0.014
_SLOT_COLOUR = (0.3, 0.34, 0.4, 0.6)


def cell_place(index: int) -> Place:
    row, column = divmod(index, COLUMNS)
    return (column + 0.5) * SLOT_SPACING - GRID_WIDTH / 2, GRID_TOP - (row + 0.5) * SLOT_SPACING


class InventoryPage(Page):
    pauses = False

    def __init__(self, host: Host, registry: Registry, hotbar: Hotbar) -> None:
        super().__init__(host, (1.03, 0.85))
        self.add_panel("Blocks")
        self._registry, self._hotbar, self._inventory = registry, hotbar, Inventory(registry)
        self._search = self.add_box(self.node, SEARCH_AT, 0.4, "Search (Tab)")
        self._tabs, pitch = {}, GRID_WIDTH / len(self._inventory.groups)
        for index, group in enumerate(self._inventory.groups):
            at, size = ((index + 0.5) * pitch - GRID_WIDTH / 2, TABS_Y), (pitch - 0.005, 0.05)
            show = partial(self._show_group, group)
            self._tabs[group] = Button(self.node, at, size, group.title(), show, text_size=0.023)
        make = partial(Slot, registry=registry, colour=_SLOT_COLOUR)
        self._cells = [make(self.node, cell_place(index)) for index in range(COLUMNS * ROWS)]
        track = (SCROLL_X, GRID_TOP - GRID_HEIGHT / 2), (0.014, GRID_HEIGHT)
        self._track = Button(self.node, *track, "", lambda: None, WELL)
        self._thumb = Rectangle(self.node, *track, FAINT)
        self._title = Label(self.node, (0, -0.255))
        self._row = HotbarRow(self.node, HOTBAR_Y, hotbar, make)
        self._carried = Slot(self.node, (0, 0), registry, (0, 0, 0, 0))
        self.buttons += [*self._tabs.values(), *self._cells, *self._row.slots, self._track]
        # What the button was pressed on, while it is held.
        self._grabbed: Button | None = None
        self._group, self._first_row = EVERYTHING, 0
        self._listed_for: tuple[str, str] | None = None
        self._blocks: list[int] = []

    def handle(self, event: Event) -> None:
        action = self.host.settings.now.action_of(event.name) if event.kind is Kind.DOWN else None
        if event == CLICK:
            self._grabbed, self.focus = self.aimed, None
            super().handle(event)
        elif event == Event(Kind.UP, "mouse1"):
            self._let_go()
        elif event.kind is Kind.DOWN and event.name in ("wheel_up", "wheel_down"):
            self._first_row += 1 if event.name == "wheel_down" else -1
        elif self.focus is not None and event[:2] == (Kind.STROKE, "enter"):
            self._take_first()
        elif self.focus is None and action is Action.INVENTORY:
            self.dismiss()
        elif self.focus is None and action in SLOT_ACTIONS:
            self._hotbar.select(SLOT_ACTIONS.index(action))
            self._take(self.aimed)
        else:
            super().handle(event)

    def draw(self) -> None:
        self._list_blocks()
        rows = max(math.ceil(len(self._blocks) / COLUMNS), ROWS)
        if self._grabbed is self._track:
            self._first_row = round((GRID_TOP - self.pointer[1]) / GRID_HEIGHT * rows - ROWS / 2)
        self._first_row = min(max(self._first_row, 0), rows - ROWS)
        middle = GRID_TOP - GRID_HEIGHT * (self._first_row + ROWS / 2) / rows
        self._thumb.place((SCROLL_X, middle), (0.014 * (rows > ROWS), GRID_HEIGHT * ROWS / rows))
        shown = iter(self._blocks[self._first_row * COLUMNS :])
        for cell in self._cells:
            cell.show(next(shown, None))
        for group, tab in self._tabs.items():
            tab.recolour(ACCENT if group == self._group and not self._search.text else PLAIN)
        self._row.draw()
        super().draw()
        self._carried.show(self._block_in(self._grabbed))
        self._carried.node.set_pos(*self.pointer, 0)
        block = self._block_in(self._grabbed) or self._block_in(self.aimed)
        hint = "Click a block, or drag it to a slot." if self._blocks else "No block has that name."
        self._title.show(hint if block is None else self._registry.states[block].title)

    @staticmethod
    def _block_in(button: Button | None) -> int | None:
        return button.block if isinstance(button, Slot) else None

    def _list_blocks(self) -> None:
        if self._listed_for != (wanted := (self._group, self._search.text)):
            self._listed_for, self._blocks, self._first_row = (
                wanted,
                self._inventory.find(*wanted),
                0,
            )

    def _show_group(self, group: str) -> None:
        self._group = group
        self._search.replace("")

    def _take(self, button: Button | None) -> None:
        if (block := self._block_in(button)) is not None:
            self._hotbar.blocks[self._hotbar.selected] = block

    def _take_first(self) -> None:
        self._list_blocks()
        if self._blocks:
            self._hotbar.blocks[self._hotbar.selected] = self._blocks[0]
            self.dismiss()

    def _let_go(self) -> None:
        grabbed, self._grabbed, target, slots = self._grabbed, None, self.aimed, self._row.slots
        if isinstance(target, Slot) and target in slots:
            self._hotbar.select(slots.index(target))
            if isinstance(grabbed, Slot) and grabbed in slots:  # the two change places
                self._hotbar.blocks[slots.index(grabbed)] = self._hotbar.held
            self._take(grabbed)
        elif grabbed is target:
            self._take(grabbed)
