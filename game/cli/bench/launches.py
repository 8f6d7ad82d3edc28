"""How long it takes from the command to walking."""

import os
import statistics
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

from game.errors import OverhangError
from game.paths import CACHE, PACKAGE

WARM_LAUNCHES = 3


def _seconds_to_walking(seed: int, cache: str) -> float:
    """Runs the real program on a new world, until it says that play has begun."""
    with TemporaryDirectory() as saves:
        command = [sys.executable, "-m", "game.cli", "play", "bench", f"--seed={seed}"]
        started = time.perf_counter()
        with subprocess.Popen(
            [*command, "--saves", saves],
            cwd=PACKAGE.parent,
            env=os.environ | {"OVERHANG_CACHE": cache, "OVERHANG_CONFIG": saves},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ) as game:
            line = ""
            for line in game.stdout or ():
                if line.startswith("Playing"):
                    seconds = time.perf_counter() - started
                    game.terminate()
                    return seconds
    raise OverhangError(f"The game did not start: {line.strip()}")


def start(seed: int) -> dict[str, float]:
    warm = [_seconds_to_walking(seed, str(CACHE)) for _ in range(WARM_LAUNCHES)]
    with TemporaryDirectory() as empty_cache:
        first = _seconds_to_walking(seed, empty_cache)
    return {"warm_seconds": statistics.median(warm), "first_launch_seconds": first}
