"""Reads and checks the values of command-line options."""

import os
from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from game.paths import PACKS
from game.space import EDGE, HEIGHT

Number = TypeVar("Number", int, float)


def number(kind: type[Number], low: float, high: float) -> Callable[[str], Number]:
    def read(text: str) -> Number:
        noun = "a whole number" if kind is int else "a number"
        refusal = ArgumentTypeError(f"{text!r} is not {noun} from {low:,} to {high:,}")
        try:
            value = kind(text)
        except ValueError:
            raise refusal from None
        if not low <= value <= high:
            raise refusal
        return value

    return read


def numbers(
    *limits: tuple[float, float], kind: type[float] = float
) -> Callable[[str], tuple[float, ...]]:
    def read(text: str) -> tuple[float, ...]:
        parts = text.split(",")
        if len(parts) != len(limits):
            raise ArgumentTypeError(f"{text!r} is not {len(limits)} numbers with commas between")
        return tuple(number(kind, *ends)(part) for part, ends in zip(parts, limits, strict=True))

    return read


cell = numbers((-EDGE, EDGE - 1), (0, HEIGHT - 1), (-EDGE, EDGE - 1), kind=int)


def names(text: str) -> tuple[str, ...]:
    """With commas between. Letter case, and spaces for underscores, make no difference."""
    tidy = ("_".join(name.lower().split()) for name in text.split(","))
    if not (found := tuple(dict.fromkeys(filter(None, tidy)))):
        raise ArgumentTypeError("it needs a name")
    return found


def any_path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111  Path's own raises for an unknown ~user


def pack_path(text: str) -> Path:
    """A path, or the name of an installed pack."""
    path = any_path(text)
    return PACKS / path if not path.exists() and (PACKS / path).exists() else path


def folder(text: str) -> Path:
    path = any_path(text)
    if path.exists() and not path.is_dir():
        raise ArgumentTypeError(f"{text!r} is not a folder")
    return path


def output_file(*suffixes: str) -> Callable[[str], Path]:
    def read(text: str) -> Path:
        path = any_path(text)
        if path.suffix.lower().replace("jpeg", "jpg") not in suffixes:
            raise ArgumentTypeError(f"{text!r} does not end in {' or '.join(suffixes)}")
        if not path.parent.is_dir():
            raise ArgumentTypeError(f"there is no folder {str(path.parent)!r}")
        return path

    return read
