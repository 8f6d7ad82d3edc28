"""Reads the numbers and places in a typed command."""

import math
import re
from collections.abc import Sequence

from game.errors import InvalidValueError
from game.play.clock import NAMED_HOURS
from game.space import EDGE, Point


def number(word: str, low: float, high: float, what: str) -> float:
    try:
        value = float(word)
    except ValueError:
        value = math.nan
    if not low <= value <= high:
        raise InvalidValueError(f"{what} is a number from {low:,} to {high:,}, not {word!r}.")
    return value


def is_coordinate(word: str) -> bool:
    return re.match(r"~|[-+]?\.?\d", word) is not None


def coordinate(word: str, here: float, limits: tuple[int, int], axis: str) -> float:
    """`~` is `here`, and `~5` is five more."""
    low, high = limits
    if not word.startswith("~"):
        return number(word, low, high, axis)
    value = here + number(word[1:] or "0", low - high, high - low, f"What follows ~ in {axis}")
    if not low <= value < high + 1:
        raise InvalidValueError(f"{axis} lies between {low:,} and {high:,}, and {word} does not.")
    return value


def point(words: Sequence[str], here: Point, up: tuple[int, int]) -> Point:
    across = (-EDGE, EDGE - 1)
    x, y, z = map(coordinate, words, here, (across, up, across), "xyz")
    return x, y, z


def hour(word: str) -> float:
    """A name such as `noon`, a number, or hours and minutes."""
    if word in NAMED_HOURS:
        return NAMED_HOURS[word]
    if clock := re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)", word):
        return int(clock[1]) + int(clock[2]) / 60
    return number(word, 0, 24, "The hour") % 24
