"""Errors whose message is meant for the user."""

from collections.abc import Iterable
from difflib import get_close_matches

MOST_LISTED = 40


class OverhangError(Exception):
    """Something the user can put right. Commands and menus show the message as it is."""


class InvalidValueError(OverhangError, ValueError):
    """A name, number or file's content that cannot be used."""


class OutsideWorldError(InvalidValueError, IndexError):
    """Coordinates at which there can be no block."""


class SaveError(OverhangError):
    """A world's file cannot be created, read or written."""


class DamageError(SaveError):
    """A world's file does not hold what was saved."""

    def __init__(self, name: object, fault: str) -> None:
        super().__init__(name, fault)
        self.fault = fault

    def __str__(self) -> str:
        return f"{self.args[0]} is damaged: {self.fault}. A backup can restore it."


class NewerVersionError(SaveError):
    """A world's file is in a format that this version does not know."""


def unknown_name(kind: str, name: str, known: Iterable[str]) -> InvalidValueError:
    """The error for a name that is not among `known`, with the nearest one that is."""
    known = sorted(known)
    with_word = sorted((each for each in known if name.lower() in each.split("_")), key=len)
    nearest = with_word[:3] or get_close_matches(name, known, n=1)
    if nearest:
        hint = f" Did you mean {' or '.join(map(repr, nearest))}?"
    else:
        hint = f" Known: {', '.join(known)}." if 0 < len(known) <= MOST_LISTED else ""
    return InvalidValueError(f"There is no {kind} {name!r}.{hint}")
