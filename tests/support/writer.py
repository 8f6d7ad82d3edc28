"""Creates a world and saves it again and again, until it is killed. Prints each save's number."""

import sys
from itertools import count
from pathlib import Path

from game.play.game import Game
from game.world import backups
from game.world.boxes import Box
from game.world.open_world import OpenWorld

# It spans 36 chunks. Save number n fills it with the nth of these, and puts the player at x = n.
SLAB, WOOLS = Box((-40, 100, -40), (40, 140, 40)), ("red_wool", "blue_wool", "lime_wool")

if __name__ == "__main__":
    path, backups.SPACING_SECONDS = Path(sys.argv[1]), 0
    OpenWorld.create(None, 1, "flat").close()  # so that kills fall into the work, not the imports
    print("ready", flush=True)
    game = Game(OpenWorld.open(path) if path.exists() else OpenWorld.create(path, 1, "flat"))
    for number in count(int(game.player.body.feet[0]) + 1):
        game.world.write(SLAB, game.world.registry.id_of(WOOLS[number % 3]))
        game.player.body.feet = (number, 200, 0)
        game.autosave.save().result()
        print(number, flush=True)
