"""Compiles the kernels in a child process, because compiling holds the GIL for many seconds.

Importing this module imports no numba.
"""

import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing
from importlib import import_module
from typing import Any

from game.kernel_cache import cache_folder
from game.paths import PACKAGE

# Folders of other versions are deleted once they have gone unused for this long.
UNUSED_SECONDS = 30 * 24 * 3600
_COMPLETE = "complete"


def run_kernels(*recipes: str) -> None:
    """Loads the kernels that these world types need from the cache, or compiles them."""
    from game.play.block_updates import BlockUpdates
    from game.space import CHUNK
    from game.streaming.workers import build_mesh, mesher_for
    from game.terrain.woods import Woods
    from game.world.boxes import Box
    from game.world.open_world import OpenWorld

    for recipe in recipes:
        with closing(OpenWorld.create(None, 0, recipe)) as world:
            build_mesh(world, mesher_for(world), ((0, 0), True))
            surface = world.generator.surface((0, 0), 1, CHUNK + 2)
            crowns = Woods(world.generator, world.registry).over(surface, (0, 0), 1)
            mesher_for(world).mesh_tile(surface, crowns, world.generator.tints((0, 0)))
            BlockUpdates(world).fit_together(Box.of_cell((0, 0, 0)))


def run_studio_kernels() -> None:
    """The same for globes, and for the layers of a map."""
    from game.blocks.registry import Registry
    from game.terrain.overworld.stages import Overworld
    from game.terrain.planet.globe import build_globe
    from game.terrain.planet.schema import PlanetRecipe
    from game.terrain.recipes import load_recipe

    recipe = load_recipe("planet", Registry())
    assert isinstance(recipe, PlanetRecipe)
    build_globe(recipe, 0, resolution=2)
    Overworld(recipe, 0, Registry()).workings((0, 0), 1, 1)


class Compiler:
    """Starts at once if the cache is not complete."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[str] | None = None
        marker = cache_folder() / _COMPLETE
        if marker.exists():
            marker.touch()
            return
        self._child = subprocess.Popen(
            [sys.executable, "-m", __name__],
            cwd=PACKAGE.parent,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            # If it fails, the same kernels are compiled in this process, which reports why.
            stderr=subprocess.DEVNULL,
            text=True,
        )

    @property
    def is_needed(self) -> bool:
        return self._child is not None

    def wait(self, report: Callable[[float], object]) -> None:
        """Calls `report` with the share that is done, until all is."""
        if self._child is not None and self._child.stdout is not None:
            with self._child:
                for line in self._child.stdout:
                    report(float(line))

    def close(self) -> None:
        if self._child is not None:
            self._child.kill()
            self._child.wait()


def _delete_unused_folders() -> None:
    for folder in cache_folder().parent.iterdir():
        used = max(path.stat().st_mtime for path in (folder, *folder.glob(_COMPLETE)))
        if time.time() - used > UNUSED_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


def _compile_and_report() -> None:
    from numba.core import event

    from game.compiled import KERNELS
    from game.terrain.recipes import WORLD_TYPES

    for module in (
        "game.streaming.workers",
        "game.play.block_updates",
        "game.terrain.planet.globe",
    ):
        import_module(module)

    class Progress(event.Listener):
        def on_start(self, _: Any) -> None:
            pass

        def on_end(self, _: Any) -> None:
            print(sum(bool(kernel.overloads) for kernel in KERNELS) / len(KERNELS), flush=True)

    with event.install_listener("numba:compile", Progress()):
        run_kernels(*WORLD_TYPES)
        run_studio_kernels()
    (cache_folder() / _COMPLETE).touch()
    _delete_unused_folders()


if __name__ == "__main__":
    _compile_and_report()
