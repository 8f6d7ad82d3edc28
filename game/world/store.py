"""The save file: one SQLite database. docs/save-format.md describes it."""

import json
import shutil
import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from game.errors import DamageError, NewerVersionError, SaveError
from game.space import CHUNK, ChunkKey

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"OVHG")
_TABLES = [
    "CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL, checksum INTEGER NOT NULL)",
    "CREATE TABLE chunks (x INTEGER NOT NULL, z INTEGER NOT NULL, edited INTEGER NOT NULL, "
    "checksum INTEGER NOT NULL, blocks BLOB NOT NULL, PRIMARY KEY (x, z))",
    "CREATE INDEX edited_chunks ON chunks (x, z) WHERE edited",
]
# A page of the usual 4 KiB would often hold one chunk, and stay half empty.
PAGE_BYTES = 16_384
MOST_VALUE_BYTES = 16 * 2**20
_ROWS_AT_ONCE = _PAGES_AT_ONCE = 256
_CORRUPT = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_TOOBIG)


def checksum(name: object, content: object) -> int:
    """Over a row's key too, so that a row cannot pass for another."""
    data = content if isinstance(content, bytes) else str(content).encode()
    return zlib.crc32(data, zlib.crc32(f"{name}:".encode()))


def place_of(key: ChunkKey) -> str:
    return f"x = {key[0] * CHUNK}, z = {key[1] * CHUNK}"


@contextmanager
def reported(name: object, doing: str) -> Iterator[None]:
    try:
        yield
    except Timeout as error:
        raise SaveError(f"{name} is already open, in this or another program.") from error
    except (ValueError, RecursionError) as error:
        raise DamageError(name, "it holds text that cannot be read") from error
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _CORRUPT:
            raise DamageError(name, str(error)) from error
        raise SaveError(f"Cannot {doing} {name}: {error}.") from error


def writers_lock(path: Path) -> FileLock:
    # The system drops the lock when its process ends, so a crash leaves none behind.
    return FileLock(path.resolve().with_name(f".{path.name}.lock"), timeout=0, thread_local=False)


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


@contextmanager
def changing_file(path: Path, doing: str) -> Iterator[None]:
    """For moving a world's file. It is refused while the world is being played."""
    with reported(path, doing), writers_lock(path):
        # Opening it undoes a save that was cut off, whose journal would be left behind.
        with suppress(SaveError):
            Store.open(path, read_only=True).close()
        yield
    if not path.exists():
        Path(writers_lock(path).lock_file).unlink(missing_ok=True)


def _check_kind(database: sqlite3.Connection, path: Path) -> None:
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        is_empty = path.stat().st_size == 0
        raise DamageError(path, "it is empty" if is_empty else "it is not an Overhang world")
    if database.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
        raise NewerVersionError(f"{path} was saved by a newer Overhang. Update to open it.")
    # So no view or trigger in a file ever runs.
    found = database.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL").fetchall()
    if {sql for (sql,) in found} != set(_TABLES):
        raise DamageError(path, "its tables are not those of a world")


class Store:
    """Any thread may call it."""

    def __init__(self, path: Path | None, database: sqlite3.Connection, cleanup: ExitStack) -> None:
        self.path, self.name = path, str(path or "the world in memory")
        self._database = database
        self._cleanup = cleanup
        self._lock = threading.Lock()

    @classmethod
    def in_memory(cls, meta: Mapping[str, Any]) -> Self:
        cleanup = ExitStack()
        database = sqlite3.connect(":memory:", check_same_thread=False)
        cleanup.callback(database.close)
        marks = {
            "page_size": PAGE_BYTES,
            "application_id": APPLICATION_ID,
            "user_version": FORMAT_VERSION,
        }
        for statement in (*(f"PRAGMA {name} = {value}" for name, value in marks.items()), *_TABLES):
            database.execute(statement)
        store = cls(None, database, cleanup)
        store.write(meta, [])
        return store

    @classmethod
    def create(cls, path: Path, meta: Mapping[str, Any]) -> Self:
        with closing(cls.in_memory(meta)) as template:
            template.copy_to(path)
        return cls.open(path)

    @classmethod
    def open(cls, path: Path, read_only: bool = False) -> Self:
        if not path.is_file():
            raise SaveError(f"There is no world at {path}.")
        with reported(path, "open"), ExitStack() as cleanup:
            if not read_only:
                cleanup.enter_context(writers_lock(path))
            # Even a reader opens it for writing, so that SQLite can undo an interrupted save.
            address = f"{path.resolve().as_uri()}?mode=rw"
            database = sqlite3.connect(address, uri=True, check_same_thread=False, timeout=30)
            cleanup.callback(database.close)
            database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MOST_VALUE_BYTES)
            database.execute(f"PRAGMA query_only = {read_only}")
            database.execute("PRAGMA cell_size_check = ON")
            database.execute("PRAGMA synchronous = EXTRA")
            _check_kind(database, path)
            return cls(path, database, cleanup.pop_all())

    def copy_to(self, path: Path) -> None:
        """The file appears whole or not at all, and never replaces another."""
        with reported(path, "create"):
            path.parent.mkdir(parents=True, exist_ok=True)
            with writers_lock(path):
                if path.exists():
                    raise SaveError(f"{path} already exists.")
                # One left by a deleted world of this name would be played back into this one.
                journal_of(path).unlink(missing_ok=True)
                with self.copied_to(path.with_name(f".{path.name}.new")) as unfinished:
                    unfinished.rename(path)

    def copy_file_to(self, path: Path) -> None:
        """As it lies on the disk, for when a save that failed cannot even be taken back."""
        assert self.path is not None
        with self._lock, reported(path, "create"):
            path.parent.mkdir(parents=True, exist_ok=True)
            if journal_of(self.path).is_file():
                shutil.copyfile(journal_of(self.path), journal_of(path))
            shutil.copyfile(self.path, path)

    @contextmanager
    def copied_to(self, scratch: Path, go_on: Callable[[], None] = lambda: None) -> Iterator[Path]:
        """A copy that is deleted unless it is moved. Saving goes on, and `go_on` may raise."""
        try:
            for path in (scratch, journal_of(scratch)):
                path.unlink(missing_ok=True)
            with closing(sqlite3.connect(scratch)) as copy:
                # SQLite waits out a save on this connection, and adds it to the copy.
                self._database.backup(
                    copy, pages=_PAGES_AT_ONCE, progress=lambda *_: go_on(), sleep=0.01
                )
            yield scratch
        finally:
            scratch.unlink(missing_ok=True)

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._lock, reported(self.name, "read"):
            return self._database.execute(query, values).fetchall()

    def meta(self, key: str) -> Any:
        """The value saved under `key`, or None."""
        rows = self._rows("SELECT key, value, checksum FROM meta NOT INDEXED")
        # If it is not there, it may be a row whose key is damaged.
        for name, value, expected in [row for row in rows if row[0] == key] or rows:
            if checksum(name, value) != expected:
                raise DamageError(self.name, f"its {name!s:.20} cannot be read")
            if name == key:
                with reported(self.name, "read"):
                    return json.loads(str(value))
        return None

    def chunk(self, key: ChunkKey) -> bytes | None:
        query = "SELECT checksum, blocks FROM chunks WHERE x = ? AND z = ?"
        for expected, packed in self._rows(query, *key):
            if isinstance(packed, bytes) and checksum(f"{key[0]},{key[1]}", packed) == expected:
                return packed
            raise DamageError(self.name, f"the chunk at {place_of(key)} fails its checksum")
        # The other index is asked too, or a build could be taken for land to generate.
        if self.edited_between(key, key) and not self._rows(query, *key):
            raise DamageError(self.name, f"the chunk at {place_of(key)} cannot be found")
        return None

    def edited_between(self, first: ChunkKey, last: ChunkKey) -> list[ChunkKey]:
        """The edited chunks in a rectangle, both corners included."""
        query = "SELECT x, z FROM chunks INDEXED BY edited_chunks WHERE edited"
        spans = " AND x BETWEEN ? AND ? AND z BETWEEN ? AND ?"
        return _keys(self._rows(query + spans, first[0], last[0], first[1], last[1]))

    def meta_keys(self) -> list[str]:
        return [key for (key,) in self._rows("SELECT key FROM meta NOT INDEXED")]

    def chunk_keys(self) -> Iterator[ChunkKey]:
        """A few at a time, so that it keeps no writer waiting."""
        query, after = "SELECT rowid, x, z FROM chunks WHERE rowid > ? ORDER BY rowid LIMIT ?", 0
        while (rows := self._rows(query, after, _ROWS_AT_ONCE)) and rows[-1][0] > after:
            after = rows[-1][0]
            yield from _keys(row[1:] for row in rows)

    def structural_faults(self) -> list[str]:
        found = [fault for (fault,) in self._rows("PRAGMA integrity_check(5)") if fault != "ok"]
        return [" ".join(fault.split())[:160] for fault in found]

    def write(
        self, meta: Mapping[str, Any], chunks: Iterable[tuple[ChunkKey, bytes]], edited: bool = True
    ) -> None:
        """One transaction, durable on return. Chunks that are not `edited` are as generated."""
        texts = {key: json.dumps(value) for key, value in meta.items()}
        meta_rows = [(key, text, checksum(key, text)) for key, text in texts.items()]
        chunk_rows = [(x, z, edited, checksum(f"{x},{z}", data), data) for (x, z), data in chunks]
        with self._lock, reported(self.name, "save"), self._database:
            self._database.executemany("REPLACE INTO meta VALUES (?, ?, ?)", meta_rows)
            self._database.executemany("REPLACE INTO chunks VALUES (?, ?, ?, ?, ?)", chunk_rows)

    def close(self) -> None:
        with self._lock:
            self._cleanup.close()


def _keys(rows: Iterable[Any]) -> list[ChunkKey]:
    """A damaged row may hold anything. `structural_faults` tells of those."""
    return [(x, z) for x, z in rows if isinstance(x, int) and isinstance(z, int)]
