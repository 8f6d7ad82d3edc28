"""`overhang bench`: measures the game on this machine. docs/performance.md gives the methods."""

import io
import json
import os
import platform
from argparse import Namespace
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from importlib import import_module
from multiprocessing import get_context

from game.cli.progress import compile_kernels
from game.errors import OverhangError
from game.seeds import resolve_seed

# Each part is the function of that name in one of this package's modules.
PARTS = {
    "generate": "chunks",
    "types": "chunks",
    "mesh": "chunks",
    "grids": "chunks",
    "maps": "chunks",
    "storage": "saves",
    "saves": "saves",
    "api": "scripts",
    "exchange": "scripts",
    "find": "scripts",
    "planet": "studio",
    "studio": "studio",
    "start": "launches",
    "fill": "launches",
    "rest": "frames",
    "horizon": "frames",
    "flight": "frames",
    "journey": "frames",
    "work": "main_thread",
    "edits": "frames",
    "bulk": "live",
    "scripting": "live",
    "memory": "frames",
}


def _measure_here(part: str, *arguments: object) -> dict[str, float]:
    with redirect_stdout(io.StringIO()):
        return dict(getattr(import_module(f"{__name__}.{PARTS[part]}"), part)(*arguments))


def measure(part: str, seed: int, *more: object) -> dict[str, float]:
    """In a new process, so that no part inherits another's memory."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_measure_here, part, seed, *more).result()


def run_benchmarks(options: Namespace) -> None:
    compile_kernels()
    seed = resolve_seed(options.seed)
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    results: dict[str, object] = {"seed": seed, "machine": machine}
    if not options.json:
        print(f"Seed {seed}. {machine}, Python {platform.python_version()}.")
    failures = []
    for part in [options.part] if options.part else PARTS:
        try:
            results[part] = figures = measure(part, seed, *[options.seconds] * (part == "flight"))
        except OverhangError as error:
            failures.append(f"{part}: {error}")
            continue
        if not options.json:
            print(f"\n{part}")
            for name, value in figures.items():
                print(f"  {name:34}{value:>12,.{2 if isinstance(value, float) else 0}f}")
    if options.json:
        print(json.dumps(results, indent=2))
    if failures:
        raise OverhangError("\n".join(failures))
