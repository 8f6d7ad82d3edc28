"""The map: drag to pan, wheel to zoom, and teleport."""

import math
import time
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import product

from panda3d.core import NodePath
from PIL import Image, ImageDraw

from game.exchange.maps import TILE_COLUMNS, TileKey, map_tile
from game.play.controls import Action
from game.play.game import Game
from game.space import EDGE, Point
from game.ui.pages import Page
from game.ui.screen import WHOLE, Host
from game.ui.widgets import FAINT, SHADE, WHITE, Colour, Label, Place, Rectangle, put
from game.view.devices import CLICK, Event, Kind

# Blocks from the top of the window to its bottom: the least, at first, and the most.
SPANS = (64.0, 640.0, 20_000.0)
MOST_COLUMNS_DOWN = 340
ZOOM_PER_NOTCH, PAN_PER_STROKE = 1.3, 0.1
DOUBLE_CLICK_SECONDS = 0.4
MOST_TILES, MOST_ASKED = 300, 8
_PANS = {"arrow_left": (-1, 0), "arrow_right": (1, 0), "arrow_up": (0, 1), "arrow_down": (0, -1)}
_ZOOMS = {"wheel_up": -1, "wheel_down": 1, "+": -1, "=": -1, "-": 1}
_HINT = "North is up  ·  Drag to move, wheel to zoom  ·  Right-click or double-click to teleport"
_MARK: Colour = (1, 0.85, 0.25, 1)


def _arrow() -> Image.Image:
    image = Image.new("RGBA", (96, 96))
    ImageDraw.Draw(image).polygon([(48, 2), (84, 92), (48, 70), (12, 92)], "white", "black", 7)
    return image


class MapPage(Page):
    def __init__(self, host: Host, game: Game) -> None:
        super().__init__(host, WHOLE)
        self._game = game
        self._centre, self._span = game.player.body.feet[::2], SPANS[1]
        if (generator := game.world.generator).map_layer == "structures":
            self._span = max(SPANS[0], 1.2 * generator.map_size)
        Rectangle(self.node, (0, 0), (99, 99), (0.07, 0.09, 0.12, 1))
        self._sheet = self.node.attach_new_node("tiles")
        self._tiles: dict[TileKey, Rectangle] = {}
        self._asked: dict[TileKey, Future[Image.Image]] = {}
        self._painter = ThreadPoolExecutor(1, thread_name_prefix="map")
        # The map shows the builds that are in the file, so it waits for a save.
        self._painter.submit(game.autosave.save().exception)
        self._markers = [self._marker("Spawn", game.world.spawn, WHITE)]
        self._markers += [self._marker(name, feet, _MARK) for name, feet in game.marks.items()]
        self._you = Rectangle(self.node, (0, 0), (0.034, 0.034))
        self._you.paint(_arrow())
        self._you.node.set_r(game.player.look.yaw + 180)
        self._place = Label(self.node, (0, 0), size=0.03).carded(SHADE)
        self._hint = Label(self.node, (0, 0), _HINT, colour=FAINT, size=0.023).carded(SHADE)
        # The block that the pointer holds while it drags, and when and where it last clicked.
        self._grip: Place | None = None
        self._clicked = (-math.inf, (0.0, 0.0))

    @property
    def is_still(self) -> bool:
        return not self._asked

    def handle(self, event: Event) -> None:
        kind, name, _ = event
        if event == Event(Kind.DOWN, "mouse3") or (event == CLICK and self._is_double_click()):
            self._game.teleport(self._destination(*self._pointed_column))
            self.dismiss()
        elif event == CLICK:
            self._grip = self._under_pointer
        elif event == Event(Kind.UP, "mouse1"):
            self._drag()
            self._grip = None
        elif name in _ZOOMS and kind is (Kind.TEXT if len(name) == 1 else Kind.DOWN):
            held = self._under_pointer
            self._span = min(max(self._span * ZOOM_PER_NOTCH ** _ZOOMS[name], SPANS[0]), SPANS[2])
            self._put(held, self.host.devices.pointer)
        elif kind is Kind.STROKE and name in _PANS:
            self._put(
                self._centre, (-PAN_PER_STROKE * _PANS[name][0], -PAN_PER_STROKE * _PANS[name][1])
            )
        elif kind is Kind.DOWN and self.host.settings.now.action_of(name) is Action.MAP:
            self.dismiss()
        else:
            super().handle(event)

    def draw(self) -> None:
        self._drag()
        self._fetch_tiles()
        for (step, i, j), tile in self._tiles.items():
            side = step * TILE_COLUMNS
            tile.place(
                self._on_screen((i + 0.5) * side, (j + 0.5) * side), (side / self._span,) * 2
            )
        scale = self.host.scale_for((1.05, 0.5))
        for node, (x, _, z) in self._markers:
            put(node, self._on_screen(x, z), scale)
        self._you.node.set_pos(*self._on_screen(*self._game.player.body.feet[::2]), 0)
        x, z = self._pointed_column
        biome = self._game.world.generator.biome(x, z).replace("_", " ").capitalize()
        self._place.show(f"{biome}  ·  {x}, {z}")
        for label, y, size in ((self._place, 0.5 - 0.05 * scale, 0.03), (self._hint, -0.47, 0.023)):
            put(label.node, (0, y), size * scale)

    def close(self) -> None:
        self._painter.shutdown(cancel_futures=True)
        super().close()

    def _destination(self, x: int, z: int) -> Point:
        """Where the map shows a floor plan, that is the room or cell nearest to the pointer."""
        generator = self._game.world.generator
        for plan in generator.structures((x, z), 1) if generator.map_layer == "structures" else ():
            i, j = x - plan.corner[0], z - plan.corner[2]
            if 0 <= i < plan.floor.shape[0] and 0 <= j < plan.floor.shape[1]:
                x, y, z = min(plan.places, key=lambda cell: math.dist(cell[::2], (x, z)))
                return x + 0.5, y, z + 0.5
        return self._game.top_of(x, z)

    def _marker(self, name: str, feet: Point, colour: Colour) -> tuple[NodePath, Point]:
        node = self.node.attach_new_node("marker")
        for side, paint in ((0.018, (0, 0, 0, 1)), (0.012, colour)):
            Rectangle(node, (0, 0), (side, side), paint).node.set_r(45)
        Label(node, (0, 0.036), name, colour=colour, size=0.022).carded()
        return node, feet

    @property
    def _under_pointer(self) -> Place:
        right, up = self.host.devices.pointer
        return self._centre[0] + right * self._span, self._centre[1] - up * self._span

    @property
    def _pointed_column(self) -> tuple[int, int]:
        x, z = (min(max(math.floor(along), -EDGE), EDGE - 1) for along in self._under_pointer)
        return x, z

    def _on_screen(self, x: float, z: float) -> Place:
        return (x - self._centre[0]) / self._span, (self._centre[1] - z) / self._span

    def _put(self, block: Place, on_screen: Place) -> None:
        self._centre = (block[0] - on_screen[0] * self._span, block[1] + on_screen[1] * self._span)

    def _drag(self) -> None:
        if self._grip is not None:
            self._put(self._grip, self.host.devices.pointer)

    def _is_double_click(self) -> bool:
        (then, there), now, here = self._clicked, time.monotonic(), self.host.devices.pointer
        self._clicked = (now, here)
        return now - then < DOUBLE_CLICK_SECONDS and math.dist(here, there) < 0.01

    def _wanted_tiles(self) -> list[TileKey]:
        """From the middle outward."""
        step = 2 ** max(0, math.ceil(math.log2(self._span / MOST_COLUMNS_DOWN)))
        side, reach = (
            step * TILE_COLUMNS,
            (self._span * self.host.window.aspect / 2, self._span / 2),
        )
        spans = (
            range(int((middle - half) // side), int((middle + half) // side) + 1)
            for middle, half in zip(self._centre, reach, strict=True)
        )
        middle = (self._centre[0] / side - 0.5, self._centre[1] / side - 0.5)
        return [
            (step, i, j) for i, j in sorted(product(*spans), key=lambda at: math.dist(at, middle))
        ]

    def _fetch_tiles(self) -> None:
        wanted = self._wanted_tiles()
        for key, painting in list(self._asked.items()):
            if painting.done():
                self._tiles[key] = Rectangle(self._sheet, (0, 0), (1, 1))
                self._tiles[key].paint(self._asked.pop(key).result(), crisp=True)
            elif key not in wanted and painting.cancel():
                del self._asked[key]
        for key in wanted:
            if key in self._tiles:
                # Those of other zooms stay underneath, until these cover them.
                self._tiles[key] = tile = self._tiles.pop(key)
                tile.node.reparent_to(self._sheet)
            elif key not in self._asked and len(self._asked) < MOST_ASKED:
                self._asked[key] = self._painter.submit(map_tile, self._game.world, key)
        covered = all(key in self._tiles for key in wanted)
        while len(self._tiles) > (len(wanted) if covered else max(MOST_TILES, len(wanted))):
            self._tiles.pop(next(iter(self._tiles))).node.remove_node()
