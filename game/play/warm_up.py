"""Compiles the kernels in two child processes, because compiling holds the GIL for many seconds.

Importing this module imports no numba.
"""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

from game.kernel_cache import cache_folder
from game.paths import PACKAGE

# Folders of other versions are deleted once they have gone unused for this long.
UNUSED_SECONDS = 30 * 24 * 3600
_COMPLETE = "complete"
# Functions of `rehearsal`.
_HALVES = ("compile_overworld", "compile_the_rest")


class Compiler:
    """Starts at once if the cache is not complete."""

    def __init__(self) -> None:
        self._children: list[subprocess.Popen[bytes]] = []
        self._marker = cache_folder() / _COMPLETE
        if self._marker.exists():
            self._marker.touch()
            return
        self._progress, writing = os.pipe()
        self._children = [
            subprocess.Popen(
                [sys.executable, "-m", __name__, half],
                cwd=PACKAGE.parent,
                stdin=subprocess.DEVNULL,
                stdout=writing,
                # If it fails, the same kernels are compiled in this process, which reports why.
                stderr=subprocess.DEVNULL,
            )
            for half in _HALVES
        ]
        os.close(writing)

    @property
    def is_needed(self) -> bool:
        return bool(self._children)

    def wait(self, report: Callable[[float], object]) -> None:
        """Calls `report` with the share that is done, until all is."""
        if not self._children:
            return
        done: set[str] = set()
        with os.fdopen(self._progress) as lines:
            for total, *kernels in map(str.split, lines):
                done.update(kernels)
                report(len(done) / int(total))
        if {child.wait() for child in self._children} == {0}:
            self._marker.touch()
            _delete_unused_folders()

    def close(self) -> None:
        for child in self._children:
            child.kill()
            child.wait()


def _delete_unused_folders() -> None:
    for folder in cache_folder().parent.iterdir():
        used = max(path.stat().st_mtime for path in (folder, *folder.glob(_COMPLETE)))
        if time.time() - used > UNUSED_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


def _compile_and_report(half: str) -> None:
    """Prints how many kernels there are, and the number of each one as it is compiled."""
    from numba.core import event

    from game.compiled import KERNELS
    from game.play import rehearsal

    class Progress(event.Listener):
        def on_start(self, _: Any) -> None:
            pass

        def on_end(self, compiled: Any) -> None:
            if (kernel := compiled.data["dispatcher"]) in KERNELS:
                print(len(KERNELS), KERNELS.index(kernel), flush=True)

    with event.install_listener("numba:compile", Progress()):
        getattr(rehearsal, half)()


if __name__ == "__main__":
    _compile_and_report(sys.argv[1])
