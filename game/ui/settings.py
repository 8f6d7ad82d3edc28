"""The player's settings, and the file that remembers them."""

import tomllib
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit
from panda3d.core import ButtonRegistry
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from game.files import replace_text
from game.paths import PACKS
from game.play.controls import Action
from game.streaming.distances import DEFAULT_DISTANCE, DEFAULT_HORIZON, DISTANCES, HORIZONS
from game.ui.keys import BACK, DEFAULT_KEYS

FIELDS_OF_VIEW, SENSITIVITIES, PERCENT = (40, 110), (10, 300), (0, 100)


def _between(default: int, limits: tuple[int, int]) -> Any:
    return Field(default=default, ge=limits[0], le=limits[1])


def _tidy(value: Any) -> Any:
    """In lower case, with no stray spaces. A file's name keeps its case."""
    if isinstance(value, dict):
        return {
            _tidy(key): item if _tidy(key) == "resource_pack" else _tidy(item)
            for key, item in value.items()
        }
    return value.strip().lower() if isinstance(value, str) else value


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    view_distance: int = _between(DEFAULT_DISTANCE, DISTANCES)
    horizon: int = _between(DEFAULT_HORIZON, (0, HORIZONS[-1]))
    field_of_view: int = _between(70, FIELDS_OF_VIEW)
    # In percent, as are the next three.
    brightness: int = _between(50, PERCENT)
    volume: int = _between(70, PERCENT)
    mouse_sensitivity: int = _between(100, SENSITIVITIES)
    interface_scale: int = _between(100, (50, 200))
    invert_mouse: bool = False
    fullscreen: bool = False
    vsync: bool = True
    # Frames a second, or 0 for no cap.
    frame_cap: int = _between(0, (0, 1000))
    fast_mode: bool = False
    # A name in the folder of resource packs, or a whole path. Empty for our own textures.
    resource_pack: str = ""
    # It is switched off once it has been shown.
    controls_hint: bool = True
    keys: dict[Action, str] = DEFAULT_KEYS

    _tidied = model_validator(mode="before")(_tidy)

    @field_validator("keys")
    @classmethod
    def _each_key_has_one_job(cls, given: dict[Action, str]) -> dict[Action, str]:
        keys = DEFAULT_KEYS | given
        for key in keys.values():
            if key == BACK or not ButtonRegistry.ptr().find_button(key):
                raise ValueError(f"{key!r} is not a key that can be used")
            if len(jobs := [action.value for action in keys if keys[action] == key]) > 1:
                raise ValueError(f"{key!r} is the key of both {jobs[0]} and {jobs[1]}")
        return keys

    @property
    def pack_path(self) -> Path | None:
        return PACKS / name if (name := self.resource_pack.strip()) else None

    def action_of(self, key: str) -> Action | None:
        return next((action for action, bound in self.keys.items() if bound == key), None)

    def rebound(self, action: Action, key: str) -> dict[Action, str]:
        """The keys with `key` for `action`. Whatever had it before gets the action's old one."""
        return self.keys | {self.action_of(key) or action: self.keys[action], action: key}


def _fault_in(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return f"{'.'.join(map(str, first['loc']))}: {first['msg'].removeprefix('Value error, ')}"
    return str(error)


class SettingsFile:
    def __init__(self, path: Path | None, **for_this_run: object) -> None:
        """With no `path` they start as the defaults, and are not remembered."""
        self._path = path
        # What the player should be told. Whoever tells them clears it.
        self.problem = ""
        self._written = self._remembered = Settings() if path is None else self._read(path)
        self.now = self._remembered.model_copy(update=for_this_run)

    def change(self, **values: object) -> None:
        self.now = self.now.model_copy(update=values)
        self._remembered = self._remembered.model_copy(update=values)

    def write(self) -> None:
        """If anything has changed. The file is replaced whole or not at all."""
        if self._path is None or self._remembered is self._written:
            return
        self._written = self._remembered
        try:
            replace_text(self._path, tomlkit.dumps(self._written.model_dump(mode="json")))
        except OSError as error:
            self.problem = f"The settings cannot be saved: {error}."

    def _read(self, path: Path) -> Settings:
        try:
            return Settings.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
        except FileNotFoundError:
            pass
        except OSError as error:
            self.problem = f"The settings cannot be read, so the defaults are used: {error}."
            self._path = None
        except (ValueError, RecursionError) as error:
            self._set_aside(path, _fault_in(error))
        return Settings()

    def _set_aside(self, path: Path, fault: str) -> None:
        names = (path.with_suffix(f".damaged-{number}.toml") for number in count(1))
        self.problem = f"The settings file is damaged ({fault}), so the defaults are used. "
        try:
            aside = path.rename(next(name for name in names if not name.exists()))
            self.problem += f"It is kept as {aside}."
        except OSError as error:
            self.problem += f"It cannot be moved: {error}."
            self._path = None
