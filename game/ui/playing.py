"""The screen on which the game is played."""

import gc
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from game.paths import RESCUED
from game.play.controls import Action
from game.play.game import Game
from game.scripting.commands import Commands
from game.scripting.pi.port import ScriptingPort
from game.ui import keys
from game.ui.console import Console, ConsolePage
from game.ui.debug_overlay import DebugOverlay
from game.ui.editing import Editing
from game.ui.first_person import FirstPerson
from game.ui.hud import Hud
from game.ui.inventory_page import InventoryPage
from game.ui.loading import FRAME_SECONDS, OPENED, LoadingCover
from game.ui.map_page import MapPage
from game.ui.pages import Page, Pages
from game.ui.pause import PausePage
from game.ui.screen import Host, Screen
from game.ui.screenshots import Screenshots
from game.ui.scripting import ScriptingSwitch, WatchingPage
from game.ui.unsaved_page import leave_safely
from game.ui.widgets import WARNING
from game.view.devices import Event, Kind, is_function_key
from game.world.saves import thumbnail_of
from game.world.thumbnail import THUMBNAIL_KEY, encode_thumbnail

# Play begins once the view is complete to this many blocks.
STARTING_VIEW = 48
DEGREES_PER_PIXEL = 0.15


class Playing(Screen):
    def __init__(
        self,
        host: Host,
        game: Game,
        name: str,
        saves: Path,
        leave: Callable[[], None],
        port: ScriptingPort,
    ) -> None:
        super().__init__(host)
        self.game = game
        self.view = FirstPerson(host, game)
        self._name, self._leave, self.port = name, leave, port
        self._overlay = self.root.attach_new_node("overlay")
        self._hud = Hud(host, self._overlay, game.world.registry, game.hotbar)
        self._debug = DebugOverlay(host, self._overlay, game, self.view.streamer)
        self.commands = Commands(game, saves, lambda: host.settings.now.pack_path)
        self._jobs = self.commands.editor.jobs
        self._console = Console(host, self._overlay, self.commands, port)
        answer = partial(self._console.answer, show=self._hud.say)
        self._editing = Editing(host, self._overlay, self.commands.editor, answer)
        self.scripting = ScriptingSwitch(port, game, self.report)
        self._pages = Pages(self.root)
        self._cover: LoadingCover | None = LoadingCover(host, self.root)
        self._cover.show("Building the land", OPENED)
        self._made_at = time.monotonic()
        # Walking numba's many objects would stall a frame.
        gc.freeze()
        self._screenshots = Screenshots(saves / "screenshots")
        self._asked_save: Future[None] | None = None
        self._interface_hidden = False
        self._milestones: list[tuple[str, Callable[[], bool]]] = [
            ("ahead", lambda: self.view.is_clear_ahead),
            ("all round", lambda: self.view.is_complete),
        ]
        self._news: list[str] = []
        self._has_thumbnail = thumbnail_of(game.world.store) is not None
        # The page that the pointer and the title were last set for.
        self._dressed_for: object = self
        self._actions: dict[Action, Callable[[], None]] = {
            Action.INVENTORY: lambda: self._open(
                InventoryPage(host, game.world.registry, game.hotbar)
            ),
            Action.MAP: lambda: self._open(MapPage(host, game)),
            Action.COMMAND_LINE: lambda: self._open(ConsolePage(host, self._console, "")),
            Action.COMMAND: lambda: self._open(ConsolePage(host, self._console, "/")),
            Action.HIDE_INTERFACE: self._toggle_interface,
            Action.SCREENSHOT: lambda: self._screenshots.keep(host.window.picture()),
            Action.DEBUG: self._debug.toggle,
        }

    @property
    def has_begun(self) -> bool:
        return self._cover is None

    @property
    def paused(self) -> bool:
        return self._pages.top is not None and self._pages.top.pauses

    @property
    def frame_cap(self) -> int:
        return 60 if self.paused else 0

    @property
    def is_still(self) -> bool:
        page = self._pages.top
        waits = page is not None and page.pauses and page.is_still and self._asked_save is None
        is_changing = self._jobs or self.port.is_open
        return waits and not is_changing and self._hud.is_still and self.view.is_complete

    @property
    def keeps_last_picture(self) -> bool:
        return not self.has_begun and time.monotonic() < self._made_at + FRAME_SECONDS

    def update(self, seconds: float, events: list[Event]) -> None:
        with self.game.turns:
            self._update(seconds, events)
        self.scripting.advance()

    def _update(self, seconds: float, events: list[Event]) -> None:
        if self._news:
            print(self._news.pop(0), flush=True)  # now that it has been drawn
        if self.has_begun:
            # First, so that a click lands where the player has just turned to.
            self._turn(*self.host.devices.take_motion())
            for event in events:
                self._on_event(event)
            self._dress_window()
            if not self.paused:
                self.game.advance(seconds)
            self._jobs.advance()
            self._keep_saving(seconds)
            self._draw_interface(seconds)
            # Before the view is set up for this frame, as the thumbnail has no hand in it.
            if not self._has_thumbnail and self.view.is_complete and self._pages.top is None:
                self._take_thumbnail()
        self.view.update(seconds, self.paused, bare=self._interface_hidden)
        self._editing.mark(self.view.scene, bare=self._interface_hidden)
        if self._cover is not None:
            self._wait_for_land(self._cover)
        elif self._milestones and self._milestones[0][1]():
            self._news.append(f"The view is complete {self._milestones.pop(0)[0]}")

    def report(self, problem: str) -> bool:
        self._console.say(problem, WARNING)
        return True

    def pause(self) -> None:
        self._take_thumbnail()
        seed, leave = self.game.world.seed, partial(leave_safely, self, self._leave)
        self._open(PausePage(self.host, self._name, seed, self.scripting, self._save, leave))

    def resume(self) -> None:
        self._pages.clear()

    def save_now(self) -> None:
        with self.game.turns:
            self._jobs.finish()
            saving = self.game.autosave.save()
        saving.result()

    def ask(self, page: Page) -> None:
        self._pages.clear()
        self._open(page)

    def close(self) -> None:
        """Saves. Every way out of a world comes through here."""
        with ExitStack() as afterward:
            for close in (gc.unfreeze, super().close, self._pages.clear):
                afterward.callback(close)
            for part in (self.game.world, self.view, self._screenshots):
                afterward.callback(part.close)
            afterward.callback(self.host.devices.capture_pointer, False)
            if not self.is_abandoned:
                afterward.callback(self.game.autosave.save_somewhere, RESCUED)
            # First, so that what they still have to build is saved.
            afterward.callback(self.commands.close)
            self.port.close()

    def _on_focus_lost(self) -> None:
        if not self.port.is_open:
            self.pause()
        elif self._pages.top is None:
            self._open(WatchingPage(self.host))

    def _wait_for_land(self, cover: LoadingCover) -> None:
        streamer = self.view.streamer
        share = min(streamer.clear_distance, streamer.sight) / min(STARTING_VIEW, streamer.distance)
        cover.show("Building the land", OPENED + (1 - OPENED) * min(share, 1))
        if share >= 1:
            cover.node.remove_node()
            self._cover = None
            self._draw_interface(0)
            self.scripting.serve()
            if self.host.devices.has_lost_focus:
                self._on_focus_lost()
            self._hud.say(f"Seed {self.game.world.seed}", seconds=5)
            self._news.append(f"Playing {self._name}, seed {self.game.world.seed}")

    def _turn(self, right: float, down: float) -> None:
        settings = self.host.settings.now
        degrees = DEGREES_PER_PIXEL * settings.mouse_sensitivity / 100
        self.game.turn(right * degrees, down * (-degrees if settings.invert_mouse else degrees))

    def _on_event(self, event: Event) -> None:
        kind, name, _ = event
        action = self.host.settings.now.action_of(name)
        if kind is Kind.FOCUS_LOST and not self.paused:
            self._on_focus_lost()
        elif self._pages.top is not None:
            self._pages.handle(event)
            if kind is Kind.DOWN and action is Action.SCREENSHOT and is_function_key(name):
                self._actions[action]()
        elif event == Event(Kind.DOWN, keys.BACK) and self.commands.editor.is_pasting:
            self.commands.editor.is_pasting = False
        elif event == Event(Kind.DOWN, keys.BACK):
            self.pause()
        elif action is None:
            return
        elif kind is Kind.DOWN and action in self._actions:
            self._actions[action]()
        elif kind is Kind.DOWN and not self._editing.press(action):
            self.game.press(action, time.monotonic())
        elif kind is Kind.UP:
            self.game.controls.release(action)

    def _open(self, page: Page) -> None:
        self.game.controls.release_all()
        self._pages.push(page)

    def _toggle_interface(self) -> None:
        self._interface_hidden = not self._interface_hidden

    def _dress_window(self) -> None:
        page = self._pages.top
        if page is not self._dressed_for:
            self._dressed_for = page
            self.host.devices.capture_pointer(page is None)
            self.host.window.set_title(self._name, *["paused"] * self.paused)
            # The map covers it all.
            root = self.view.scene.root
            (root.hide if isinstance(page, MapPage) else root.show)()

    def _draw_interface(self, seconds: float) -> None:
        page = self._pages.top
        (self._overlay.hide if self._interface_hidden and page is None else self._overlay.show)()
        if message := self._screenshots.take_message():
            self._console.say(message)
        self._hud.draw(seconds, aiming=page is None)
        self._debug.draw(seconds)
        self._console.draw(is_open=isinstance(page, ConsolePage))
        self._pages.draw()

    def _take_thumbnail(self) -> None:
        streamer = self.view.streamer
        if streamer.clear_distance < streamer.distance / 2 or not self.host.window.is_visible:
            return
        self._has_thumbnail = True
        self._dress_window()  # the map may have been closed in this very frame
        self.view.update(0, paused=True, bare=True)
        self._editing.mark(self.view.scene, bare=True)
        self.root.hide()
        picture = self.host.window.picture()
        self.root.show()
        self.game.world.note_later(THUMBNAIL_KEY, lambda: encode_thumbnail(picture))

    def _keep_saving(self, seconds: float) -> None:
        self.game.autosave.advance(seconds)
        while self.game.world.problems:
            self.report(self.game.world.problems.popleft())
        error = self.game.autosave.error
        self._hud.warn(f"{error} Your changes are kept; saving is tried again." if error else "")
        if self._asked_save is not None and self._asked_save.done():
            if self._asked_save.exception() is None:
                self._hud.say("Saved")
            self._asked_save = None

    def _save(self) -> None:
        self._jobs.finish()
        self._asked_save = self.game.autosave.save()
