"""How long it takes from the command to walking, and to a complete view."""

import os
import statistics
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

from game.errors import OverhangError
from game.paths import CACHE, PACKAGE

WARM_LAUNCHES = 3
# Python keeps its bytecode, as it does for a player.
_AS_INSTALLED = {"PYTHONDONTWRITEBYTECODE": ""}


def _seconds_until(news: str, seed: int, cache: str, *options: str) -> float:
    """Runs the real program on a new world, until it prints a line that starts with `news`."""
    with TemporaryDirectory() as saves:
        command = [sys.executable, "-m", "game.cli", "play", "bench", f"--seed={seed}"]
        started = time.perf_counter()
        with subprocess.Popen(
            [*command, "--saves", saves, *options],
            cwd=PACKAGE.parent,
            env=os.environ | {"OVERHANG_CACHE": cache, "OVERHANG_CONFIG": saves} | _AS_INSTALLED,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ) as game:
            line = ""
            for line in game.stdout or ():
                if line.startswith(news):
                    seconds = time.perf_counter() - started
                    game.terminate()
                    return seconds
    raise OverhangError(f"The game did not start: {line.strip()}")


def start(seed: int) -> dict[str, float]:
    warm = [_seconds_until("Playing", seed, str(CACHE)) for _ in range(WARM_LAUNCHES)]
    with TemporaryDirectory() as empty_cache:
        first = _seconds_until("Playing", seed, empty_cache)
    return {"warm_seconds": statistics.median(warm), "first_launch_seconds": first}


def fill(seed: int) -> dict[str, float]:
    """Until all is on screen and the fog has drawn back: in the player's view, and all round."""
    views = {
        "full_detail_256_ahead_seconds": ("ahead", "--distance=256"),
        "full_detail_256_all_round_seconds": ("all round", "--distance=256"),
        "horizon_2048_all_round_seconds": ("all round", "--distance=2048"),
    }
    return {
        name: statistics.median(
            _seconds_until(f"The view is complete {where}", seed, str(CACHE), option)
            for _ in range(WARM_LAUNCHES)
        )
        for name, (where, option) in views.items()
    }
