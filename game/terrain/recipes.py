"""Reads recipes: TOML files that hold every number a world type needs."""

import os
import reprlib
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, get_args, get_origin

from pydantic import ValidationError

from game.blocks.registry import Registry
from game.errors import InvalidValueError, unknown_name
from game.paths import ASSETS
from game.seeds import SEEDS, typed_seed
from game.terrain.overworld.schema import OverworldRecipe
from game.terrain.planet.schema import PlanetRecipe
from game.terrain.simple import schema as simple

Recipe: TypeAlias = OverworldRecipe | simple.SimpleRecipe
SCHEMAS: dict[str, type[Recipe]] = {
    "overworld": OverworldRecipe,
    "planet": PlanetRecipe,
    "hills": simple.HillsRecipe,
    "island": simple.IslandRecipe,
    "tiles": simple.TilesRecipe,
    "caverns": simple.CavernsRecipe,
    "dungeon": simple.DungeonRecipe,
    "maze": simple.MazeRecipe,
    "flat": simple.FlatRecipe,
}
# In the order of the menu.
WORLD_TYPES = ("overworld", "amplified", *list(SCHEMAS)[1:])
DEFAULT_RECIPE = "overworld"
PLANETS = ("earth-like", "archipelago", "desert", "moon")
MAX_RECIPE_BYTES = 1_000_000


class Design(NamedTuple):
    """What a recipe file holds. Its seed is for when the user gives none."""

    recipe: Recipe
    seed: int | None


def built_in_recipes() -> dict[str, Path]:
    return {path.stem: path for path in sorted((ASSETS / "recipes").glob("*.toml"))}


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_RECIPE_BYTES:
            raise InvalidValueError(f"{path}: a recipe has at most {MAX_RECIPE_BYTES:,} bytes.")
        return tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise InvalidValueError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InvalidValueError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InvalidValueError(f"{path} is not valid TOML: {error}.") from error


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if both_tables else value
    return merged


def _built_in(name: str) -> Path:
    recipes = built_in_recipes()
    if name.strip().lower() not in recipes:
        raise unknown_name("recipe", name, recipes)
    return recipes[name.strip().lower()]


def _completed(tables: dict[str, Any], path: Path) -> dict[str, Any]:
    """A file's settings, over those of the built-in recipe that it `extends`."""
    if "extends" in tables:
        try:
            base = _built_in(str(tables.pop("extends")))
        except InvalidValueError as error:
            raise InvalidValueError(f"{path}: extends: {error}") from error
        return _merged(_completed(_read_toml(base), base), tables)
    # What the file does not define itself comes from the shared files.
    if tables.get("generator") in ("overworld", "planet"):
        return {key: _read_toml(ASSETS / f"{key}.toml") for key in ("biomes", "trees")} | tables
    if isinstance(tables.get("land"), dict):
        tables["land"].setdefault("trees", _read_toml(ASSETS / "trees.toml"))
    return tables


def _keys_at(schema: Any, place: Sequence[int | str]) -> list[str]:
    """The keys that the table at `place` may have."""
    for key in place:
        is_table = get_origin(schema) is None
        schema = schema.model_fields[key].annotation if is_table else get_args(schema)[-1]
    return list(schema.model_fields)


def _explained(schema: type[Recipe], error: ValidationError) -> str:
    # A misspelt key is also a missing one, and the spelling is the news.
    fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    place, message = fault["loc"], fault["msg"].removeprefix("Value error, ")
    if fault["type"] == "extra_forbidden":
        message = str(unknown_name("setting", str(place[-1]), _keys_at(schema, place[:-1])))
    elif fault["type"] not in ("missing", "value_error"):
        message += f", not {reprlib.repr(fault['input'])}."
    return f"{'.'.join(map(str, place))}: {message}" if place else message


def checked_recipe(tables: dict[str, Any], registry: Registry, source: object) -> Recipe:
    """Validates plain data. `source` names where it came from in the error."""
    if "generator" not in tables:
        raise InvalidValueError(f'{source}: it needs a first line such as extends = "overworld".')
    if (schema := SCHEMAS.get(generator := str(tables["generator"]))) is None:
        raise InvalidValueError(f"{source}: {unknown_name('generator', generator, SCHEMAS)}")
    try:
        return schema.model_validate(tables, context={"registry": registry})
    except ValidationError as error:
        raise InvalidValueError(f"{source}: {_explained(schema, error)}") from error


def recipe_path(recipe: str | os.PathLike[str]) -> Path:
    """`recipe` is a built-in recipe's name or a TOML file."""
    path = Path(recipe)
    is_name = isinstance(recipe, str) and path.stem == recipe
    if is_name and (recipe in built_in_recipes() or not path.is_file()):
        return _built_in(path.stem)
    return path


def design_from(tables: dict[str, Any], registry: Registry, path: Path) -> Design:
    """`tables` is what the file at `path` holds."""
    tables = _completed(tables, path)
    seed = tables.pop("seed", "")
    if type(seed) not in (int, str) or (isinstance(seed, int) and seed not in SEEDS):
        raise InvalidValueError(f"{path}: seed: it must be a 64-bit whole number, or text.")
    return Design(checked_recipe(tables, registry, path), typed_seed(str(seed)))


def load_design(recipe: str | os.PathLike[str], registry: Registry) -> Design:
    path = recipe_path(recipe)
    return design_from(_read_toml(path), registry, path)


def load_recipe(recipe: str | os.PathLike[str], registry: Registry) -> Recipe:
    return load_design(recipe, registry).recipe
