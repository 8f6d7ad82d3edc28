"""`overhang bench`: measures the game on this machine. docs/performance.md gives the methods."""

import json
import platform
import sys
from argparse import Namespace
from contextlib import redirect_stdout

import psutil

from game.cli.progress import compile_kernels
from game.seeds import resolve_seed


def run_benchmarks(options: Namespace) -> None:
    compile_kernels()
    from game.cli.bench import chunks, frames, start

    seed = resolve_seed(options.seed)
    parts = {
        "generate": lambda: chunks.generate(seed),
        "mesh": lambda: chunks.mesh(seed),
        "start": lambda: start.launches(seed),
        "flight": lambda: frames.flight(seed, options.seconds),
        "memory": lambda: frames.memory(seed),
    }
    machine = f"{platform.system()} {platform.machine()}, {psutil.cpu_count()} cores"
    results: dict[str, object] = {"seed": seed, "machine": machine}
    if not options.json:
        print(f"Seed {seed}. {machine}, Python {platform.python_version()}.")
    for name in [options.part] if options.part else parts:
        with redirect_stdout(sys.stderr):
            results[name] = figures = parts[name]()
        if not options.json:
            print(f"\n{name}")
            for figure, value in figures.items():
                print(f"  {figure:32}{value:>12,.{2 if isinstance(value, float) else 0}f}")
    if options.json:
        print(json.dumps(results, indent=2))
