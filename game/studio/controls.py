"""What the editor offers for a recipe. It all follows from the schema."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, EnumType, auto
from inspect import get_annotations
from typing import Annotated, Any, TypeAlias, get_args, get_origin

from pydantic import Field
from pydantic.fields import FieldInfo

from game.blocks.types import known_states
from game.errors import InvalidValueError
from game.terrain.settings import Meaning, Settings

# The keys and list indices that lead to a value.
Address: TypeAlias = tuple[str | int, ...]
SIGNIFICANT_DIGITS = 3
_CHANNELS = ("red", "green", "blue")
_CHANNEL = FieldInfo.from_annotation(Annotated[int, Field(ge=0, le=255)])  # type: ignore[arg-type]
# A comma that may be either a decimal one or between thousands.
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2},\d{3}")


class Form(Enum):
    NUMBER = auto()
    SWITCH = auto()
    CHOICE = auto()
    COLOUR = auto()
    TABLE = auto()
    # A list, or a table whose keys are names of the user's.
    COLLECTION = auto()


@dataclass(frozen=True)
class Control:
    address: Address
    value: Any
    field: FieldInfo
    help: str = ""
    parent: "Control | None" = None

    @property
    def form(self) -> Form | None:
        """None for text that the editor leaves alone."""
        annotation, metadata = self.field.annotation, self.field.metadata
        if get_origin(annotation) in (list, dict):
            return Form.COLLECTION
        if Meaning.COLOUR in metadata:
            return Form.COLOUR
        if self.is_block or Meaning.TREE in metadata or isinstance(annotation, EnumType):
            return Form.CHOICE
        if isinstance(annotation, type) and issubclass(annotation, Settings):
            return Form.TABLE
        return Form.SWITCH if annotation is bool else Form.NUMBER if self._is_number else None

    @property
    def is_block(self) -> bool:
        return Meaning.BLOCK in self.field.metadata

    @property
    def _is_number(self) -> bool:
        return self.field.annotation in (int, float)

    @property
    def opens(self) -> bool:
        return self.form in (Form.TABLE, Form.COLLECTION, Form.COLOUR)

    @property
    def label(self) -> str:
        key = self.address[-1]
        return f"{key + 1}" if isinstance(key, int) else key.replace("_", " ")

    @property
    def text(self) -> str:
        """The value, or a glimpse of what is inside."""
        if self.form is Form.COLLECTION and any(part.opens for part in self.children()):
            return f"{len(self.value)} in all"
        if self.form in (Form.TABLE, Form.COLLECTION):
            shown = [part for part in self.children() if part.form in (Form.NUMBER, Form.CHOICE)]
            named = self.form is Form.TABLE
            return ", ".join(f"{f'{part.label} ' * named}{part.text}" for part in shown[:3])
        return f"{self.value:g}" if self._is_number else str(self.value)

    @property
    def limits(self) -> tuple[float, float] | None:
        low, high = self._limit("ge"), self._limit("le")
        return None if low is None or high is None else (low, high)

    @property
    def is_removable(self) -> bool:
        parent = self.parent
        if parent is None or not parent._is_resizable:
            return False
        return len(parent.value) > (parent._limit("min_length") or 0)

    @property
    def has_room(self) -> bool:
        return self._is_resizable and len(self.value) < self._limit("max_length")

    @property
    def _is_resizable(self) -> bool:
        return self.form is Form.COLLECTION and self.field.json_schema_extra != {"fixed": True}

    def _limit(self, name: str) -> Any:
        return next((getattr(m, name) for m in self.field.metadata if hasattr(m, name)), None)

    def children(self) -> list["Control"]:
        parts: list[tuple[str | int, Any, FieldInfo]] = []
        schema: Any = self.field.annotation
        if self.form is Form.TABLE:
            # What a schema adds to the one that it extends is the most particular to it.
            declared = [key for owner in schema.__mro__ for key in get_annotations(owner)]
            order = sorted(schema.model_fields, key=declared.index)
            parts = [(key, self.value[key], schema.model_fields[key]) for key in order]
        elif self.form is Form.COLLECTION:
            entries = self.value.items() if isinstance(self.value, dict) else enumerate(self.value)
            parts = [(key, value, self._entry_field) for key, value in entries]
        elif self.form is Form.COLOUR:
            levels = zip(_CHANNELS, bytes.fromhex(self.value[1:]), strict=True)
            parts = [(name, level, _CHANNEL) for name, level in levels]
        controls = (
            Control((*self.address, key), value, field, field.description or self.help, self)
            for key, value, field in parts
        )
        return [control for control in controls if control.form is not None]

    @property
    def _entry_field(self) -> FieldInfo:
        return FieldInfo.from_annotation(get_args(self.field.annotation)[-1])

    def unfolded(self, opened: Address) -> Iterator["Control"]:
        """All that shows inside it while the controls that lead to `opened` are open."""
        for child in self.children():
            yield child
            if opened[: len(child.address)] == child.address:
                yield from child.unfolded(opened)

    def choices(self, tables: dict[str, Any]) -> list[str]:
        if self.is_block:
            states = sorted(known_states().values(), key=lambda state: not state.type.group)
            # Of the others, such as stairs, one state stands for all.
            names = [s.name for s in states if s.shape == "cube" or "[" not in s.name]
            return [name for name in names if name != "unknown"]
        if isinstance(choices := self.field.annotation, EnumType):
            return [str(choice) for choice in choices]
        return list(tables.get("land", tables)["trees"])

    def edit(self, value: Any) -> tuple[Address, Any]:
        """What to write where, for this control to have that value."""
        if self.parent is None or self.parent.form is not Form.COLOUR:
            return self.address, value
        if not 0 <= value <= 255:
            raise InvalidValueError("The parts of a colour run from 0 to 255.")
        levels = bytearray.fromhex(self.parent.value[1:])
        levels[_CHANNELS.index(str(self.address[-1]))] = value
        return self.parent.address, f"#{levels.hex()}"

    def read(self, typed: str) -> Any:
        """The value that a user means. A decimal comma counts as a point."""
        typed = typed.strip()
        if self.form is Form.COLOUR:
            if not (colour := re.fullmatch("#?([0-9a-f]{6})", typed.lower())):
                raise InvalidValueError("A colour has six digits from 0 to f, such as #3f9238.")
            return f"#{colour[1]}"
        whole = self.field.annotation is int
        if _THOUSANDS.fullmatch(typed):
            raise InvalidValueError(f"Type {typed} with a decimal point, or with no comma.")
        try:
            number = float(typed.replace(",", "."))
        except ValueError:
            raise InvalidValueError(f"{typed!r} is not a number.") from None
        if whole and not number.is_integer():
            raise InvalidValueError(f"{self.label.capitalize()} must be a whole number.")
        return int(number) if whole else number

    def new_entry(self, tables: dict[str, Any]) -> Any:
        """For a collection: a copy of its last entry, or the plainest that there can be."""
        if self.value:
            return self.children()[-1].value
        return Control((), None, self._entry_field)._example(tables)

    def _example(self, tables: dict[str, Any]) -> Any:
        schema: Any = self.field.annotation
        if self.form is Form.TABLE:
            required = {
                key: part for key, part in schema.model_fields.items() if part.is_required()
            }
            return {key: Control((), None, part)._example(tables) for key, part in required.items()}
        if self.form is Form.COLLECTION:
            return [self.new_entry(tables)] * (self._limit("min_length") or 0)
        if self.form is Form.CHOICE:
            return "stone" if self.is_block else next(iter(self.choices(tables)), "")
        return self.value_at(0.25)

    @property
    def _curve(self) -> tuple[float, float, int]:
        """A slider's ends, and the power of its share: 0 stands for a logarithmic scale."""
        low, high = self.limits or (0, 1)
        if low > 0 and high >= 50 * low and self.field.annotation is float:
            return low, high, 0
        # Small values are the usual ones in a wide range from 0.
        return low, high, 3 if low == 0 and high > 3 and self.field.annotation is float else 1

    @property
    def share(self) -> float:
        """Where its slider stands, from 0 to 1."""
        low, high, power = self._curve
        if power == 0:
            return math.log(self.value / low, high / low)
        return float(((self.value - low) / (high - low)) ** (1 / power))

    def value_at(self, share: float) -> float:
        low, high, power = self._curve
        value = low + (high - low) * share**power if power else low * (high / low) ** share
        if self.field.annotation is int:
            return round(value)
        return min(max(float(f"{value:.{SIGNIFICANT_DIGITS}g}"), low), high)


def root_control(recipe: Settings, tables: dict[str, Any]) -> Control:
    """`tables` is the recipe as plain data."""
    return Control((), tables, FieldInfo.from_annotation(type(recipe)))
