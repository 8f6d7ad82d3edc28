"""The blocks that a player can choose from."""

from game.blocks.registry import Registry
from game.blocks.types import UNLISTED, known_states

EVERYTHING = "all"


class Inventory:
    def __init__(self, registry: Registry) -> None:
        # In the order of blocks.toml, whatever ids a saved world has.
        listed = [
            state
            for name, state in known_states().items()
            if name == state.type_name and state.type.group != UNLISTED
        ]
        self._items = {registry.id_of_state(state): state for state in listed}
        self.groups = (EVERYTHING, *dict.fromkeys(state.type.group for state in listed))

    def find(self, group: str = EVERYTHING, search: str = "") -> list[int]:
        """Those of the group. A search looks in all, for every word in a block's title or group."""
        words = search.lower().replace("_", " ").split()
        return [
            block
            for block, state in self._items.items()
            if all(word in f"{state.title.lower()} {state.type.group}" for word in words)
            and (words or group in (EVERYTHING, state.type.group))
        ]
