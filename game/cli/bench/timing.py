"""How long something takes."""

import time
from collections.abc import Callable


def seconds_of(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    return 1000 * seconds_of(work, *arguments)
