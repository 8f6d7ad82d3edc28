"""Names the folder that holds compiled kernels. Imports no numba."""

import hashlib
import os
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

from game.paths import CACHE, PACKAGE

KERNEL_SOURCES = (
    "compiled.py",
    "space.py",
    "blocks/*.py",
    "noise/*.py",
    "terrain/**/*.py",
    "world/light/*.py",
    "meshing/*.py",
    "sight/*.py",
    "play/block_rules.py",
)


@cache
def cache_folder() -> Path:
    """A new folder for every change to any source that a kernel can see.

    numba only checks a kernel's own file, so it would miss a changed helper or constant.
    """
    checks = os.environ.get("NUMBA_BOUNDSCHECK")
    tools = (sys.version, version("numba"), version("opensimplex"), checks)
    digest = hashlib.sha256(repr(tools).encode())
    for source in sorted(path for pattern in KERNEL_SOURCES for path in PACKAGE.glob(pattern)):
        digest.update(bytes(source) + source.read_bytes())
    return CACHE / "kernels" / digest.hexdigest()[:16]
