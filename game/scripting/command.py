"""One line of the table of typed commands."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from game.errors import InvalidValueError
from game.scripting.jobs import Reply


class UsageError(InvalidValueError):
    """The command's usage is shown in its place."""


class Command(NamedTuple):
    run: Callable[..., Reply]
    usage: str
    purpose: str
    # How many words may follow it.
    lengths: Iterable[int] = (0,)
    # What can stand at a position, counted from 1.
    choices: Callable[[int], Iterable[str]] = lambda position: ()
