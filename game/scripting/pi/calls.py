"""What each line of a script does. Coordinates count from the spawn."""

import math
import re
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np

from game.blocks.faces import DOWN, EAST, NORTH, SOUTH, UP, WEST
from game.blocks.registry import AIR
from game.errors import InvalidValueError, OverhangError
from game.play.aiming import Hit
from game.play.game import Game
from game.play.looking import Look
from game.play.surroundings import cell_of
from game.scripting.pi.builder import ScriptBuilder
from game.scripting.pi.classic import ClassicIds
from game.space import EDGE, HEIGHT, Cell, Point, in_world
from game.world.boxes import WORLD, Box

FAIL, PLAYER_ID, PLAYER_NAME = "Fail", 1, "Player"
MOST_READ, MOST_READ_CHUNKS = 2**23, 4096
MOST_EVENTS, LONGEST_POST = 256, 400
# For this long after a script has asked for hits, a right click is a hit and nothing else.
LISTENING_SECONDS = 2.0
_FACES = (DOWN, UP, NORTH, SOUTH, WEST, EAST)
# The client waits for an answer to these, even if we do not know them or the line is broken.
_QUESTION = re.compile(
    rb"(world|player|entity|events|camera)[\w.]*"
    rb"\.(get\w*|spawnEntity|removeEntit\w+|hits|posts)\s*(\(|$)"
)
_NUMBERS_AT_ONCE = 2**12


def _numbers(words: Iterable[bytes]) -> list[float]:
    values = list(map(float, words))
    if not all(abs(value) <= 4 * EDGE for value in values):
        raise ValueError("a number is too large")
    return values


def _wholes(words: list[bytes]) -> list[int]:
    try:
        return list(map(int, words))
    except ValueError:
        return list(map(math.floor, _numbers(words)))


def _listed(*values: object) -> str:
    return ",".join(map(str, values))


def _drained(queue: deque[str]) -> Iterator[str]:
    while queue:
        yield queue.popleft()


class Calls:
    def __init__(self, game: Game, ids: ClassicIds, say: Callable[[str], None]) -> None:
        self._game, self._world, self._ids, self.say = game, game.world, ids, say
        self.builder = ScriptBuilder(game)
        self.posts: deque[str] = deque(maxlen=MOST_EVENTS)
        self._hits: deque[str] = deque(maxlen=MOST_EVENTS)
        self._listens_until, self._is_mid_post, self._complaint = 0.0, False, (b"", "")
        player, history = game.player, game.world.history
        events: dict[str, Callable[[list[bytes]], Any]] = {
            "events.block.hits": self._take_hits,
            "events.chat.posts": lambda _: "|".join(
                _listed(PLAYER_ID, post.replace("|", "¦")) for post in _drained(self.posts)
            ),
            "events.projectile.hits": lambda _: "",
            "events.clear": self._clear_events,
        }
        of_player: dict[str, Callable[[list[bytes]], Any]] = {
            **events,
            "getPos": lambda _: _listed(*self._relative(player.body.feet)),
            "getTile": lambda _: _listed(*self._relative(cell_of(player.body.feet))),
            "setPos": lambda words: self._go(*_numbers(words)),
            "setTile": lambda words: self._go(*np.add(_wholes(words), (0.5, 0, 0.5)).tolist()),
            "getDirection": lambda _: _listed(*player.look.forward),
            "getRotation": lambda _: player.look.yaw % 360,
            "getPitch": lambda _: player.look.pitch,
            "setDirection": lambda words: self._look(*Look.along(_point(*_numbers(words)))),
            "setRotation": lambda words: self._look(_numbers(words)[0], player.look.pitch),
            "setPitch": lambda words: self._look(player.look.yaw, *_numbers(words)),
            "getName": lambda _: PLAYER_NAME,
            "getEntities": lambda _: "",
            "removeEntities": lambda _: 0,
            "setting": lambda _: None,
        }
        table: dict[str, Callable[[list[bytes]], Any]] = {
            **events,
            **{f"player.{name}": call for name, call in of_player.items()},
            **{f"entity.{name}": _of_entity(call) for name, call in of_player.items()},
            "world.setBlock": self._set_block,
            "world.setBlocks": self._set_blocks,
            "world.getBlock": lambda words: self._number_at(*_wholes(words))[0],
            "world.getBlockWithData": lambda words: _listed(*self._number_at(*_wholes(words))),
            "world.getBlocks": lambda words: self._get_blocks(self._box(_wholes(words))),
            "world.getHeight": lambda words: self._height(*_wholes(words)),
            "world.getPlayerIds": lambda _: PLAYER_ID,
            "world.getPlayerId": lambda _: PLAYER_ID,
            "world.getEntities": lambda _: "",
            "world.getEntityTypes": lambda _: "",
            "world.removeEntities": lambda _: 0,
            "world.checkpoint.save": lambda _: self._in_turn(history.set_checkpoint),
            "world.checkpoint.restore": lambda _: self._in_turn(history.back_to_checkpoint),
            "world.setting": lambda words: self._setting(*words),
        }
        self._table = {
            name.encode(): (call, bool(_QUESTION.match(name.encode())))
            for name, call in table.items()
        }

    def run(self, line: bytes) -> str | None:
        """The reply. A line that is no question never gets one, or it would pass for the next."""
        name, _, rest = (line := line.strip()).partition(b"(")
        known = self._table.get(name) or self._table.get(name.strip())
        if known is None and self._is_chat(name, line):
            return None
        try:
            if known is None:
                raise InvalidValueError("Overhang does not have that call")
            if not rest.endswith(b")"):
                raise InvalidValueError("the line is cut off")
            result = known[0](rest[:-1].split(b","))
            return str(result) if known[1] else None
        except OverhangError as error:
            self._complain(line, str(error).rstrip("."))
        except (ValueError, TypeError, IndexError, OverflowError):
            self._complain(line, "it has too few numbers, too many, or one that cannot be used")
        return FAIL if _QUESTION.match(line) else None

    def note_hit(self, hit: Hit) -> bool:
        """Returns whether the script is waiting for hits."""
        self._hits.append(_listed(*self._relative(hit.cell), _FACES.index(hit.side), PLAYER_ID))
        return time.monotonic() < self._listens_until

    def _is_chat(self, name: bytes, line: bytes) -> bool:
        """Shows it if so. mcpi sends a post's line breaks as they are."""
        if name == b"chat.post":
            line = line.partition(b"(")[2]
        elif not self._is_mid_post or _QUESTION.match(line):
            return False
        self._is_mid_post = not line.endswith(b")")
        if text := line.removesuffix(b")").decode(errors="replace")[:LONGEST_POST]:
            self.say(text)
        return True

    def _complain(self, line: bytes, fault: str) -> None:
        """The protocol has no way to tell the script, so the player is told."""
        if line and (complaint := (line.partition(b"(")[0], fault)) != self._complaint:
            self._complaint = complaint
            self.say(f"A script's {line[:60].decode(errors='replace')} was ignored: {fault}.")

    def _in_turn(self, change: Callable[[], None]) -> None:
        with self._game.turns:
            change()

    def _take_hits(self, _: list[bytes]) -> str:
        self._listens_until = time.monotonic() + LISTENING_SECONDS
        return "|".join(_drained(self._hits))

    def _clear_events(self, _: list[bytes]) -> None:
        self._hits.clear()
        self.posts.clear()

    def _cell(self, x: int, y: int, z: int) -> Cell:
        east, up, south = self._world.spawn
        return x + east, y + up, z + south

    def _relative(self, place: Point) -> list[float]:
        return [at - origin for at, origin in zip(place, self._world.spawn, strict=True)]

    def _box(self, corners: list[int]) -> Box:
        return Box.between(self._cell(*corners[:3]), self._cell(*corners[3:]))

    def _go(self, x: float, y: float, z: float) -> None:
        east, up, south = self._world.spawn
        self._in_turn(lambda: self._game.teleport((x + east, y + up, z + south)))

    def _look(self, yaw: float, pitch: float) -> None:
        self._in_turn(lambda: setattr(self._game.player, "look", Look().turned(yaw, pitch)))

    def _setting(self, name: bytes, value: bytes) -> None:
        if name.strip() == b"world_immutable":
            self._game.is_immutable = bool(int(value))
            if self._game.is_immutable:
                self.say("A script has stopped building by hand. Scripting: off allows it again.")

    def _set_block(self, words: list[bytes]) -> None:
        x, y, z, *number = _wholes(words)
        if in_world(*(cell := self._cell(x, y, z))):
            self.builder.set_block(cell, self._ids.block(*number))

    def _set_blocks(self, words: list[bytes]) -> None:
        numbers = _wholes(words)
        self.builder.fill(self._box(numbers[:6]).within(WORLD), self._ids.block(*numbers[6:]))

    def _number_at(self, x: int, y: int, z: int) -> tuple[int, int]:
        cell = self._cell(x, y, z)
        return self._ids.number(self._world.block(cell) if in_world(*cell) else AIR)

    def _get_blocks(self, box: Box) -> str:
        """y outermost, then x, then z."""
        box.check_size("getBlocks", MOST_READ, MOST_READ_CHUNKS)
        ids, real = np.zeros(box.shape, np.uint16), box.within(WORLD)
        if real.volume:
            ids[real.index_in(box)] = self._world.read(real)
        flat, text_of = ids.swapaxes(0, 1).ravel(), cache(lambda b: str(self._ids.number(b)[0]))
        # In pieces, so that the game gets the interpreter in between.
        pieces = (flat[at : at + _NUMBERS_AT_ONCE] for at in range(0, len(flat), _NUMBERS_AT_ONCE))
        return ",".join(",".join(map(text_of, piece.tolist())) for piece in pieces)

    def _height(self, x: int, z: int) -> int:
        """Of the highest block that is not air."""
        x, up, z = self._cell(x, 0, z)
        column = self._world.read(Box((x, 0, z), (x + 1, HEIGHT, z + 1)).within(WORLD))
        return int(np.flatnonzero(column).max(initial=-1)) - up


def _point(x: float, y: float, z: float) -> Point:
    return x, y, z


def _of_entity(call: Callable[[list[bytes]], Any]) -> Callable[[list[bytes]], Any]:
    def checked(words: list[bytes]) -> Any:
        if int(words[0]) != PLAYER_ID:
            raise InvalidValueError(f"the only entity is the player, {PLAYER_ID}")
        return call(words[1:])

    return checked
