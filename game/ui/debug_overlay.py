"""What F3 shows."""

import math

from panda3d.core import NodePath

from game.play.game import Game
from game.space import chunk_of
from game.streaming.streamer import Streamer
from game.ui.widgets import LEFT, Label
from game.view.window import Window

REFRESH_SECONDS = 0.25


def describe(game: Game, streamer: Streamer, frame_rate: float) -> str:
    (x, y, z), look, world = game.player.body.feet, game.player.look, game.world
    return "\n".join(
        [
            f"{frame_rate:.0f} frames a second",
            f"Position  {x:.2f}, {y:.2f}, {z:.2f}  in chunk {chunk_of(x, z)}",
            f"Facing  {look.compass}  (yaw {look.yaw:.1f}, pitch {look.pitch:.1f})",
            f"Biome  {world.generator.biome(math.floor(x), math.floor(z))}",
            f"Seed  {world.seed}",
            f"Chunks  {len(streamer.shown)} drawn, {len(streamer.pending)} waiting, "
            f"{len(world.chunks)} in memory, {world.chunks.unsaved_count} unsaved",
        ]
    )


class DebugOverlay:
    def __init__(self, window: Window, parent: NodePath, game: Game, streamer: Streamer) -> None:
        self._window, self._game, self._streamer = window, game, streamer
        self._label = Label(parent, (0, 0.468), align=LEFT, size=0.023)
        self._label.text_node.set_card_color(0, 0, 0, 0.45)
        self._label.text_node.set_card_as_margin(0.5, 0.5, 0.2, 0.3)
        self._label.node.hide()
        self._frames, self._seconds = 0, 0.0

    def toggle(self) -> None:
        node = self._label.node
        if node.is_hidden():
            node.show()
        else:
            node.hide()

    def draw(self, seconds: float) -> None:
        self._frames, self._seconds = self._frames + 1, self._seconds + seconds
        if self._seconds < REFRESH_SECONDS:
            return
        if not self._label.node.is_hidden():
            self._label.node.set_x(0.022 - self._window.aspect / 2)
            self._label.show(describe(self._game, self._streamer, self._frames / self._seconds))
        self._frames, self._seconds = 0, 0.0
