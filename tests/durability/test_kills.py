"""The process is killed at a random moment. OVERHANG_KILLS=200 gives the long run."""

import os
import random
import subprocess
import sys
import time
from contextlib import closing

import numpy as np

from game.world.backups import backups_of
from game.world.checking import faults_in
from game.world.open_world import OpenWorld
from tests.support.programs import ROOT
from tests.support.writer import SLAB, WOOLS

KILLS = int(os.environ.get("OVERHANG_KILLS", "16"))


def save_number_in(path):
    """Checks that all blocks and the player come from one save."""
    assert faults_in(path) == []
    with closing(OpenWorld.open(path, read_only=True)) as world:
        player, blocks = world.store.meta("player"), np.unique(world.read(SLAB))
        number = int(player["feet"][0]) if player else 0
        assert [world.registry.names[block] for block in blocks] == [
            WOOLS[number % 3] if player else "air"
        ]
    return number


def test_a_killed_world_opens_with_every_acknowledged_save(tmp_path):
    dice, journals, saves = random.Random(1), 0, 0
    for kill in range(KILLS):
        # Every fourth kill falls into the making of a new world.
        path, is_new = tmp_path / f"{kill // 4}.world", kill % 4 == 0
        command = [sys.executable, "-m", "tests.support.writer", path]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as writer:
            assert writer.stdout.readline() == "ready\n"
            time.sleep(dice.uniform(0, 0.04 if is_new else 0.4))
            writer.kill()
            acknowledged = max(map(int, writer.stdout.read().split()), default=0)
        journals += path.with_name(f"{path.name}-journal").exists()
        assert path.exists() or not acknowledged
        if path.exists():
            saves = max(saves, number := save_number_in(path))
            assert number >= acknowledged
            OpenWorld.open(path).close()  # no lock is left
        for backup in backups_of(path):
            save_number_in(backup.path)
    print(f"{KILLS} kills, {journals} of them in the middle of a transaction")
    assert saves > 3
