"""The save file: one SQLite database. docs/save-format.md describes it."""

import json
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from game.errors import SaveError
from game.space import ChunkKey

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"OVHG")
_SCHEMA = f"""
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT_VERSION};
    CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE chunks (
        x INTEGER NOT NULL, z INTEGER NOT NULL, edited INTEGER NOT NULL, blocks BLOB NOT NULL,
        PRIMARY KEY (x, z)
    );
    CREATE INDEX edited_chunks ON chunks (x, z) WHERE edited;
"""


@contextmanager
def _reported(name: object, doing: str) -> Iterator[None]:
    try:
        yield
    except Timeout as error:
        raise SaveError(f"{name} is already open, in this or another program.") from error
    except (sqlite3.Error, OSError, json.JSONDecodeError) as error:
        raise SaveError(f"Cannot {doing} {name}: {error}.") from error


def _writers_lock(path: Path) -> FileLock:
    # The system drops the lock when its process ends, so a crash leaves none behind.
    return FileLock(path.resolve().with_name(f".{path.name}.lock"), timeout=0, thread_local=False)


@contextmanager
def changing_file(path: Path, doing: str) -> Iterator[None]:
    """For moving a world's file. It is refused while the world is being played."""
    with _reported(path, doing), _writers_lock(path):
        # Opening it undoes a save that was cut off, whose journal would be left behind.
        with suppress(SaveError):
            Store.open(path, read_only=True).close()
        yield
    if not path.exists():
        Path(_writers_lock(path).lock_file).unlink(missing_ok=True)


class Store:
    """Any thread may call it."""

    def __init__(self, name: str, database: sqlite3.Connection, cleanup: ExitStack) -> None:
        self.name = name
        self._database = database
        self._cleanup = cleanup
        self._lock = threading.Lock()

    @classmethod
    def in_memory(cls, meta: Mapping[str, Any]) -> Self:
        cleanup = ExitStack()
        database = sqlite3.connect(":memory:", check_same_thread=False)
        cleanup.callback(database.close)
        database.executescript(_SCHEMA)
        store = cls("the world in memory", database, cleanup)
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
        with _reported(path, "open"), ExitStack() as cleanup:
            if not read_only:
                cleanup.enter_context(_writers_lock(path))
            # Even a reader opens it for writing, so that SQLite can undo an interrupted save.
            address = f"{path.resolve().as_uri()}?mode=rw"
            database = sqlite3.connect(address, uri=True, check_same_thread=False)
            cleanup.callback(database.close)
            database.execute(f"PRAGMA query_only = {read_only}")
            database.execute("PRAGMA synchronous = EXTRA")
            if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise SaveError(f"{path} is not an Overhang world.")
            if database.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
                raise SaveError(f"{path} was saved by a newer Overhang. Update to open it.")
            return cls(str(path), database, cleanup.pop_all())

    def copy_to(self, path: Path) -> None:
        """The file appears whole or not at all, and never replaces another."""
        with self._lock, _reported(path, "create"):
            path.parent.mkdir(parents=True, exist_ok=True)
            with _writers_lock(path):
                if path.exists():
                    raise SaveError(f"{path} already exists.")
                unfinished = path.with_name(f".{path.name}.new")
                unfinished.unlink(missing_ok=True)
                with closing(sqlite3.connect(unfinished)) as copy:
                    self._database.backup(copy)
                unfinished.rename(path)

    def meta(self, key: str) -> Any:
        """The value saved under `key`, or None."""
        with self._lock, _reported(self.name, "read"):
            row = self._database.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
            return json.loads(row[0]) if row else None

    def chunk(self, key: ChunkKey) -> bytes | None:
        with self._lock, _reported(self.name, "read"):
            query = "SELECT blocks FROM chunks WHERE x = ? AND z = ?"
            row = self._database.execute(query, key).fetchone()
            return row[0] if row else None

    def edited_chunks(self) -> list[ChunkKey]:
        with self._lock, _reported(self.name, "read"):
            return self._database.execute("SELECT x, z FROM chunks WHERE edited").fetchall()

    def write(
        self, meta: Mapping[str, Any], chunks: Iterable[tuple[ChunkKey, bytes]], edited: bool = True
    ) -> None:
        """One transaction, durable on return. Chunks that are not `edited` are as generated."""
        meta_rows = [(key, json.dumps(value)) for key, value in meta.items()]
        chunk_rows = [(*key, edited, packed) for key, packed in chunks]
        with self._lock, _reported(self.name, "save"), self._database:
            self._database.executemany("REPLACE INTO meta VALUES (?, ?)", meta_rows)
            self._database.executemany("REPLACE INTO chunks VALUES (?, ?, ?, ?)", chunk_rows)

    def close(self) -> None:
        with self._lock:
            self._cleanup.close()
