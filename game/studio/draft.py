"""The recipe and seed that are being edited. They are valid at every moment."""

import re
from collections import deque
from collections.abc import Callable
from functools import reduce
from itertools import count
from operator import getitem
from typing import Any, NamedTuple

from game.blocks.registry import Registry
from game.errors import InvalidValueError
from game.studio.controls import Address, Control, root_control
from game.terrain.recipes import Recipe, checked_recipe

MOST_UNDO_STEPS = 500


class Version(NamedTuple):
    recipe: Recipe
    seed: int


class Draft:
    def __init__(self, version: Version) -> None:
        # As it was last opened or saved.
        self.original = version
        self._registry = Registry()
        self._past: deque[Version] = deque(maxlen=MOST_UNDO_STEPS)
        self._undone: list[Version] = []
        self._is_dragging = self._drag_has_step = False
        self._show(version)

    @property
    def is_changed(self) -> bool:
        return self.version != self.original

    def set(self, address: Address, value: Any) -> None:
        self._edit(address[:-1], lambda holder: holder.__setitem__(address[-1], value))

    def add_to(self, collection: Control) -> Address:
        """Returns the address of the new entry."""
        entries, entry = collection.value, collection.new_entry(self.tables)
        if isinstance(entries, list):
            return self._append(collection.address, entries, entry)
        stem = next(reversed(entries), "new").rstrip("_0123456789")
        name = next(name for n in count(2) if (name := f"{stem}_{n}") not in entries)
        self.set(collection.address, entries | {name: entry})
        return (*collection.address, name)

    def _append(self, address: Address, entries: list[Any], entry: Any) -> Address:
        try:
            self.set(address, [*entries, entry])
        except InvalidValueError:
            if len(entries) < 2 or not isinstance(entry, dict):
                raise
            # The rows of a curve must differ, so the new one lies between the last two.
            between = {
                key: type(last)((entries[-2][key] + last) / 2) for key, last in entry.items()
            }
            self.set(address, [*entries[:-1], between, entry])
            return (*address, len(entries) - 1)
        return (*address, len(entries))

    def remove(self, address: Address) -> None:
        self._edit(address[:-1], lambda holder: holder.pop(address[-1]))

    def move(self, address: Address, to: int) -> None:
        """Within its list."""
        self._edit(address[:-1], lambda holder: holder.insert(to, holder.pop(address[-1])))

    def reseed(self, seed: int) -> None:
        self.replace(self.version._replace(seed=seed))

    def reset(self) -> None:
        self.replace(self.original)

    def drag(self, is_held: bool) -> None:
        """All changes while the pointer is held are one step to undo."""
        self._drag_has_step &= is_held
        self._is_dragging = is_held

    def replace(self, version: Version) -> None:
        if version != self.version:
            if not self._drag_has_step:
                self._past.append(self.version)
            self._drag_has_step = self._is_dragging
            self._undone.clear()
            self._show(version)

    def undo(self) -> None:
        if self._past:
            self._undone.append(self.version)
            self._show(self._past.pop())

    def redo(self) -> None:
        if self._undone:
            self._past.append(self.version)
            self._show(self._undone.pop())

    def _edit(self, address: Address, change: Callable[[Any], object]) -> None:
        tables: Any = self.version.recipe.model_dump(mode="json")
        change(reduce(getitem, address, tables))
        try:
            recipe = checked_recipe(tables, self._registry, "")
        except InvalidValueError as error:
            # Without the keys that lead to it: the user is looking at them.
            reason = re.sub(r"^: (\S+: )?", "", str(error))
            raise InvalidValueError(f"Not changed: {reason}") from error
        self.replace(self.version._replace(recipe=recipe))

    def _show(self, version: Version) -> None:
        self.version = version
        self.tables = version.recipe.model_dump(mode="json")
        self.root = root_control(version.recipe, self.tables)
