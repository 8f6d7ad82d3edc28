"""Names that users give to their files, which must work on every system."""

from itertools import count
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from pathvalidate import ErrorReason, ValidationError, sanitize_filename, validate_filename

from game.errors import InvalidValueError

# In UTF-8. File systems allow 255, and SQLite adds to the name for its journal.
MAX_NAME_BYTES = 200


def _folded(name: str) -> str:
    return normalize("NFC", name).casefold()


class FileKind(NamedTuple):
    noun: str
    suffix: str

    def files(self, folder: Path) -> list[Path]:
        return [path for path in folder.glob(f"*{self.suffix}") if path.is_file()]

    def check(self, name: str) -> None:
        its_name = f"A {self.noun}'s name"
        if not name:
            raise InvalidValueError(f"A {self.noun} needs a name.")
        if not name.isprintable() or name.startswith("."):
            raise InvalidValueError(
                f"{its_name} cannot start with a dot or hold hidden characters."
            )
        if len(name.encode()) > MAX_NAME_BYTES:
            raise InvalidValueError(f"{its_name} has at most {MAX_NAME_BYTES} bytes.")
        try:
            validate_filename(name + self.suffix, platform="universal")
        except ValidationError as error:
            if error.reason is ErrorReason.RESERVED_NAME:
                raise InvalidValueError(f"Windows reserves the name {name!r}.") from error
            raise InvalidValueError(f'{its_name} cannot hold / \\ : * ? " < > or |.') from error

    def path(self, folder: Path, name: str) -> Path:
        """The file called `name`, whether or not it exists yet.

        Letter case does not tell files apart, because on Windows and macOS it cannot.
        """
        name = name.strip().removesuffix(self.suffix)
        same = [path for path in self.files(folder) if _folded(path.stem) == _folded(name)]
        if same:
            return min(same, key=lambda path: path.stem != name)
        self.check(name)
        return folder / (name + self.suffix)

    def unused(self, folder: Path, stem: str) -> Path:
        """The file called `stem`, made fit to be a name, with a number after it if need be."""
        # With room for the number.
        stem = sanitize_filename("".join(filter(str.isprintable, stem)), max_len=MAX_NAME_BYTES - 8)
        stem = stem.lstrip(". ") or self.noun
        paths = (self.path(folder, f"{stem} {n}" if n > 1 else stem) for n in count(1))
        return next(path for path in paths if not path.exists())
