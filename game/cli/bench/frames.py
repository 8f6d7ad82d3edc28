"""The real game in a real window, flown by a script."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from game.blocks.registry import AIR
from game.cli.progress import progress_bar
from game.errors import OverhangError
from game.play.controls import Action
from game.play.looking import Look
from game.space import CHUNK, HEIGHT, Cell, chunk_of, chunks_around
from game.ui.app import App
from game.ui.playing import Playing
from game.ui.settings import SettingsFile
from game.view.window import Window
from game.world.boxes import Box
from game.world.choice import WorldChoice

DISTANCE = 256
# Over the highest peaks and across the chunk grid, looking down far enough to fill the picture.
ALTITUDE, LOOK = float(HEIGHT), Look(yaw=-60, pitch=40)
JOURNEY_BLOCKS, HOP_BLOCKS = 10_000, 50
EDITS = 20
# Sky and fog are smooth, so only terrain gives this many sharp edges.
LEAST_EDGE_SHARE = 0.002


@cache
def bench_window() -> Window:
    return Window(vsync=False)


class _Flight:
    def __init__(self, app: App) -> None:
        self._app = app
        while not (isinstance(app.screen, Playing) and app.screen.has_begun):
            app.frame()
        self.screen = app.screen
        self.player = self.screen.game.player
        x, _, z = self.player.body.feet
        self.player.body.feet, self.player.flying = (x, ALTITUDE, z), True
        self.settle()

    def frame(self) -> tuple[float, float]:
        """The seconds of one whole frame, and those of them that were not drawing."""
        if self.screen.paused:  # the user has switched windows
            self.screen.resume()
        self.player.look = LOOK
        started = time.perf_counter()
        self._app.frame()
        whole = time.perf_counter() - started
        return whole, whole - bench_window().drawing_seconds

    def settle(self) -> None:
        """Completes the view, and then draws it."""
        self.frame()
        while self.screen.view.streamer.pending:
            self.screen.view.streamer.update(self.player.body.feet, LOOK.heading)
            time.sleep(0.002)
        self.frame()


def check_picture() -> None:
    grey = np.asarray(bench_window().picture().convert("L"), dtype=int)
    # Below the horizon, and clear of the hotbar and of the studio's controls.
    middle = grey[len(grey) // 4 : -len(grey) // 5, grey.shape[1] * 2 // 5 :]
    if (np.abs(np.diff(middle, axis=0)) > 2).mean() < LEAST_EDGE_SHARE:
        raise OverhangError("The picture is blank, so its times would mean nothing.")


@contextmanager
def _flying(seed: int) -> Iterator[_Flight]:
    settings = SettingsFile(None, view_distance=DISTANCE, horizon=0, vsync=False)
    with TemporaryDirectory() as saves, closing(App(bench_window(), Path(saves), settings)) as app:
        app.enter(WorldChoice(Path(saves) / "bench.world", seed))
        flown = _Flight(app)
        yield flown
        check_picture()


def _megabytes() -> int:
    return round(psutil.Process().memory_info().rss / 1e6)


def flight(seed: int, seconds: float) -> dict[str, float]:
    """Sprint-flies in a straight line."""
    with _flying(seed) as flown:
        streamer, controls = flown.screen.view.streamer, flown.screen.game.controls
        start = flown.player.body.feet
        frames, unloaded, clear, megabytes = [], 0, float(DISTANCE), _megabytes()
        ends = time.perf_counter() + seconds
        while time.perf_counter() < ends:
            controls.press(Action.FORWARD, time.monotonic())
            controls.press(Action.SPRINT, time.monotonic())
            frames.append(flown.frame())
            x, _, z = flown.player.body.feet
            unloaded += not streamer.shown.issuperset(chunks_around(chunk_of(x, z), 1))
            clear, megabytes = min(clear, streamer.clear_distance), max(megabytes, _megabytes())
        whole, own = 1000 * np.array(frames).T
        return {
            "blocks_flown": round(np.linalg.norm(np.subtract(flown.player.body.feet, start))),
            "frames": len(frames),
            "frames_per_second": 1000 / whole.mean(),
            "main_thread_ms_median": np.median(own),
            "main_thread_ms_99th_percentile": np.percentile(own, 99),
            "main_thread_ms_worst": own.max(),
            "frames_on_unloaded_ground": unloaded,
            "shortest_complete_view_blocks": round(clear),
            "megabytes_most": megabytes,
        }


def edits(seed: int) -> dict[str, float]:
    """A torch and a hole in the roof, in a dark hall. At a chunk's corner, which costs the most."""
    with _flying(seed) as flown:
        world, streamer = flown.screen.game.world, flown.screen.view.streamer
        x, y, z = world.spawn[0] // CHUNK * CHUNK, world.spawn[1], world.spawn[2] // CHUNK * CHUNK
        hall = Box((x - 20, y, z - 20), (x + 20, min(y + 8, HEIGHT - 1), z + 20))
        roof = (x, hall.stop[1], z)
        world.write(Box((x - 1, roof[1], z - 1), (x + 2, HEIGHT, z + 2)), AIR)
        world.write(hall.grown(1), world.registry.id_of("stone"))
        world.write(hall, AIR)
        flown.player.body.feet = (x, roof[1] + 8.0, z)
        flown.settle()

        def edit(cell: Cell, block: str) -> tuple[float, float]:
            """The work of all threads until every mesh is right, and the longest frame's share."""
            work, started = time.process_time(), time.perf_counter()
            world.history.begin_step()
            world.write(Box.of_cell(cell), world.registry.id_of(block))
            longest = 0.0
            while not longest or streamer.pending:
                streamer.update(flown.player.body.feet, LOOK.heading)
                longest = max(longest, time.perf_counter() - started)
                time.sleep(1 / 60)
                started = time.perf_counter()
            return time.process_time() - work, longest

        figures = {}
        changes = {"torch": ((x, y, z), "torch", "air"), "roof": (roof, "air", "stone")}
        for name, (cell, *blocks) in changes.items():
            work, frames = 1000 * np.array([edit(cell, block) for block in blocks * EDITS]).T
            figures[f"{name}_work_ms_median"] = np.median(work)
            figures[f"{name}_work_ms_worst"] = work.max()
            figures[f"{name}_main_thread_ms_worst"] = frames.max()
        return figures


def memory(seed: int) -> dict[str, float]:
    """Travels out and back in short hops, so that the first and last views are the same."""
    hops = JOURNEY_BLOCKS // HOP_BLOCKS
    with _flying(seed) as flown, progress_bar("Travelling", hops, unit=" hops") as bar:
        megabytes = [_megabytes()]
        for hop in range(hops):
            x, y, z = flown.player.body.feet
            flown.player.body.feet = (x + (HOP_BLOCKS if hop < hops // 2 else -HOP_BLOCKS), y, z)
            flown.settle()
            megabytes.append(_megabytes())
            bar.update()
    return {
        "megabytes_at_start": megabytes[0],
        "megabytes_most_on_the_way_out": max(megabytes[: hops // 2]),
        "megabytes_most_on_the_way_back": max(megabytes[hops // 2 :]),
        "megabytes_after_10_km": megabytes[-1],
    }
