"""A few rolling copies of each world, and the way back to one."""

import shutil
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from game.errors import DamageError, SaveError
from game.world.file_names import FileKind
from game.world.store import Store, changing_file, journal_of, reported

MOST_BACKUPS = 4
# Between two backups while playing, and between any that are kept but the newest.
SPACING_SECONDS = 600
# Closing waits this long for a backup. A larger world has the one from the start of play.
CLOSING_SECONDS = 2.0
# A backup leaves at least this much of the disk free, beyond the world's own size.
SPARE_BYTES = 50 * 2**20
_KEPT = FileKind("world", ".world")


class Backup(NamedTuple):
    number: int
    path: Path

    @property
    def made(self) -> datetime:
        return datetime.fromtimestamp(self.path.stat().st_mtime)


def backup_folder(world: Path) -> Path:
    # With the suffix, as Windows allows no folder whose name ends in a dot.
    return world.parent / "backups" / world.name


def backups_of(world: Path) -> list[Backup]:
    """The newest first."""
    paths = _KEPT.files(backup_folder(world))
    return sorted((Backup(int(p.stem), p) for p in paths if p.stem.isdecimal()), reverse=True)


def set_backups_aside(world: Path) -> None:
    """For a new world with the name of one that was deleted by hand."""
    if not world.exists() and (folder := backup_folder(world)).exists():
        with reported(folder, "move"):
            folder.rename(folder.with_name(f"{folder.name} until {time.time_ns()}"))


def _thin_out(world: Path) -> None:
    backups = backups_of(world)
    if len(backups) > 2 and (backups[1].made - backups[2].made).total_seconds() < SPACING_SECONDS:
        backups.pop(1).path.unlink()
    for backup in backups[MOST_BACKUPS:]:
        backup.path.unlink()


def make_backup(store: Store, world: Path, go_on: Callable[[], None] = lambda: None) -> None:
    """A copy that is not sound is thrown away, so that damage never pushes out a good one."""
    from game.world.checking import faults_in

    folder = backup_folder(world)
    with reported(world, "back up"):
        if shutil.disk_usage(world.parent).free < 2 * world.stat().st_size + SPARE_BYTES:
            raise SaveError(f"Cannot back up {world}: the disk is nearly full.")
        folder.mkdir(parents=True, exist_ok=True)
        with store.copied_to(folder / "unfinished", go_on) as copy:
            if faults := faults_in(copy, go_on):
                raise DamageError(world, faults[0])
            number = 1 + max((backup.number for backup in backups_of(world)), default=0)
            copy.rename(folder / f"{number}{_KEPT.suffix}")
        _thin_out(world)


def restore(world: Path, number: int | None = None) -> tuple[Backup, Path | None]:
    """Goes back to that backup, or the newest sound one. Returns it, and where the old file is."""
    from game.world.checking import faults_in

    if world.exists():
        with suppress(DamageError):  # but a world from a newer version is left alone
            Store.open(world, read_only=True).close()
    wanted = (backup for backup in backups_of(world) if number in (None, backup.number))
    if (backup := next((b for b in wanted if not faults_in(b.path)), None)) is None:
        which = "" if number is None else f" number {number}"
        raise SaveError(f"{world.stem} has no sound backup{which} in {backup_folder(world)}.")
    kept = _KEPT.unused(backup_folder(world), "replaced") if world.exists() else None
    with (
        changing_file(world, "restore"),
        closing(Store.open(backup.path, read_only=True)) as store,
        store.copied_to(world.with_name(f".{world.name}.new")) as copy,
    ):
        if kept is not None:
            shutil.copy2(world, kept)
        if journal_of(world).exists():
            journal_of(world).replace(journal_of(kept or backup_folder(world) / "replaced"))
        copy.replace(world)
    return backup, kept


class BackupKeeper:
    """Backs up an open world in the background: soon after it first changes, and now and then."""

    def __init__(self, store: Store, complain: Callable[[str], None]) -> None:
        self._store, self._complain = store, complain
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="backup")
        self._work: list[Future[None]] = []
        self._due_at, self._is_behind = -float("inf"), False
        self._stopping = threading.Event()

    def note_save(self) -> None:
        self._is_behind = True
        if time.monotonic() > self._due_at:
            self._due_at = time.monotonic() + SPACING_SECONDS
            self._start()

    def close(self) -> None:
        if self._is_behind:
            self._start()
        wait(self._work, CLOSING_SECONDS)
        self.stop()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.shutdown(cancel_futures=True)

    def _start(self) -> None:
        self._is_behind = False
        if self._store.path is not None:
            self._work = [*self._work[-1:], self._thread.submit(self._back_up, self._store.path)]

    def _go_on(self) -> None:
        if self._stopping.is_set():
            raise CancelledError

    def _back_up(self, world: Path) -> None:
        try:
            make_backup(self._store, world, self._go_on)
        except SaveError as error:
            self._complain(str(error))
