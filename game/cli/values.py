"""Reads and checks the values of command-line options."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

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


def numbers(*limits: tuple[float, float]) -> Callable[[str], tuple[float, ...]]:
    def read(text: str) -> tuple[float, ...]:
        parts = text.split(",")
        if len(parts) != len(limits):
            raise ArgumentTypeError(f"{text!r} is not {len(limits)} numbers with commas between")
        return tuple(number(float, *ends)(part) for part, ends in zip(parts, limits, strict=True))

    return read


def folder(text: str) -> Path:
    path = Path(text).expanduser()
    if path.exists() and not path.is_dir():
        raise ArgumentTypeError(f"{text!r} is not a folder")
    return path


def output_file(*suffixes: str) -> Callable[[str], Path]:
    def read(text: str) -> Path:
        path = Path(text).expanduser()
        if path.suffix.lower().replace("jpeg", "jpg") not in suffixes:
            raise ArgumentTypeError(f"{text!r} does not end in {' or '.join(suffixes)}")
        if not path.parent.is_dir():
            raise ArgumentTypeError(f"there is no folder {str(path.parent)!r}")
        return path

    return read
