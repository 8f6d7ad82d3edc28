"""The Python API, imports and exports, and the search for seeds."""

import os
import statistics
import subprocess
import sys
import time
from collections import deque
from functools import partial
from itertools import repeat
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from game.blocks.registry import Registry
from game.cli.bench.timing import milliseconds, seconds_of
from game.cli.finding import searched
from game.exchange.build import Build
from game.paths import PACKAGE
from game.scripting.world import World
from game.terrain.recipes import load_recipe
from game.terrain.seed_finder import SeedFinder

ROUNDS, SINGLES = 5, 200_000
# Ten million blocks each.
SHAPES = {"tall": (200, 250, 200), "wide": (500, 40, 500)}
BUILD = (256, 128, 256)
COMMON, RARE = (("jungle", "desert"), 500), (("jungle", "desert", "frozen_sea"), 200)
SEARCH_SECONDS = 5


def api(seed: int) -> dict[str, float]:
    """On loaded chunks, with undo on."""
    figures: dict[str, float] = {}
    dice = np.random.default_rng(seed % 2**32)
    for name, shape in SHAPES.items():
        with World.create(seed=seed) as world:
            area = np.s_[3 : 3 + shape[0], : shape[1], 3 : 3 + shape[2]]
            land, fills, reads, arrays = world[area], [], [], []
            for _ in range(ROUNDS):
                fills.append(milliseconds(world.__setitem__, area, "bricks"))
                arrays.append(milliseconds(world.__setitem__, area, land))
                reads.append(milliseconds(world.__getitem__, area))
        figures |= {
            f"fill_10m_{name}_ms_worst": max(fills),
            f"set_array_10m_{name}_ms_worst": max(arrays),
            f"read_10m_{name}_ms_worst": max(reads),
        }
    with World.create(seed=seed) as world:
        cells = list(map(tuple, dice.integers(0, 256, (SINGLES, 3)).tolist()))
        world[0:256, 0, 0:256]
        for name, calls in (
            ("read", map(world.__getitem__, cells)),
            ("write", map(world.__setitem__, cells, repeat("glass"))),
        ):
            spent = milliseconds(partial(deque, calls, maxlen=0))
            figures[f"{name}_one_microseconds"] = 1000 * spent / SINGLES
    return figures


def exchange(seed: int) -> dict[str, float]:
    """Real land, with a tenth of its cells set to any block, so that it packs badly."""
    dice = np.random.default_rng(seed % 2**32)
    with TemporaryDirectory() as folder, World.create(seed=seed) as world:
        area, file = tuple(map(slice, (0, 0, 0), BUILD)), Path(folder, "build.schem")
        land, noisy = world.copy(area), dice.random(BUILD) < 0.1  # type: ignore[arg-type]
        world[*area, noisy] = dice.integers(0, len(world.block_names), noisy.sum())  # type: ignore[index]
        figures = {"export_schem_s": seconds_of(land.save, file)}
        figures["export_glb_s"] = seconds_of(land.save, file.with_suffix(".glb"))
        for name, build in (("land", land), ("noisy", world.copy(area))):  # type: ignore[arg-type]
            build.save(file)
            with World.create(Path(folder, f"{name}.world"), seed) as target:
                started = time.perf_counter()
                target.paste(Build.load(file), (1003, 100, 1003))
                target.save()
                figures[f"import_{name}_python_s"] = time.perf_counter() - started
            command = [sys.executable, "-m", "game.cli", "import", name, file, "--at=-997,100,-997"]
            run = partial(
                subprocess.run,
                [*command, "--saves", folder],
                cwd=PACKAGE.parent,
                check=True,
                capture_output=True,
            )
            figures[f"import_{name}_command_s"] = seconds_of(run)
    return figures


def find(seed: int) -> dict[str, float]:
    """A seed that looks promising is checked around its real spawn, which costs far more."""
    first, cores = seed % 10**9, os.cpu_count() or 1
    finder = SeedFinder(load_recipe("overworld", Registry()), *COMMON)
    seeds = range(first, first + 5000)
    promising = list(filter(finder.is_promising, seeds[:500]))[:20]
    looking = seconds_of(sum, map(finder.is_promising, seeds))
    figures = {
        "first_looks_per_second_per_core": len(seeds) / looking,
        "check_ms_median": statistics.median(
            milliseconds(finder.check, each) for each in promising
        ),
    }
    for name, (wanted, within) in (("common", COMMON), ("rare", RARE)):
        started, tried, found = None, 0, 0
        for more, finds in searched(
            ("overworld", wanted, within), range(first, first + 10**9), cores
        ):
            # The first answer comes when the processes have started.
            started, tried, found = started or time.perf_counter(), tried + more, found + len(finds)
            if (seconds := time.perf_counter() - started) > SEARCH_SECONDS:
                break
        figures[f"{name}_seeds_per_second_per_core"] = tried / seconds / cores
        figures[f"{name}_found_per_second"] = found / seconds
    return figures
