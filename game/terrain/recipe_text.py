"""A recipe as TOML with its help texts, for users to copy and edit."""

from collections.abc import Iterator
from typing import Any

import tomlkit
from pydantic.fields import FieldInfo

from game.terrain.settings import Settings

HEADER = "# An Overhang recipe. Each setting is explained where it first appears.\n"


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_inline(part)}" for key, part in value.items()) + " }"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + "".join(f"    {_inline(part)},\n" for part in value) + "]"
    return str(tomlkit.item(value).as_string())


def _help(field: FieldInfo) -> str:
    limits = [
        getattr(limit, end)
        for limit in field.metadata
        for end in ("ge", "le")
        if hasattr(limit, end)
    ]
    span = " From {:g} to {:g}.".format(*limits) if len(limits) == 2 else ""
    return f"{field.description}{span}"


class _Writer:
    def __init__(self) -> None:
        self._explained: set[tuple[type, str]] = set()

    def table(self, settings: Settings, path: str) -> Iterator[str]:
        plain = settings.model_dump(mode="json")
        tables = {name: value for name, value in settings if _needs_table(value)}
        for name, value in settings:
            if name not in tables:
                yield from self._comments(settings, name)
                yield from self._inner_comments(value)
                yield f"{name} = {_inline(plain[name])}"
        for name, value in tables.items():
            yield ""
            yield from self._comments(settings, name)
            yield f"[{path}{name}]"
            if isinstance(value, Settings):
                yield from self.table(value, f"{path}{name}.")
                continue
            for key, entry in value.items():
                inner = f"{path}{name}.{tomlkit.key(key).as_string()}"
                yield f"\n[{inner}]"
                yield from self.table(entry, f"{inner}.")

    def _comments(self, settings: Settings, name: str, label: str = "") -> Iterator[str]:
        if (type(settings), name) not in self._explained:
            self._explained.add((type(settings), name))
            yield f"# {label}{_help(type(settings).model_fields[name])}"

    def _inner_comments(self, value: Any) -> Iterator[str]:
        """For the keys of an inline table, which has no room for comments of its own."""
        first = value[0] if isinstance(value, list) and value else value
        if isinstance(first, Settings):
            for name, inner in first:
                yield from self._comments(first, name, label=f"  {name}: ")
                yield from self._inner_comments(inner)


def _needs_table(value: Any) -> bool:
    if isinstance(value, Settings):
        parts = [part for _, part in value]
        return len(parts) > 4 or any(isinstance(part, Settings) for part in parts)
    return isinstance(value, dict)


def commented_toml(recipe: Settings, seed: int | None = None) -> str:
    seeded = [] if seed is None else ["# Used unless another seed is given.", f"seed = {seed}"]
    return HEADER + "".join(f"{line}\n" for line in (*seeded, *_Writer().table(recipe, "")))
