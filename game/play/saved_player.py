"""The player as the save file holds them."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from game.errors import SaveError
from game.play.body import WIDTH
from game.play.hotbar import SLOTS, STARTING_BLOCKS
from game.play.player import HIGHEST_FLIGHT
from game.space import EDGE
from game.world.open_world import OpenWorld

META_KEY = "player"
_Across = Annotated[float, Field(ge=-EDGE + WIDTH / 2 - 1e-6, le=EDGE - WIDTH / 2 + 1e-6)]


class SavedPlayer(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    feet: tuple[_Across, Annotated[float, Field(ge=0, le=2 * HIGHEST_FLIGHT)], _Across]
    yaw: float = 0.0
    pitch: float = Field(default=0.0, ge=-90, le=90)
    flying: bool = False
    hotbar: list[str] = Field(default=list(STARTING_BLOCKS), min_length=SLOTS, max_length=SLOTS)
    selected: int = Field(default=0, ge=0, lt=SLOTS)


def load_player(world: OpenWorld) -> SavedPlayer:
    """The saved player, or a new one at the spawn."""
    x, y, z = world.spawn
    saved = world.store.meta(META_KEY) or {"feet": (x + 0.5, y, z + 0.5)}
    try:
        return SavedPlayer.model_validate(saved)
    except ValidationError as error:
        raise SaveError(f"{world.store.name} is damaged: its player cannot be read.") from error
