"""Turns settings into one numpy record, so that a kernel gets every number as an argument.

The record mirrors the settings. A list or table of tables becomes `count` and `items`, a block
name its id, and a colour three numbers in 0..255. Other text is left out.
"""

import hashlib
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, get_args, get_origin

import numpy as np
from annotated_types import MaxLen

from game.blocks.registry import Registry
from game.compiled import Record
from game.noise.simplex import PERMUTATION, permutation
from game.terrain.settings import Meaning, Salted, Settings

_NUMBERS = {bool: np.bool_, int: np.int64, float: np.float64}
# opensimplex's tables repeat after this many cells.
_NOISE_PERIOD = 256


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
    return np.dtype(fields, align=True)


def _fill(target: np.ndarray, value: Any, place: str, registry: Registry) -> None:
    """Writes `value` into the view `target`. `place` is the seed and the keys that lead here."""
    if isinstance(value, Salted):
        digest = hashlib.blake2b(place.encode(), digest_size=20).digest()
        target["salt"] = np.frombuffer(digest, "<i8", count=1)[0]
        target["offset"] = np.frombuffer(digest, "<u4", offset=8) * (_NOISE_PERIOD / 2**32)
    if isinstance(value, Settings):
        for name, setting in value:
            if name in (target.dtype.names or ()):
                _fill(target[name], setting, f"{place}.{name}", registry)
    elif isinstance(value, list | dict):
        target["count"] = len(value)
        entries = value.items() if isinstance(value, dict) else enumerate(value)
        for index, (key, entry) in enumerate(entries):
            _fill(target["items"][index, ...], entry, f"{place}.{key}", registry)
    elif isinstance(value, str):
        is_colour = target.shape == (3,)
        target[...] = list(bytes.fromhex(value[1:])) if is_colour else registry.id_of(value)
    else:
        target[...] = value


def pack(recipe: Settings, seed: int, registry: Registry) -> Record:
    """The recipe as a record, with the seed's noise `tables` beside its settings."""
    record = np.zeros(1, record_type(type(recipe), with_tables=True))
    record["tables"] = permutation(seed)
    _fill(record[0, ...], recipe, str(seed), registry)
    return record.view(np.recarray)[0]
