"""All that the save file holds of a game besides its blocks. Each field is a key of `meta`."""

from typing import Annotated, Any, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from game.errors import DamageError
from game.play.body import WIDTH
from game.play.clock import Clock
from game.play.hotbar import SLOTS, STARTING_BLOCKS
from game.play.player import HIGHEST_FLIGHT, SPEEDS
from game.space import CHUNK, EDGE
from game.world.boxes import WORLD, Box
from game.world.open_world import OpenWorld

_Across = Annotated[float, Field(ge=-EDGE + WIDTH / 2 - 1e-6, le=EDGE - WIDTH / 2 + 1e-6)]
Feet: TypeAlias = tuple[_Across, Annotated[float, Field(ge=0, le=2 * HIGHEST_FLIGHT)], _Across]


class SavedPlayer(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    feet: Feet
    yaw: float = 0.0
    pitch: float = Field(default=0.0, ge=-90, le=90)
    flying: bool = False
    speed: float = Field(default=1.0, ge=SPEEDS[0], le=SPEEDS[1])
    hotbar: list[str] = Field(default=list(STARTING_BLOCKS), min_length=SLOTS, max_length=SLOTS)
    selected: int = Field(default=0, ge=0, lt=SLOTS)


class SavedGame(BaseModel):
    player: SavedPlayer
    time: Clock = Clock()
    marks: dict[str, Feet] = {}
    # Where fluids are still flowing, or sand falling.
    unsettled: list[Box] = []

    @field_validator("unsettled")
    @classmethod
    def _each_is_small(cls, boxes: list[Box]) -> list[Box]:
        if not all(
            0 < side <= CHUNK for box in boxes for side in box.within(WORLD).shape + box.shape
        ):
            raise ValueError("a box is empty or too large")
        return boxes

    def as_meta(self) -> dict[str, Any]:
        # The boxes are plain tuples already, and pydantic would hold the GIL long for a thousand.
        return self.model_dump(exclude={"unsettled"}) | {"unsettled": self.unsettled}


def load_game(world: OpenWorld) -> SavedGame:
    """The saved game, or a new one at the spawn."""
    x, y, z = world.spawn
    saved = {key: value for key in SavedGame.model_fields if (value := world.store.meta(key))}
    try:
        return SavedGame.model_validate({"player": {"feet": (x + 0.5, y, z + 0.5)}} | saved)
    except ValidationError as error:
        key = error.errors()[0]["loc"][0]
        raise DamageError(world.store.name, f"its {key} cannot be read") from error
