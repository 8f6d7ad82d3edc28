"""Reads recipes: TOML files that hold every number a world type needs."""

import os
import tomllib
from pathlib import Path
from typing import Any, TypeAlias

from pydantic import ValidationError

from game.blocks.registry import Registry
from game.errors import InvalidValueError, unknown_name
from game.paths import ASSETS
from game.terrain.overworld.schema import OverworldRecipe

Recipe: TypeAlias = OverworldRecipe
DEFAULT_RECIPE = "overworld"
MAX_RECIPE_BYTES = 1_000_000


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


def _tables(path: Path) -> dict[str, Any]:
    """The file's settings, over those of the built-in recipe that it `extends`."""
    tables = _read_toml(path)
    if "extends" in tables:
        return _merged(_tables(_built_in(str(tables.pop("extends")))), tables)
    return {"biomes": _read_toml(ASSETS / "biomes.toml")} | tables


def checked_recipe(tables: Any, registry: Registry, source: object) -> Recipe:
    """Validates plain data. `source` names where it came from in the error."""
    try:
        return OverworldRecipe.model_validate(tables, context={"registry": registry})
    except ValidationError as error:
        fault = error.errors()[0]
        key = ".".join(map(str, fault["loc"]))
        message = fault["msg"].removeprefix("Value error, ")
        raise InvalidValueError(f"{source}: {key}: {message}") from error


def load_recipe(recipe: str | os.PathLike[str], registry: Registry) -> Recipe:
    """`recipe` is a built-in recipe's name or a TOML file."""
    path = Path(recipe)
    is_name = isinstance(recipe, str) and path.stem == recipe
    if is_name and (recipe in built_in_recipes() or not path.is_file()):
        path = _built_in(path.stem)
    return checked_recipe(_tables(path), registry, path)
