"""`find`: searches seeds on every core."""

import math
import os
import secrets
import signal
from argparse import Namespace
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import closing, suppress
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli.progress import compile_kernels, progress_bar, show_progress
from game.errors import OverhangError
from game.seeds import SEEDS
from game.world.file_names import FileKind

if TYPE_CHECKING:
    from game.terrain.seed_finder import Find, SeedFinder

# Seeds in one job. It grows while jobs find nothing, because those are quick.
FEWEST_AT_ONCE, MOST_AT_ONCE = 4, 512
# A random start lies below this, so that what is found is short enough to type.
RANDOM_STARTS = 10**9
Query = tuple[str, tuple[str, ...], int]


@cache
def _finder(query: Query) -> "SeedFinder":
    from game.blocks.registry import Registry
    from game.terrain.recipes import load_recipe
    from game.terrain.seed_finder import SeedFinder

    recipe, wanted, within = query
    return SeedFinder(load_recipe(recipe, Registry()), wanted, within)


def _search(query: Query, seeds: range) -> "tuple[int, int, list[Find]]":
    finder = _finder(query)
    promising = list(filter(finder.is_promising, seeds))
    return len(seeds), len(promising), list(filter(None, map(finder.check, promising)))


def searched(
    query: Query, seeds: range, cores: int
) -> "Generator[tuple[int, list[Find]], None, None]":
    """How many more seeds have been tried, and those of them that fit, in order.

    In processes, because opensimplex shuffles each seed's tables in Python.
    """
    leave_ctrl_c_to_us = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(cores, get_context("spawn"), leave_ctrl_c_to_us)
    jobs: deque[Future[tuple[int, int, list[Find]]]] = deque()
    size = FEWEST_AT_ONCE
    try:
        while seeds or jobs:
            while seeds and len(jobs) < 2 * cores:
                jobs.append(pool.submit(_search, query, seeds[:size]))
                seeds = seeds[size:]
            tried, promising, finds = jobs.popleft().result()
            size = min(2 * size, MOST_AT_ONCE) if promising < 2 else max(size // 2, FEWEST_AT_ONCE)
            yield tried, finds
    finally:
        pool.shutdown(cancel_futures=True)


def _told(find: "Find") -> str:
    places = (
        f"{name} at {x} {z} ({math.dist((x, z), find.spawn[::2]):.0f} away)"
        for name, (x, z) in find.places.items()
    )
    return f"{find.seed}  {', '.join(places)}"


def find(options: Namespace) -> None:
    from game.exchange.seed_sheet import seed_sheet

    query: Query = (options.recipe, options.near, options.within)
    recipe = _finder(query).recipe
    compile_kernels()
    first = secrets.randbelow(RANDOM_STARTS) if options.start is None else options.start
    seeds, finds, tried = range(first, min(first + options.tries, SEEDS.stop)), list["Find"](), 0
    with (
        suppress(KeyboardInterrupt),  # what has been found is still drawn
        closing(searched(query, seeds, os.cpu_count() or 1)) as results,
        progress_bar("Searching", options.count, unit=" found") as bar,
    ):
        for more, found in results:
            tried += more
            for each in found[: options.count - len(finds)]:
                finds.append(each)
                bar.write(_told(each))
            bar.set_postfix_str(f"{tried:,} seeds tried", refresh=False)
            bar.update(len(finds) - bar.n)
            if len(finds) == options.count:
                break
    if not finds:
        raise OverhangError(
            f"None of {tried:,} seeds has all that within {options.within:,} blocks. "
            "Try a larger --within, or more --tries."
        )
    output = options.output or FileKind("seeds", ".png").unused(Path(), "seeds")
    with progress_bar("Mapping", unit=" maps") as bar:
        seed_sheet(recipe, finds, options.within, partial(show_progress, bar)).save(output)
    print(f"Found {len(finds)} among {tried:,} seeds from {first}. Their maps are in {output}.")
