"""Randomness as a function of salt and position, so that the order of drawing never matters."""

import numpy as np

from game.compiled import kernel

_ODD_X, _ODD_Y, _ODD_Z = (
    np.uint64(odd) for odd in (0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9)
)
# SplitMix64's finaliser.
_MIX_1, _MIX_2 = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


@kernel
def chance(salt: int, x: int, y: int, z: int) -> float:
    """Even over 0..1, and unrelated for any other salt or position."""
    bits = np.uint64(salt) + np.uint64(x) * _ODD_X + np.uint64(y) * _ODD_Y + np.uint64(z) * _ODD_Z
    bits = (bits ^ (bits >> np.uint64(30))) * _MIX_1
    bits = (bits ^ (bits >> np.uint64(27))) * _MIX_2
    return float((bits ^ (bits >> np.uint64(31))) >> np.uint64(11)) / 2.0**53


@kernel
def pick(salt: int, x: int, y: int, z: int, count: int) -> int:
    """One of 0 to count - 1."""
    return int(chance(salt, x, y, z) * count)


def salt_at(salt: int, x: int, z: int) -> int:
    """A salt of its own for what lies at one place."""
    return pick(salt, x, -1, z, 2**53)
