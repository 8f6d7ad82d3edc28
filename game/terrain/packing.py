"""Turns settings into one numpy record, so that a kernel gets every number as an argument.

The record mirrors the settings. A list or table of tables becomes `count` and `items`, a block
name its id, a tree or a choice its index, and a colour three numbers in 0..255. Other text is
left out.
"""

import hashlib
from collections.abc import Sequence
from enum import Enum, EnumType
from functools import cache
from typing import Annotated, Any, get_args, get_origin

import numpy as np
from annotated_types import MaxLen

from game.blocks.registry import Registry
from game.compiled import Packed, PackedArray
from game.noise.simplex import NOISE_PERIOD, PERMUTATION, permutation
from game.terrain.settings import Meaning, Salted, Settings

_NUMBERS = {bool: np.bool_, int: np.int64, float: np.float64}


def _field_type(annotation: Any, metadata: Sequence[Any] = ()) -> np.dtype | None:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _field_type(arguments[0], arguments[1:])
    if origin in (list, dict):
        longest = next(limit.max_length for limit in metadata if isinstance(limit, MaxLen))
        items = ("items", _field_type(arguments[-1]), longest)
        return np.dtype([("count", np.int64), items], align=True)
    if Meaning.BLOCK in metadata:
        return np.dtype(np.uint16)
    if Meaning.COLOUR in metadata:
        return np.dtype((np.float64, 3))
    if Meaning.TREE in metadata or isinstance(annotation, EnumType):
        return np.dtype(np.int64)
    if annotation in _NUMBERS:
        return np.dtype(_NUMBERS[annotation])
    if isinstance(annotation, type) and issubclass(annotation, Settings):
        return record_type(annotation)
    return None


@cache
def record_type(settings: type[Settings], with_tables: bool = False) -> np.dtype:
    fields: list[Any] = [("tables", PERMUTATION)] if with_tables else []
    if issubclass(settings, Salted):
        fields += [("salt", np.int64), ("offset", np.float64, 3)]
    for name, field in settings.model_fields.items():
        if (dtype := _field_type(field.annotation, field.metadata)) is not None:
            fields.append((name, dtype))
    return np.dtype([*fields, *settings.derived.items()], align=True)


@cache
def _whole_record_type(settings: type[Settings]) -> np.dtype:
    """The same object each time, or every call of a kernel would compare all the fields."""
    return np.dtype((np.record, record_type(settings, with_tables=True)))


def _salt(target: np.ndarray, place: str) -> None:
    digest = hashlib.blake2b(place.encode(errors="surrogatepass"), digest_size=20).digest()
    target["salt"] = np.frombuffer(digest, "<i8", count=1)[0]
    target["offset"] = np.frombuffer(digest, "<u4", offset=8) * (NOISE_PERIOD / 2**32)


class Packing:
    """The recipe as one record, with a seed's noise `tables` beside its settings."""

    def __init__(
        self, recipe: Settings, registry: Registry, layout: type[Settings] | None = None
    ) -> None:
        """A `layout` may have more settings than the recipe. They are left at 0."""
        self._record = np.zeros(1, _whole_record_type(layout or type(recipe)))
        self._packed = self._record.view(PackedArray)
        self._registry, self._trees = registry, list(getattr(recipe, "trees", ()))
        # A view of each table that has a salt, by the keys that lead to it.
        self._salted: dict[str, np.ndarray] = {}
        self._fill(self._record[0, ...], recipe, "")

    def seeded(self, seed: int, only: tuple[str, ...] = ("",)) -> Packed:
        """It is the same record each time. `only` the tables whose keys begin so get new salts."""
        self._record["tables"] = permutation(seed)
        for place, target in self._salted.items():
            if place.startswith(only):
                _salt(target, f"{seed}{place}")
        return self._packed

    def _fill(self, target: np.ndarray, value: Any, place: str) -> None:
        if isinstance(value, Salted):
            self._salted[place] = target
        if isinstance(value, Settings):
            for name in value.derived:
                target[name] = getattr(value, name)
            for name, setting in value:
                if name in (target.dtype.names or ()):
                    self._fill(target[name], setting, f"{place}.{name}")
        elif isinstance(value, list | dict):
            target["count"] = len(value)
            entries = value.items() if isinstance(value, dict) else enumerate(value)
            for index, (key, entry) in enumerate(entries):
                self._fill(target["items"][index, ...], entry, f"{place}.{key}")
        elif isinstance(value, Enum):
            target[...] = list(type(value)).index(value)
        elif not isinstance(value, str):
            target[...] = value
        elif target.shape:
            target[...] = list(bytes.fromhex(value[1:]))
        elif target.dtype == np.uint16:
            target[...] = self._registry.id_of(value)
        else:
            target[...] = self._trees.index(value)


def pack(
    recipe: Settings, seed: int, registry: Registry, layout: type[Settings] | None = None
) -> Packed:
    return Packing(recipe, registry, layout).seeded(seed)
