"""The terrain studio and its planets."""

import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from opensimplex import OpenSimplex

from game.blocks.registry import Registry
from game.cli.bench.pilot import bench_window, check_picture
from game.cli.bench.plain_planet import plain_elevation
from game.compiled import KERNELS
from game.errors import OverhangError
from game.studio.controls import Address
from game.studio.previews import Tab
from game.terrain.packing import pack
from game.terrain.planet.globe import build_globe, relief_at
from game.terrain.planet.schema import PlanetRecipe
from game.terrain.recipes import load_recipe
from game.ui.app import App
from game.ui.settings import SettingsFile
from game.ui.studio.screen import Studio

MOVES = 7
# Plain Python would take ten seconds for all the points, so it does every so-manyth.
PLAIN_STRIDE = 8
# A slider of each recipe.
SLIDERS: dict[str, Address] = {
    "earth-like": ("planet", "layers", 0, "min_value"),
    "overworld": ("relief", "amplify"),
    "island": ("relief",),
    "tiles": ("noise", "gain"),
    "caverns": ("cavern", "wall_share"),
    "dungeon": ("dungeon", "wear"),
    "maze": ("maze", "cells"),
}


def planet(seed: int) -> dict[str, float]:
    """Three layers of six octaves. None is masked, so that no point's work can be skipped."""
    recipe = load_recipe("earth-like", Registry())
    assert isinstance(recipe, PlanetRecipe)
    change = {"octaves": 6, "use_first_layer_as_mask": False}
    layers = [layer.model_copy(update=change) for layer in recipe.planet.layers]
    recipe = recipe.model_copy(
        update={"planet": recipe.planet.model_copy(update={"layers": layers})}
    )
    noise = OpenSimplex(seed).noise3
    build_globe(recipe, seed, resolution=2), noise(0.0, 0.0, 0.0)  # loads the compiled code

    started = time.perf_counter()
    points = build_globe(recipe, seed).sphere.points
    whole, started = time.perf_counter() - started, time.perf_counter()
    elevations = relief_at(pack(recipe, seed, Registry()), points)[:, 0]
    ours = time.perf_counter() - started
    sample = points[::PLAIN_STRIDE].tolist()
    started = time.perf_counter()
    plain = [plain_elevation(noise, layers, point) for point in sample]
    theirs = (time.perf_counter() - started) * len(points) / len(sample)
    if not np.allclose(plain, elevations[::PLAIN_STRIDE]):
        raise OverhangError("The two planets differ, so their times would mean nothing.")
    return {
        "coloured_globe_seconds": whole,
        "elevations_seconds": ours,
        "plain_elevations_seconds": theirs,
        "times_faster": theirs / ours,
    }


def _moves(studio: Studio, address: Address) -> Iterator[tuple[float, float, float]]:
    """Seconds until the first picture is uploaded, until the sharp one is, and of the worst frame.

    Frames are not drawn meanwhile: in software that would take the cores from the work.
    """
    draft, viewport = studio.editor.file.draft, studio.editor.viewport
    control = next(c for c in draft.root.unfolded(address) if c.address == address)
    for move in range(MOVES + 1):
        shown, first, worst, started = viewport.pictures_shown, 0.0, 0.0, time.perf_counter()
        draft.set(address, control.value_at(control.share + 0.01 * (move + 1)))
        while not worst or viewport.is_busy:
            began = time.perf_counter()
            studio.update(0, [])
            worst = max(worst, time.perf_counter() - began)
            first = first or (time.perf_counter() - started) * (viewport.pictures_shown > shown)
            time.sleep(0.004)
        if move:  # the first only changes the tab
            yield first, time.perf_counter() - started, worst


def studio(seed: int) -> dict[str, float]:
    """Moves a slider of each kind of recipe, in each tab. The figures are medians of the moves."""
    figures, longest_frame = {}, 0.0
    with (
        TemporaryDirectory() as saves,
        closing(App(bench_window(), Path(saves), SettingsFile(None, vsync=False))) as app,
    ):
        for recipe, address in SLIDERS.items():
            app.open_studio(recipe, seed)
            app.frame()
            while not isinstance(screen := app.screen, Studio) or not screen.is_still:
                app.frame()
            check_picture()
            for tab in Tab if recipe == "earth-like" else list(Tab)[1:]:
                screen.editor.viewport.tab = tab
                first, sharp, frames = 1000 * np.array(list(_moves(screen, address))).T
                figures[f"{recipe}_{tab}_first_ms"] = np.median(first)
                figures[f"{recipe}_{tab}_sharp_ms"] = np.median(sharp)
                longest_frame = max(longest_frame, frames.max())
    compiled = sum(sum(kernel.stats.cache_misses.values()) for kernel in KERNELS)
    return figures | {"main_thread_ms_worst": longest_frame, "kernels_compiled": compiled}
