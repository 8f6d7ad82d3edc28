"""Large edits and scripts, in the running game."""

import json
import subprocess
import sys
import time

import numpy as np

from game.cli.bench.pilot import WITH_HORIZON, Pilot, playing
from game.errors import OverhangError
from game.paths import PACKAGE
from game.play.looking import Look

# A million blocks each.
SHAPES = {"cube": (100, 100, 100), "slab": (256, 16, 245)}


def _until_shown(pilot: Pilot, line: str) -> dict[str, float]:
    """Until a frame has shown all of it."""
    commands, started = pilot.screen.commands, time.perf_counter()
    commands.run(line)
    typing, frames = 1000 * (time.perf_counter() - started), [np.array(pilot.frame())]
    frames[0] += typing
    while commands.editor.jobs or pilot.streamer.pending:
        frames.append(np.array(pilot.frame()))
    seconds, (whole, own) = time.perf_counter() - started, np.max(frames, axis=0)
    return {"on_screen_s": seconds, "frame_ms_worst": whole, "update_ms_worst": own}


def bulk(seed: int) -> dict[str, float]:
    figures = {}
    with playing(seed, WITH_HORIZON) as pilot:
        x, y, z = pilot.screen.game.world.spawn
        y = min(y, 150)
        pilot.look = Look(0, 60)
        pilot.hover(min(y + 130, 280))
        pilot.frame()  # it takes the world's thumbnail
        figures["frame_ms_at_rest"] = pilot.frame()[0]
        for name, (width, height, depth) in SHAPES.items():
            west, north = x - width // 2, z - depth // 2
            corners = (west, y, north, west + width - 1, y + height - 1, north + depth - 1)
            fill = "/fill {} {} {} {} {} {} bricks".format(*corners)
            for kind, line in (("fill", fill), ("undo", "/undo")):
                for figure, value in _until_shown(pilot, line).items():
                    figures[f"{name}_{kind}_{figure}"] = value
                pilot.settle()
    return figures


def scripting(seed: int) -> dict[str, float]:
    """The real mcpi, in a process of its own, while the game draws as fast as it can."""
    with playing(seed, WITH_HORIZON) as pilot:
        pilot.hover(pilot.screen.game.world.spawn[1] + 40)
        port = pilot.screen.port
        port.number = 0
        port.open()
        pilot.screen.scripting.serve()
        command = [sys.executable, "-m", "game.cli.bench.pi_client", str(port.number)]
        with subprocess.Popen(command, cwd=PACKAGE.parent, stdout=subprocess.PIPE) as client:
            frames = []
            while client.poll() is None:
                frames.append(pilot.frame()[0])
            if client.returncode:
                raise OverhangError("The script failed.")
            figures: dict[str, float] = json.loads(client.communicate()[0])
        return figures | {
            "frames_per_second": 1000 * len(frames) / sum(frames),
            "frame_ms_worst": max(frames),
        }
