"""What a block becomes when its build is turned or mirrored."""

from collections.abc import Mapping

from game.blocks.faces import FACINGS
from game.blocks.types import BlockState

# Where each level direction ends up.
CLOCKWISE = dict(zip(FACINGS, FACINGS[1:] + FACINGS[:1], strict=True))
MIRRORS = {"x": {"east": "west", "west": "east"}, "z": {"north": "south", "south": "north"}}
_OTHER_AXIS = {"x": "z", "z": "x"}
_OTHER_HAND = {"left": "right", "right": "left"}


def _renamed(state: BlockState, words: Mapping[str, str]) -> BlockState:
    """A direction may be a setting's value, or, for a fence, its name."""
    settings = {
        words.get(key, key): "_".join(words.get(word, word) for word in value.split("_"))
        for key, value in state.settings.items()
    }
    return state.changed(**settings)


def turned(state: BlockState) -> BlockState:
    """By a quarter, clockwise as seen from above."""
    return _renamed(state, CLOCKWISE | _OTHER_AXIS)


def mirrored(state: BlockState, axis: str) -> BlockState:
    return _renamed(state, MIRRORS[axis] | _OTHER_HAND)
