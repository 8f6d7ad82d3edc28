"""What a player can type on the command line."""

import math
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from game.errors import InvalidValueError, unknown_name
from game.paths import SAVES
from game.play.clock import NAMED_HOURS
from game.play.game import Game
from game.play.looking import Look
from game.play.player import HIGHEST_FLIGHT, SPEEDS
from game.play.surroundings import cell_of
from game.scripting import words as read
from game.scripting.command import Command, UsageError
from game.scripting.edit_commands import EditCommands
from game.scripting.editor import Editor
from game.scripting.jobs import Reply
from game.space import Point
from game.terrain import search

MOST_MARKS, LONGEST_MARK = 256, 32


def _told(feet: Point) -> str:
    return "{} {} {}".format(*cell_of(feet))


class Commands:
    def __init__(
        self, game: Game, saves: Path = SAVES, pack: Callable[[], Path | None] = lambda: None
    ) -> None:
        """`pack` tells which resource pack is in use."""
        self._game, self.editor = game, Editor(game)
        self._searcher = ThreadPoolExecutor(1, thread_name_prefix="searcher")
        # What /locate has found: feet, or a column.
        self._found: dict[str, Point | tuple[int, int]] = {}
        self._findable = [*game.world.generator.biome_names, *search.STRUCTURES]
        times, any_name = [*NAMED_HOURS, "stop", "start"], range(1, LONGEST_MARK)
        self._table = {
            "help": Command(self._help, "[COMMAND]", "this list", (0, 1), lambda _: self._table),
            "tp": Command(
                self._tp,
                "X Y Z | X Z | NAME",
                "go there; ~ is where you are, ~5 is five more",
                any_name,
                lambda _: [*game.marks, *self._found],
            ),
            "spawn": Command(self._spawn, "", "go back to the start"),
            "mark": Command(self._mark, "[NAME]", "name this place", range(LONGEST_MARK)),
            "unmark": Command(self._unmark, "NAME", "forget one", any_name, lambda _: game.marks),
            "locate": Command(
                self._locate, "BIOME | STRUCTURE", "the nearest", (1, 2), lambda _: self._findable
            ),
            "time": Command(
                self._time,
                "[HOUR | noon | stop | start]",
                "set or stop it",
                range(3),
                lambda _: times,
            ),
            "speed": Command(self._speed, "[FACTOR]", "move faster or slower", (0, 1)),
            "seed": Command(lambda: f"Seed {game.world.seed}", "", "this world's seed"),
            **EditCommands(game, self.editor, saves / "builds", pack).table,
        }

    def run(self, line: str) -> Reply:
        """The slash is optional. A mistake raises an OverhangError and changes nothing."""
        name, *words = line.strip().removeprefix("/").split() or ["help"]
        command = self._command(name)
        try:
            if len(words) not in command.lengths:
                raise UsageError
            return command.run(*words)
        except UsageError:
            raise InvalidValueError(f"Usage: {self._describe(name.lower())}") from None

    def completions(self, line: str) -> list[str]:
        """What the last word of `line` may become. Those that begin with it come first."""
        *before, last = line.lstrip().removeprefix("/").lower().split(" ")
        before = [word for word in before if word]
        if not before:
            choices: Iterable[str] = self._table
        else:
            command = self._table.get(before[0])
            choices = command.choices(len(before)) if command else ()
        fitting = [choice for choice in choices if last in choice.lower()]
        return sorted(fitting, key=lambda choice: not choice.lower().startswith(last))

    def close(self) -> None:
        self._searcher.shutdown(cancel_futures=True)
        self.editor.jobs.close()

    def _command(self, name: str) -> Command:
        if name.lower() not in self._table:
            raise unknown_name("command", name, self._table)
        return self._table[name.lower()]

    def _describe(self, name: str) -> str:
        command = self._command(name)
        return f"/{name} {command.usage}".rstrip() + f"  –  {command.purpose}"

    def _help(self, *names: str) -> str:
        return "\n".join(self._describe(name.removeprefix("/")) for name in names or self._table)

    def _go(self, feet: Point) -> str:
        self._game.teleport(feet)
        return f"You are at {_told(self._game.player.body.feet)}."

    def _tp(self, *words: str) -> str:
        if not read.is_coordinate(words[0]):
            places = self._found | self._game.marks
            place = places[self._known(" ".join(words), places)]
            return self._go(self._game.top_of(*place) if len(place) == 2 else place)
        words = tuple(" ".join(words).replace(",", " ").split())
        if len(words) not in (2, 3):
            raise UsageError
        three = words if len(words) == 3 else (words[0], "0", words[1])
        x, y, z = read.point(three, self._game.player.body.feet, (0, int(HIGHEST_FLIGHT)))
        if len(words) == 2:
            return self._go(self._game.top_of(math.floor(x), math.floor(z)))
        # A whole number means the middle of that block.
        x, z = (along + 0.5 * (along % 1 == 0) for along in (x, z))
        return self._go((x, y, z))

    def _spawn(self) -> str:
        x, y, z = self._game.world.spawn
        return self._go((x + 0.5, y, z + 0.5))

    @staticmethod
    def _known(name: str, places: Iterable[str]) -> str:
        def folded(text: str) -> str:
            return text.casefold().replace("_", " ")

        by_case = {folded(place): place for place in places}
        if not by_case:
            raise InvalidValueError(f"There is no place {name!r}. Name one with /mark.")
        if folded(name) not in by_case:
            raise unknown_name("place", name, by_case.values())
        return by_case[folded(name)]

    def _mark(self, *words: str) -> str:
        marks, name = self._game.marks, " ".join(words)
        if not words:
            return "Marks: " + (", ".join(marks) or "none yet. Name this place with /mark NAME.")
        if read.is_coordinate(name) or len(name) > LONGEST_MARK:
            raise InvalidValueError(f"A name starts with a letter, and has at most {LONGEST_MARK}.")
        name = next((known for known in marks if known.casefold() == name.casefold()), name)
        if name not in marks and len(marks) >= MOST_MARKS:
            raise InvalidValueError(f"A world has at most {MOST_MARKS} marks. Use /unmark.")
        marks[name] = self._game.player.body.feet
        return f"Marked {name} at {_told(marks[name])}."

    def _unmark(self, *words: str) -> str:
        name = self._known(" ".join(words), self._game.marks)
        del self._game.marks[name]
        return f"Forgot {name}."

    def _locate(self, *words: str) -> Future[str]:
        name = "_".join(words).lower().removeprefix("biome_").removeprefix("structure_")
        if name not in self._findable:
            raise unknown_name("biome or structure", name, self._findable)
        x, _, z = cell_of(self._game.player.body.feet)
        return self._searcher.submit(self._search, name, x, z)

    def _search(self, name: str, x: int, z: int) -> str:
        generator = self._game.world.generator
        place: Point | tuple[int, int] | None
        if name in search.STRUCTURES:
            reach, cell = search.STRUCTURE_REACH, search.nearest_structure(generator, name, x, z)
            place = cell and (cell[0] + 0.5, cell[1], cell[2] + 0.5)
        else:
            reach, place = search.BIOME_REACH, search.nearest_biome(generator, name, x, z)
        if place is None:
            return f"There is no {name} within {reach:,} blocks."
        self._found = self._found | {name: place}
        east, south = math.floor(place[0]), math.floor(place[-1])
        way = Look.along((east - x, 0, south - z)).compass
        away = f"{math.dist((x, z), (east, south)):,.0f} blocks {way}"
        return f"The nearest {name} is at {east} {south}, {away}. /tp {name} goes there."

    def _time(self, *words: str) -> str:
        clock = self._game.clock
        wanted = [word.lower() for word in words if word.lower() != "set"]
        hours = [read.hour(word) for word in wanted if word not in ("stop", "start")]
        clock.hour = hours[-1] if hours else clock.hour
        clock.running = "start" in wanted or (clock.running and "stop" not in wanted)
        return f"It is {clock}." + ("" if clock.running else " Time stands still.")

    def _speed(self, *words: str) -> str:
        player = self._game.player
        player.speed = read.number(words[0], *SPEEDS, "The speed") if words else player.speed
        return f"You move at {player.speed:g} times the normal speed."
