"""What F3 shows."""

import math

from panda3d.core import NodePath

from game.play.game import Game
from game.space import chunk_of
from game.streaming.streamer import Streamer
from game.ui.screen import Host
from game.ui.widgets import LEFT, Label, put

REFRESH_SECONDS = 0.25


def describe(game: Game, streamer: Streamer, frame_rate: float) -> str:
    (x, y, z), look, world = game.player.body.feet, game.player.look, game.world
    horizon = streamer.horizon
    return "\n".join(
        [
            f"{frame_rate:.0f} frames a second",
            f"Position  {x:.2f}, {y:.2f}, {z:.2f}  in chunk {chunk_of(x, z)}",
            f"Facing  {look.compass}  (yaw {look.yaw:.1f}, pitch {look.pitch:.1f})",
            f"Biome  {world.generator.biome(math.floor(x), math.floor(z))}",
            f"Seed  {world.seed}",
            f"Time  {game.clock}",
            f"Chunks  {len(streamer.shown)} drawn, {len(streamer.pending)} waiting, "
            f"{len(world.chunks)} in memory, {world.chunks.unsaved_count} unsaved",
            f"Horizon  {len(horizon.shown)} tiles, {len(horizon.pending)} waiting",
        ]
    )


class DebugOverlay:
    def __init__(self, host: Host, parent: NodePath, game: Game, streamer: Streamer) -> None:
        self._host, self._game, self._streamer = host, game, streamer
        self._node = parent.attach_new_node("debug")
        self._label = Label(self._node, (0.022, -0.032), align=LEFT, size=0.023).carded()
        self._node.hide()
        self._frames, self._seconds = 0, 0.0

    def toggle(self) -> None:
        (self._node.show if self._node.is_hidden() else self._node.hide)()

    def draw(self, seconds: float) -> None:
        self._frames, self._seconds = self._frames + 1, self._seconds + seconds
        if self._seconds < REFRESH_SECONDS:
            return
        if not self._node.is_hidden():
            put(self._node, (-self._host.window.aspect / 2, 0.5), self._host.scale_for((0.8, 0.5)))
            self._label.show(describe(self._game, self._streamer, self._frames / self._seconds))
        self._frames, self._seconds = 0, 0.0
