"""`overhang bench`: measures the game on this machine. docs/performance.md gives the methods."""

import json
import os
import platform
import sys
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
    "planet": "studio",
    "studio": "studio",
    "start": "launches",
    "flight": "frames",
    "edits": "frames",
    "memory": "frames",
}


def _measure(part: str, seed: int, seconds: float) -> dict[str, float]:
    measure = getattr(import_module(f"{__name__}.{PARTS[part]}"), part)
    with redirect_stdout(sys.stderr):
        return dict(measure(seed, seconds) if part == "flight" else measure(seed))


def run_benchmarks(options: Namespace) -> None:
    compile_kernels()
    seed = resolve_seed(options.seed)
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    results: dict[str, object] = {"seed": seed, "machine": machine}
    if not options.json:
        print(f"Seed {seed}. {machine}, Python {platform.python_version()}.")
    failures = []
    # A new process for each part, so that none inherits another's memory.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for part in [options.part] if options.part else PARTS:
            try:
                figures = pool.submit(_measure, part, seed, options.seconds).result()
            except OverhangError as error:
                failures.append(f"{part}: {error}")
                continue
            results[part] = figures
            if not options.json:
                print(f"\n{part}")
                for name, value in figures.items():
                    print(f"  {name:32}{value:>12,.{2 if isinstance(value, float) else 0}f}")
    if options.json:
        print(json.dumps(results, indent=2))
    if failures:
        raise OverhangError("\n".join(failures))
