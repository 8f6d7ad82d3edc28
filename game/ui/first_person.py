"""What the player sees and hears of the world."""

import math
import time

from game.blocks.faces import DOWN, beside
from game.meshing.vertices import DETAIL_DISTANCE
from game.play.building import Happening
from game.play.game import Game
from game.play.surroundings import Medium
from game.space import CHUNK
from game.streaming.streamer import Streamer
from game.ui.screen import Host
from game.view.hand import Hand
from game.view.scene import Scene, Viewpoint

FAST_DETAIL_DISTANCE, FAST_HORIZON = 40, 1024
SPRINT_WIDENING = 1.12
# Each second, the fog draws back by this many blocks or by this share, whichever is more.
FOG_RETREAT, FOG_GROWTH = 480.0, 8.0
# In seconds. Drawing that takes longer than the first is no mere wait for the screen. Then, while a
# view comes in, the workers get three times as long, up to the second.
SLOW_DRAWING, MOST_PATIENCE = 0.035, 0.24
# Blocks a second at which a hurry begins, and ends. Only /speed makes a player that fast.
HURRIED_SPEEDS = (50, 30)
# Fragments are gone before they have fallen farther.
LONGEST_DROP = 4


class FirstPerson:
    def __init__(self, host: Host, game: Game) -> None:
        self._host, self._game = host, game
        self.scene = Scene(host.window)
        self.streamer = Streamer(game.world, self.scene.chunks, host.settings.now.view_distance)
        self._hand = Hand(self.scene.root, game.world.registry)
        self._fog_distance, self._fog_moved_at = 0.0, time.perf_counter()
        self._widening, self._in_a_hurry = 1.0, False

    @property
    def is_complete(self) -> bool:
        return self.streamer.is_complete and self._fog_distance >= self.streamer.sight

    @property
    def is_clear_ahead(self) -> bool:
        """Whether the chunks in view are all there, with no fog in front of them."""
        return min(self._fog_distance, self.streamer.clear_distance) >= self.streamer.distance

    def update(self, seconds: float, paused: bool, bare: bool, clouds: bool = True) -> None:
        """A `bare` picture has no outline and no block in hand."""
        game, scene, settings = self._game, self.scene, self._host.settings.now
        scene.brightness, scene.has_clouds = (
            settings.brightness / 100,
            clouds and not settings.fast_mode,
        )
        scene.detail_distance = FAST_DETAIL_DISTANCE if settings.fast_mode else DETAIL_DISTANCE
        wanted = SPRINT_WIDENING if game.player.sprinting else 1
        self._widening = wanted + (self._widening - wanted) * math.exp(-10 * seconds)
        patience = self._patience()
        self._move_fog()
        eye, look, angle = game.eye, game.player.look, settings.field_of_view * self._widening
        medium = game.surroundings.medium(eye)
        view = Viewpoint(eye, look, self._fog_distance, medium, game.clock.hour, angle)
        scene.show(view, 0 if paused else seconds)

        hit = None if bare else game.aim()
        scene.outline(game.surroundings.aimed_boxes(hit.cell) if hit else [])
        (self._hand.node.hide if bare else self._hand.node.show)()
        self._hand.hold(game.hotbar.held, seconds)
        self._hand.place(scene.camera, scene.half_view, game.footsteps.strides)

        # Last, because it wakes the workers.
        horizon = min(settings.horizon, FAST_HORIZON) if settings.fast_mode else settings.horizon
        self.streamer.see(settings.view_distance, scene.detail_distance, horizon)
        speed = math.hypot(*game.player.body.velocity)
        self._in_a_hurry = (
            medium is Medium.AIR and game.player.flying and speed > HURRIED_SPEEDS[self._in_a_hurry]
        )
        self.streamer.hurry(self._in_a_hurry)
        busy = self._host.window.busy_seconds
        self.streamer.update(game.player.body.feet, look.heading, busy, patience)
        # After a jump, or while a view comes in, the sight has changed since the fog was set.
        if abs(self._move_fog() - view.clear_distance) > CHUNK:
            scene.show(view._replace(clear_distance=self._fog_distance), 0)
        while game.happenings:
            self._present(game.happenings.popleft())

    def close(self) -> None:
        self.streamer.close()
        self.scene.close()

    def _patience(self) -> float:
        """How long this frame may wait for a view that is coming in."""
        drawing, streamer = self._host.window.drawing_seconds, self.streamer
        is_only_fog_late = self._fog_distance < streamer.distance <= streamer.clear_distance
        return 0 if drawing < SLOW_DRAWING or is_only_fog_late else min(3 * drawing, MOST_PATIENCE)

    def _move_fog(self) -> float:
        now = time.perf_counter()
        seconds, self._fog_moved_at = now - self._fog_moved_at, now
        retreat = max(FOG_RETREAT, FOG_GROWTH * self._fog_distance) * seconds
        self._fog_distance = min(self.streamer.sight, self._fog_distance + retreat)
        return self._fog_distance

    def _present(self, happening: Happening) -> None:
        kind, state, cell = happening
        self._host.speaker.play(
            kind if kind in ("door", "splash") else f"{state.type.sound}_{kind}"
        )
        if kind in ("break", "place", "door"):
            self._hand.swing()
        if kind == "break":
            around, below, drop = self._game.surroundings, beside(cell, DOWN), 0
            while drop < LONGEST_DROP and not around.solid_boxes(below, around.block(*below)):
                below, drop = beside(below, DOWN), drop + 1
            self.scene.shatter(state, cell, drop)
