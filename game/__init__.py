"""Overhang, a voxel sandbox game. `World` is its Python API."""

from typing import TYPE_CHECKING, Any

from game.errors import OverhangError

if TYPE_CHECKING:
    from game.scripting.world import World

__all__ = ["OverhangError", "World"]


def __getattr__(name: str) -> Any:
    # Lazy, so that the menu and --help do not wait for numba.
    if name == "World":
        from game.scripting.world import World

        return World
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
