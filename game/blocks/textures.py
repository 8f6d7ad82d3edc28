"""The block textures as images."""

from functools import cache

from PIL import Image

from game.blocks.faces import DOWN, EAST, SOUTH, UP
from game.blocks.types import known_states
from game.paths import ASSETS


@cache
def texture_names() -> tuple[str, ...]:
    """Every texture that a block uses, in the order of the texture array's layers."""
    drawn = [state for state in known_states().values() if state.type.look != "none"]
    faces = (EAST, UP, DOWN, SOUTH)
    return tuple(dict.fromkeys(state.texture(face) for state in drawn for face in faces))


@cache
def texture_image(name: str) -> Image.Image:
    with Image.open(ASSETS / "textures" / f"{name}.png") as file:
        return file.convert("RGBA")
