"""Overhang, a voxel sandbox game. `World` and `Build` are its Python API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from game.errors import OverhangError

if TYPE_CHECKING:
    from game.exchange.build import Build
    from game.scripting.world import World

__all__ = ["Build", "OverhangError", "World"]
# Lazy, so that the menu and --help do not wait for numba.
_HOMES = {"Build": "game.exchange.build", "World": "game.scripting.world"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
