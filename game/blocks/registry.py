"""The names and ids of one world's blocks."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from game.blocks.models import Model
from game.blocks.properties import known_tables
from game.blocks.types import SETTINGS, BlockState, known_states
from game.errors import unknown_name

AIR = 0
_WHOLE = (int, np.integer)


class Registry:
    """A saved world keeps its ids: `saved_names` come first, then blocks added since.

    A saved name that this version lacks keeps its id too, and looks like the block `unknown`.
    """

    def __init__(self, saved_names: Sequence[str] = ()) -> None:
        known = known_states()
        self.names = tuple(dict.fromkeys([*saved_names, *known]))
        self.states = tuple(known.get(name, known["unknown"]) for name in self.names)
        self._ids = {name: block for block, name in enumerate(self.names)}
        self._id_of_spelling = lru_cache(1024)(self._look_up)

    @cached_property
    def properties(self) -> NDArray[np.void]:
        """A PROPERTIES record for each id."""
        rows = {name: row for row, name in enumerate(known_states())}
        table = known_tables().properties[[rows.get(name, rows["unknown"]) for name in self.names]]
        table["variant"] = np.array([self._ids[name] for name in rows])[table["variant"]]
        return table

    @property
    def models(self) -> Model:
        return known_tables().models

    def single_id(self, block: object) -> int | None:
        """For one name or one sound id, and None for anything else."""
        if isinstance(block, str):
            return self.id_of(block)
        return int(block) if isinstance(block, _WHOLE) and 0 <= block < len(self.names) else None

    def id_of(self, name: str) -> int:
        """`name` may be in any case, with spaces for underscores and settings in any order."""
        return self._ids[name] if name in self._ids else self._id_of_spelling(name)

    def _look_up(self, name: str) -> int:
        words, bracket, state = name.lower().partition("[")
        tidy = "_".join(words.split()).removeprefix("minecraft:") + bracket + "".join(state.split())
        if tidy in self._ids:
            return self._ids[tidy]
        parts = re.fullmatch(r"([^\[]+)\[(.*)]", tidy)
        if parts is None or parts[1] not in self._ids:
            raise unknown_name("block", name, {known.partition("[")[0] for known in self.names})
        block = self._ids[parts[1]]
        choices = SETTINGS[self.states[block].type.shape]
        known = [f"{key}={value}" for key, values in choices.items() for value in values]
        for setting in filter(None, parts[2].split(",")):
            if setting not in known:
                raise unknown_name(f"state of {parts[1]}", setting, known or ["none"])
            block = self.changed(block, **dict([setting.split("=")]))
        return block

    def changed(self, block: int, **settings: str) -> int:
        return self.id_of_state(self.states[block].changed(**settings))

    def id_of_state(self, state: BlockState) -> int:
        return self._ids[state.name]

    def item_of(self, block: int) -> int:
        """What a player holds in order to place `block`."""
        name = self.states[block].type_name
        upright = (state.type_name for state in self.states if state.type.on_walls == name)
        return self._ids[next(upright, name)]
