"""Small shaping functions. Only + - * / and sqrt, which every machine rounds alike."""

from game.compiled import kernel


@kernel
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@kernel
def mix(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


@kernel
def smoothstep(start: float, end: float, value: float) -> float:
    share = clamp((value - start) / (end - start), 0.0, 1.0)
    return share * share * (3.0 - 2.0 * share)


@kernel
def soft_limit(value: float) -> float:
    """Follows `value` near 0 and levels off at ±1, with no corner."""
    value = clamp(value, -1.5, 1.5)
    return value - value * value * value * (4.0 / 27.0)
