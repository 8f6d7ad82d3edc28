"""A bot plays in a real window, and is checked against a dictionary: `python -m tools.soak`."""

import argparse
import json
import random
import statistics
import time
from contextlib import closing
from itertools import cycle, product
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from game import World
from game.cli.bench.pilot import Pilot, bench_window, megabytes
from game.cli.progress import compile_kernels
from game.play.looking import Look
from game.space import Cell
from game.streaming.heap import trim_heap
from game.ui.app import App
from game.ui.settings import SettingsFile
from game.world.boxes import Box
from game.world.choice import WorldChoice

WORLDS = {"one": "overworld", "two": "planet", "three": "maze"}
# None of them flows, falls or needs holding, and no land reaches that high.
BLOCKS, HEIGHTS = ("bricks", "glass", "glowstone", "red_wool", "air"), (247, 253)
SETTINGS: dict[str, tuple[object, ...]] = {
    "view_distance": (32, 96, 192),
    "horizon": (0, 1024, 2048),
    "fast_mode": (False, True),
    "field_of_view": (50, 70, 100),
    "interface_scale": (75, 100, 150),
}
# Memory is compared in the same world, place and settings, and may differ by this much.
MOST_GROWTH_MEGABYTES = 60
Edits = dict[Cell, str]


class Bot:
    def __init__(self, app: App, settings: SettingsFile, dice: random.Random, edits: Edits) -> None:
        self.pilot, self._settings, self._dice, self._edits = Pilot(app), settings, dice, edits
        self._game, self._commands = self.pilot.screen.game, self.pilot.screen.commands
        self.pilot.player.flying = True

    def act(self) -> None:
        self._dice.choice(
            [self.fly, self.teleport, self.build, self.build, self.change_a_setting]
        )()
        self.pilot.frame()

    def fly(self) -> None:
        self.pilot.look = Look(self._dice.uniform(0, 360), self._dice.uniform(0, 60))
        self._commands.run(f"/speed {self._dice.choice([1, 2, 5])}")
        for _ in range(self._dice.randrange(20)):
            self.pilot.sprint()
            self.pilot.frame()
        self._game.controls.release_all()

    def teleport(self) -> None:
        far = [self._dice.randint(-(10**7), 10**7) for _ in range(3)]
        x, _, z = self._dice.choice(
            [*self._dice.sample(list(self._edits), min(len(self._edits), 2)), far]
        )
        self._commands.run(f"/tp {x} 258 {z}")

    def build(self) -> None:
        x, _, z = (round(at) for at in self.pilot.player.body.feet)
        first, last = (
            (
                x + self._dice.randint(-20, 20),
                self._dice.randint(*HEIGHTS),
                z + self._dice.randint(-9, 9),
            )
            for _ in range(2)
        )
        box, block = Box.between(first, last), self._dice.choice(BLOCKS)
        self._commands.run(f"/fill {' '.join(map(str, first + last))} {block}")
        cells = [(x, y, z) for x, y, z in product(*map(range, *box))]
        # An edit that changes nothing is no step to undo.
        is_step = any(self._edits.get(cell, "air") != block for cell in cells)
        if self._dice.random() < 0.2 and is_step:
            self._commands.run("/undo")
            self._edits |= {cell: self._edits.get(cell, "air") for cell in cells}
        else:
            self._edits |= dict.fromkeys(cells, block)

    def change_a_setting(self) -> None:
        name = self._dice.choice(list(SETTINGS))
        self._settings.change(**{name: self._dice.choice(SETTINGS[name])})

    def vital_signs(self) -> tuple[int, int, int]:
        """Megabytes, threads and open files, in a view that is the same each time."""
        self._settings.change(**{name: values[1] for name, values in SETTINGS.items()})
        self._game.teleport((0.5, 258, 0.5))
        self.pilot.settle()
        trim_heap()  # which the workers do only now and then
        process = psutil.Process()
        files = process.num_fds() if psutil.POSIX else process.num_handles()  # type: ignore[attr-defined]
        return megabytes(), process.num_threads(), files


def soak(seed: int, minutes: float, visits: int) -> dict[str, object]:
    dice, settings, signs = random.Random(seed), SettingsFile(None, vsync=False), []
    edits: dict[str, Edits] = {name: {} for name in WORLDS}
    started = time.monotonic()
    with TemporaryDirectory() as saves, closing(App(bench_window(), Path(saves), settings)) as app:
        for visit, name in zip(range(1, visits + 1), cycle(WORLDS)):
            app.enter(WorldChoice(path := Path(saves, f"{name}.world"), seed, WORLDS[name]))
            app.frame()
            bot = Bot(app, settings, dice, edits[name])
            bot.build()
            while time.monotonic() < started + 60 * minutes * visit / visits:
                bot.act()
            if name == "one":
                signs.append(bot.vital_signs())
            del bot
            app.show_menu()
            app.frame()
            with World.open(path) as world:
                if wrong := [cell for cell, block in edits[name].items() if world[cell] != block]:
                    raise SystemExit(f"Seed {seed}, visit {visit}: {len(wrong)} blocks are wrong.")
    third = max(1, len(signs) // 3)
    early, late = (
        [statistics.median(sign) for sign in zip(*part, strict=True)]
        for part in (signs[third:][:third], signs[-third:])
    )
    if (
        late[0] > early[0] + MOST_GROWTH_MEGABYTES
        or late[1] > early[1] + 1
        or late[2] > early[2] + 1
    ):
        raise SystemExit(f"Seed {seed}: megabytes, threads and files grew: {signs}.")
    return {
        "seed": seed,
        "blocks_checked": sum(map(len, edits.values())),
        "megabytes_threads_files": signs,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--visits", type=int, default=50, help="at least 7")
    parser.add_argument("--seed", type=int, default=random.randrange(2**31))
    options = parser.parse_args()
    compile_kernels()
    print(json.dumps(soak(options.seed, options.minutes, options.visits)))


if __name__ == "__main__":
    main()
