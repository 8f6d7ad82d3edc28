"""`check` and `restore`."""

from argparse import Namespace
from pathlib import Path

from game.cli.progress import progress_bar
from game.errors import SaveError, unknown_name
from game.world import backups
from game.world.saves import WORLDS

MOST_FAULTS_SHOWN = 20


def _world(options: Namespace) -> Path:
    path = WORLDS.path(options.saves, options.name)
    if not path.exists() and not backups.backups_of(path):
        raise unknown_name("world", path.stem, [file.stem for file in WORLDS.files(options.saves)])
    return path


def check(options: Namespace) -> None:
    from game.world.checking import faults_in

    path = _world(options)
    with progress_bar("Checking") as bar:
        faults = faults_in(path, bar.update)
    print(f"{path} is {'damaged:' if faults else 'sound.'}")
    for fault in faults[:MOST_FAULTS_SHOWN]:
        print(f"  {fault}")
    if len(faults) > MOST_FAULTS_SHOWN:
        print(f"  and {len(faults) - MOST_FAULTS_SHOWN:,} more")
    for backup in backups.backups_of(path):
        print(f"Backup {backup.number}: {backup.made:%Y-%m-%d %H:%M:%S}")
    if faults:
        raise SaveError(f"{path.stem} is damaged. `overhang restore` goes back to a backup.")


def restore(options: Namespace) -> None:
    path = _world(options)
    backup, kept = backups.restore(path, options.backup)
    print(f"{path} is back as it was at {backup.made:%Y-%m-%d %H:%M:%S}.")
    if kept is not None:
        print(f"The file that it replaces is kept as {kept}.")
