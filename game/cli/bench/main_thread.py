"""What the main thread does in a whole frame, where a graphics card does the drawing."""

import math
import os
import time

import numpy as np

from game.cli.bench.frames import JOURNEY_BLOCKS, JOURNEY_SPEED
from game.cli.bench.pilot import FULL_DETAIL, WITH_HORIZON, playing
from game.errors import OverhangError
from game.play.player import SPRINT_FLY

FRAME_SECONDS = 1 / 60
FLIGHT_BLOCKS = 800
# In most frames, no more meshes than this may be missing or outdated.
MOST_WAITING = 200
# Mesa then takes every call as usual, on the calling thread, and draws nothing.
_NO_DRAWING = {"GALLIUM_NOOP": "true", "GALLIUM_THREAD": "false"}


def _paced(seed: int, view: dict[str, object], speed: float, blocks: int) -> dict[str, float]:
    with playing(seed, view, has_picture=False) as pilot:
        pilot.player.speed = speed / SPRINT_FLY
        pilot.hover()
        start, meshes, frames = pilot.player.body.feet, pilot.screen.view.scene.chunks, []
        streamer, due, unloaded = pilot.streamer, time.perf_counter(), 0
        while math.dist(pilot.player.body.feet, start) < blocks:
            pilot.sprint()
            busy = time.thread_time()
            whole, _ = pilot.frame()
            busy = 1000 * (time.thread_time() - busy)
            waiting = len(streamer.pending) + len(streamer.horizon.pending)
            frames.append((whole, busy, meshes.quads_drawn, streamer.sight, waiting))
            unloaded += not pilot.has_ground
            due = max(due + FRAME_SECONDS, time.perf_counter())
            time.sleep(max(0.0, due - time.perf_counter()))
    times, work, quads, sight, waits = np.array(frames).T
    if not np.median(quads) or np.median(waits) > MOST_WAITING:
        raise OverhangError("The land did not keep up, so the frames' times would mean nothing.")
    return {
        "ms_median": np.median(times),
        "ms_99th_percentile": np.percentile(times, 99),
        "ms_worst": times.max(),
        "busy_ms_99th_percentile": np.percentile(work, 99),
        "quads_median": round(np.median(quads)),
        "shortest_view_blocks": round(sight.min()),
        "meshes_waiting_most": round(waits.max()),
        "frames_on_unloaded_ground": unloaded,
    }


def work(seed: int) -> dict[str, float]:
    """The flight and the journey at 60 frames a second. Call it before any window is open."""
    os.environ.update(_NO_DRAWING)
    flights = {
        "flight": (FULL_DETAIL, SPRINT_FLY, FLIGHT_BLOCKS),
        "journey": (WITH_HORIZON, JOURNEY_SPEED, JOURNEY_BLOCKS),
    }
    return {
        f"{name}_{figure}": value
        for name, flight in flights.items()
        for figure, value in _paced(seed, *flight).items()
    }
