"""Turns what a player types into a 64-bit seed, by Minecraft's rule."""

import operator
import re
import secrets
import struct

from game.errors import InvalidValueError

SEEDS = range(-(2**63), 2**63)
_JAVA_BLANKS = "".join(map(chr, range(0x21)))
_WHOLE_NUMBER = re.compile(r"([+-]?)0*(\d{1,19})")


def random_seed() -> int:
    return secrets.randbits(64) + SEEDS.start


def java_string_hash(text: str) -> int:
    value = 0
    for (unit,) in struct.iter_unpack("<H", text.encode("utf-16-le", "surrogatepass")):
        value = (31 * value + unit) % 2**32
    return value - 2**32 if value >= 2**31 else value


def typed_seed(text: str) -> int | None:
    """The seed that `text` stands for, or None if it is blank."""
    text = text.strip(_JAVA_BLANKS)
    if not text:
        return None
    if (number := _WHOLE_NUMBER.fullmatch(text)) and int(number[1] + number[2]) in SEEDS:
        return int(number[1] + number[2])
    return java_string_hash(text)


def resolve_seed(seed: int | str | None, default: int | None = None) -> int:
    """A seed from a number or from text. None and blank text give `default`, or a random one."""
    if isinstance(seed, str):
        seed = typed_seed(seed)
    if seed is None:
        return random_seed() if default is None else default
    if operator.index(seed) not in SEEDS:
        raise InvalidValueError("A seed given as a number must fit a signed 64-bit integer.")
    return int(seed)
