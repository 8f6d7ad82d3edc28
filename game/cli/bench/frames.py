"""Frame rates, frame times and memory."""

import math
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

from game.blocks.registry import AIR
from game.cli.bench.pictures import FAR_SHARE, far_land_pixels
from game.cli.bench.pilot import FULL_DETAIL, WITH_HORIZON, Pilot, bench_window, megabytes, playing
from game.cli.progress import progress_bar
from game.errors import OverhangError
from game.play.looking import Look
from game.play.player import SPRINT_FLY
from game.space import CHUNK, HEIGHT, Cell
from game.world.boxes import Box

JOURNEY_BLOCKS, JOURNEY_SPEED, HOP_BLOCKS = 10_000, 100, 50
EDITS, WARM_HOPS = 20, 8
# At rest: the feet above the spawn, the hour, and how long frames are counted.
HOVER_BLOCKS, NOON, REST_SECONDS = 20, 12.0, 6
# For the picture that shows how far there is land: from this many times that distance up.
OVERVIEW_HEIGHT = 1.6


def _frame_figures(frames: list[tuple[float, float]]) -> dict[str, float]:
    whole, own = np.array(frames).T
    return {
        "frames_per_second": 1000 / whole.mean(),
        "frame_ms_99th_percentile": np.percentile(whole, 99),
        "update_ms_median": np.median(own),
        "update_ms_99th_percentile": np.percentile(own, 99),
        "update_ms_worst": own.max(),
    }


def _resting(pilot: Pilot) -> dict[str, float]:
    for _ in range(2):
        pilot.frame()  # one of these takes the world's thumbnail
    ends, frames = time.perf_counter() + REST_SECONDS, []
    while time.perf_counter() < ends:
        frames.append(pilot.frame())
    return _frame_figures(frames)


def _land_seen(pilot: Pilot) -> float:
    """Looks straight down from high up. Returns how far out the picture differs from the fog."""
    (x, _, z), reach = pilot.player.body.feet, pilot.whole_view
    pilot.player.body.feet, pilot.look = (x, HEIGHT + OVERVIEW_HEIGHT * reach, z), Look(0, 90)
    scene = pilot.screen.view.scene
    pilot.frame()
    pilot.screen.root.hide()
    pilot.screen.view.update(0, paused=True, bare=True, clouds=False)
    pixels = np.asarray(bench_window().picture(), int)
    down, across = np.nonzero(np.abs(pixels - pixels[0, 0]).max(axis=2) > 6)
    radii = np.hypot(down - len(pixels) / 2, across - pixels.shape[1] / 2) / (len(pixels) / 2)
    ground = pilot.screen.game.world.spawn[1]
    return float(np.percentile(radii, 99) * scene.half_view[1] * (pilot.player.eye[1] - ground))


def _far_land(pilot: Pilot) -> int:
    """How many pixels of the picture show land at the far end of the view."""
    window, meshes, pictures = bench_window(), pilot.screen.view.scene.chunks, []
    frustum = meshes.frustum
    for share in (1, FAR_SHARE, 0):
        window.drawing_seconds = math.inf  # so that each quad beyond the reach is sifted out
        meshes.look_through(frustum._replace(reach=share * pilot.whole_view))
        pictures.append(window.picture())
    return far_land_pixels(*pictures)


def _at_rest(seed: int, view: dict[str, object], picture: Path | None) -> dict[str, float]:
    """Hovers over the spawn at noon, looking level."""
    with playing(seed, view) as pilot:
        game, pilot.look = pilot.screen.game, Look(yaw=180)
        game.clock.hour, game.clock.running = NOON, False
        pilot.hover(game.world.spawn[1] + HOVER_BLOCKS)
        figures = _resting(pilot) | {"megabytes": megabytes()}
        if picture is not None:
            bench_window().picture().save(picture)
        figures["far_land_pixels"] = _far_land(pilot)
        figures["land_seen_blocks"] = seen = round(_land_seen(pilot))
        if seen < FAR_SHARE * pilot.whole_view:
            raise OverhangError(f"The picture shows land for only {seen} blocks.")
        return figures


def rest(seed: int, picture: Path | None = None) -> dict[str, float]:
    return _at_rest(seed, FULL_DETAIL, picture)


def horizon(seed: int, picture: Path | None = None) -> dict[str, float]:
    return _at_rest(seed, WITH_HORIZON, picture)


def _flying(pilot: Pilot, goes_on: Callable[[float], bool]) -> dict[str, float]:
    """Sprint-flies in a straight line for as long as `goes_on` says, given the blocks flown."""
    pilot.hover()
    at_rest = _resting(pilot)["frame_ms_99th_percentile"]
    streamer, start = pilot.streamer, pilot.player.body.feet
    frames, unloaded, sight, memory = [], 0, float(pilot.whole_view), []
    while goes_on(flown := math.dist(pilot.player.body.feet, start)):
        pilot.sprint()
        frames.append(pilot.frame())
        unloaded += not pilot.has_ground
        sight = min(sight, streamer.sight)
        memory.append(megabytes())
    tenths = np.array_split(memory, min(10, len(memory)))
    return (
        {"blocks_flown": round(flown), "frames": len(frames)}
        | _frame_figures(frames)
        | {
            "frame_ms_99th_percentile_at_rest": at_rest,
            "frames_on_unloaded_ground": unloaded,
            "shortest_complete_view_blocks": round(sight),
            "megabytes_most": max(memory),
            "megabytes_first_tenth": round(tenths[0].mean()),
            "megabytes_last_tenth": round(tenths[-1].mean()),
        }
    )


def flight(seed: int, seconds: float) -> dict[str, float]:
    with playing(seed, FULL_DETAIL) as pilot:
        ends = cache(lambda: time.perf_counter() + seconds)
        return _flying(pilot, lambda _: ends() > time.perf_counter())


def journey(seed: int) -> dict[str, float]:
    with playing(seed, WITH_HORIZON) as pilot:
        pilot.player.speed = JOURNEY_SPEED / SPRINT_FLY
        return _flying(pilot, lambda blocks: blocks < JOURNEY_BLOCKS)


def edits(seed: int) -> dict[str, float]:
    """A torch and a hole in the roof, in a dark hall. At a chunk's corner, which costs the most."""
    with playing(seed, FULL_DETAIL) as flown:
        world, streamer = flown.screen.game.world, flown.screen.view.streamer
        x, y, z = world.spawn[0] // CHUNK * CHUNK, world.spawn[1], world.spawn[2] // CHUNK * CHUNK
        hall = Box((x - 20, y, z - 20), (x + 20, min(y + 8, HEIGHT - 1), z + 20))
        roof = (x, hall.stop[1], z)
        world.write(Box((x - 1, roof[1], z - 1), (x + 2, HEIGHT, z + 2)), AIR)
        world.write(hall.grown(1), world.registry.id_of("stone"))
        world.write(hall, AIR)
        flown.player.body.feet = (x, y, z)
        flown.hover(roof[1] + 8)

        def edit(cell: Cell, block: str) -> tuple[float, float]:
            """The work of all threads until every mesh is right, and the longest frame's share."""
            work, started = time.process_time(), time.perf_counter()
            world.history.begin_step()
            world.write(Box.of_cell(cell), world.registry.id_of(block))
            longest = 0.0
            while not longest or streamer.pending:
                streamer.update(flown.player.body.feet, flown.look.heading)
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
    with (
        playing(seed, FULL_DETAIL) as flown,
        progress_bar("Travelling", hops + 2 * WARM_HOPS, unit=" hops") as bar,
    ):
        flown.hover()
        sizes = []
        # The first few lead there and back too, so that the same chunks linger at the start.
        for way in [1] * WARM_HOPS + [-1] * WARM_HOPS + [1] * (hops // 2) + [-1] * (hops // 2):
            x, y, z = flown.player.body.feet
            flown.player.body.feet = (x + way * HOP_BLOCKS, y, z)
            flown.settle()
            sizes.append(megabytes())
            bar.update()
    sizes = sizes[2 * WARM_HOPS - 1 :]
    return {
        "megabytes_at_start": sizes[0],
        "megabytes_most_on_the_way_out": max(sizes[: hops // 2]),
        "megabytes_most_on_the_way_back": max(sizes[hops // 2 :]),
        "megabytes_after_10_km": sizes[-1],
    }
