"""The screen on which the game is played."""

import math
import time
from collections.abc import Callable
from concurrent.futures import Future

from game.errors import SaveError
from game.play.game import Game
from game.streaming.streamer import Streamer
from game.ui import keys
from game.ui.debug_overlay import DebugOverlay
from game.ui.hud import Hud
from game.ui.loading import OPENED, LoadingCover
from game.ui.pause import PauseMenu
from game.ui.screen import Screen, run_buttons
from game.view.devices import Devices, Event, Kind
from game.view.scene import FIELD_OF_VIEW, Scene
from game.view.window import Window

# Play begins once the view is complete to this many blocks.
STARTING_VIEW = 48
SPRINT_WIDENING = 1.12
# Blocks a second at which the fog draws back as chunks arrive.
FOG_RETREAT = 240.0


class Playing(Screen):
    def __init__(
        self,
        window: Window,
        devices: Devices,
        game: Game,
        name: str,
        distance: int,
        leave: Callable[[], None],
    ) -> None:
        super().__init__(window)
        self.game = game
        self.paused = False
        self._devices, self._name, self._leave = devices, name, leave
        self._scene = Scene(window)
        self.streamer = Streamer(game.world, self._scene.chunks, distance)
        choices = {
            "Resume": self.resume,
            "Save": self._save,
            "Save and quit to menu": self._save_and_leave,
        }
        self._pause = PauseMenu(self.root, name, game.world.seed, choices)
        self._hud = Hud(window, self.root, game.world.registry)
        self._debug = DebugOverlay(window, self.root, game, self.streamer)
        self._cover: LoadingCover | None = LoadingCover(window, self.root)
        self._cover.show("Building the land", OPENED)
        self._asked_save: Future[None] | None = None
        self._fog_distance = 0.0
        self._field_of_view = FIELD_OF_VIEW

    @property
    def has_begun(self) -> bool:
        return self._cover is None

    def update(self, seconds: float, events: list[Event]) -> None:
        game = self.game
        if self.has_begun:
            # First, so that a click lands where the player has just turned to.
            right, down = self._devices.take_motion()
            game.turn(right * keys.DEGREES_PER_PIXEL, down * keys.DEGREES_PER_PIXEL)
            for event in events:
                self._on_event(event)
            if self.paused:
                run_buttons(self.window, self._devices, self._pause.buttons, None)
            else:
                game.advance(seconds)
            self._keep_saving(seconds)
        self._draw(seconds)
        self.streamer.update(game.player.body.feet, game.player.look.heading)
        if self._cover is not None:
            self._wait_for_land(self._cover)

    def pause(self) -> None:
        self._set_paused(True)
        self._pause.node.show()
        self.window.set_title(self._name, "paused")

    def resume(self) -> None:
        self._set_paused(False)
        self._pause.node.hide()
        self.window.set_title(self._name)

    def close(self) -> None:
        """Saves. Every way out of a world comes through here."""
        saving = self.game.save()
        self._devices.capture_pointer(False)
        self.streamer.close()
        self.game.world.close()
        self._scene.close()
        super().close()
        saving.result()

    def _set_paused(self, paused: bool) -> None:
        self.paused = paused
        self.frame_cap = 30 if paused else None
        self.game.controls.release_all()
        self._devices.capture_pointer(not paused)

    def _wait_for_land(self, cover: LoadingCover) -> None:
        share = self.streamer.clear_distance / min(STARTING_VIEW, self.streamer.distance)
        cover.show("Building the land", OPENED + (1 - OPENED) * min(share, 1))
        if share >= 1:
            cover.node.remove_node()
            self._cover = None
            if self._devices.has_lost_focus:
                self.pause()
            else:
                self.resume()
            self._hud.say(f"Seed {self.game.world.seed}", seconds=5)
            print(f"Playing {self._name}, seed {self.game.world.seed}", flush=True)

    def _on_event(self, event: Event) -> None:
        kind, name, _ = event
        if event == Event(Kind.DOWN, keys.DEBUG):
            self._debug.toggle()
        elif self.paused:
            run_buttons(self.window, self._devices, self._pause.buttons, event)
            if event == Event(Kind.DOWN, keys.PAUSE):
                self.resume()
        elif kind is Kind.FOCUS_LOST or event == Event(Kind.DOWN, keys.PAUSE):
            self.pause()
        elif kind is Kind.DOWN and name in keys.SLOT_KEYS:
            self.game.hotbar.select(keys.SLOT_KEYS[name])
        elif kind is Kind.DOWN and name in keys.ACTIONS:
            self.game.press(keys.ACTIONS[name], time.monotonic())
        elif kind is Kind.UP and name in keys.ACTIONS:
            self.game.controls.release(keys.ACTIONS[name])

    def _keep_saving(self, seconds: float) -> None:
        self.game.autosave(seconds)
        error = self.game.save_error
        self._hud.warn(f"{error} Your changes are kept; saving is tried again." if error else "")
        if self._asked_save is not None and self._asked_save.done():
            if self._asked_save.exception() is None:
                self._hud.say("Saved")
            self._asked_save = None

    def _save(self) -> None:
        self._asked_save = self.game.save()

    def _save_and_leave(self) -> None:
        try:
            self.game.save().result()
        except SaveError:
            return  # the warning says why, and nothing is lost while the player stays
        self._leave()

    def _draw(self, seconds: float) -> None:
        game = self.game
        wanted = FIELD_OF_VIEW * (SPRINT_WIDENING if game.player.sprinting else 1)
        self._field_of_view = wanted + (self._field_of_view - wanted) * math.exp(-10 * seconds)
        retreated = self._fog_distance + FOG_RETREAT * seconds
        self._fog_distance = min(self.streamer.clear_distance, retreated)
        eye = game.eye
        medium = game.surroundings.medium(eye)
        self._scene.look(eye, game.player.look, self._fog_distance, medium, self._field_of_view)
        hit = game.aim()
        self._scene.outline(hit.cell if hit else None)
        self._hud.draw(game.hotbar, aiming=not self.paused)
        self._debug.draw(seconds)
