"""What every save file must hold. Importing this module imports no numba."""

from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field, ValidationError, field_validator

from game.blocks.registry import Registry
from game.errors import DamageError, InvalidValueError
from game.seeds import SEEDS
from game.space import EDGE, HEIGHT, Blocks, Cell, ChunkKey
from game.terrain.recipes import Recipe, checked_recipe
from game.world.codec import unpack_blocks
from game.world.store import Store, place_of

_Across = Annotated[int, Field(ge=-EDGE, lt=EDGE)]


class _Rows(BaseModel):
    seed: int = Field(ge=SEEDS.start, lt=SEEDS.stop)
    spawn: tuple[_Across, Annotated[int, Field(ge=0, le=HEIGHT)], _Across]
    blocks: list[str] = Field(max_length=60_000)
    recipe: dict[str, Any]

    @field_validator("blocks")
    @classmethod
    def _are_ids(cls, names: list[str]) -> list[str]:
        if names[:1] != ["air"] or len(set(names)) < len(names):
            raise ValueError("each name must have one id, and air the first")
        return names


class Header(NamedTuple):
    seed: int
    spawn: Cell
    registry: Registry
    recipe: Recipe

    def as_meta(self) -> dict[str, Any]:
        recipe = self.recipe.model_dump(mode="json")
        return {
            "seed": self.seed,
            "spawn": self.spawn,
            "blocks": self.registry.names,
            "recipe": recipe,
        }


def read_header(store: Store) -> Header:
    try:
        rows = _Rows(**{key: store.meta(key) for key in _Rows.model_fields})
        registry = Registry(rows.blocks)
        return Header(
            rows.seed, rows.spawn, registry, checked_recipe(rows.recipe, registry, "recipe")
        )
    except ValidationError as error:
        raise DamageError(
            store.name, f"its {error.errors()[0]['loc'][0]} cannot be read"
        ) from error
    except InvalidValueError as error:
        raise DamageError(store.name, f"its {str(error).rstrip('.')}") from error


def read_chunk(store: Store, key: ChunkKey, registry: Registry) -> Blocks | None:
    """None if it is not stored."""
    try:
        packed = store.chunk(key)
        return None if packed is None else unpack_blocks(packed, len(registry.names))
    except ValueError as error:
        raise DamageError(
            store.name, f"the chunk at {place_of(key)} is unsound: {error}"
        ) from error
    except DamageError as error:
        if place_of(key) in error.fault:
            raise
        raise DamageError(store.name, f"the chunk at {place_of(key)}: {error.fault}") from error
