"""Spreads pieces of work over every core."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeAlias, TypeVar

Piece = TypeVar("Piece")
Result = TypeVar("Result")
# Is told how many pieces are done, and how many there are. It may stop the work by raising.
Report: TypeAlias = Callable[[int, int], None]


def unreported(done: int, total: int) -> None:
    pass


def in_parallel(
    work: Callable[[Piece], Result], pieces: Sequence[Piece], report: Report = unreported
) -> list[Result]:
    if len(pieces) == 1:
        return [work(pieces[0])]
    pool, results = ThreadPoolExecutor(os.cpu_count()), []
    try:
        for result in pool.map(work, pieces):
            results.append(result)
            report(len(results), len(pieces))
    finally:
        pool.shutdown(cancel_futures=True)
    return results
