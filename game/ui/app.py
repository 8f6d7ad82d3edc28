"""The main loop, and the moves between screens."""

import gc
import signal
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.crash_log import log_crash
from game.errors import OverhangError
from game.play.controls import Action
from game.scripting.pi.port import ScriptingPort
from game.streaming.heap import trim_heap
from game.ui.loading import Engine, Loaded, Loading
from game.ui.menu import Menu, StartPage
from game.ui.pacing import Pacing
from game.ui.packs import PackLoader
from game.ui.screen import Host, Screen
from game.ui.settings import SettingsFile
from game.ui.unsaved_page import leave_safely
from game.view.devices import Devices, Event, Kind, is_function_key
from game.view.speaker import Speaker
from game.view.window import CLOSE_REQUEST, Window
from game.world.choice import WorldChoice

if TYPE_CHECKING:
    from game.ui.studio.screen import Studio, Visit
    from game.world.open_world import OpenWorld

# After these there is nobody left to ask. A closed terminal sends SIGHUP, or SIGBREAK on Windows.
_QUIT_SIGNALS = ("SIGTERM", "SIGHUP", "SIGBREAK")
# An error, and then one in saving, lead to the menu. After more in a row, that is broken too.
MOST_FAILURES = 2


def _load_studio() -> "type[Studio]":
    from game.play.rehearsal import run_studio_kernels
    from game.ui.studio.screen import Studio

    run_studio_kernels()
    return Studio


class App:
    def __init__(
        self, window: Window, saves: Path, settings: SettingsFile, port: ScriptingPort | None = None
    ) -> None:
        """If `port` is open, the first world that is entered serves it."""
        self._port, self._packs = port or ScriptingPort(), PackLoader(settings)
        self.screen: Screen | None = None
        self.running, self._wants_to_quit = True, False
        self._host, self._saves = Host(window, Devices(window), Speaker(window), settings), saves
        self._engine = Engine()
        self._pacing = Pacing(window, self._host.devices)
        # Screens change between frames, never while one is handling its input.
        self._next_screen: Callable[[], Screen] | None = None
        self._last_update = time.perf_counter()
        # Once the menu has been shown, it reports errors. Until then the command line does.
        self._has_menu, self._failures = False, 0
        self._studio_visit: Visit | None = None

    def run(self) -> None:
        """Until the user quits."""
        for name in filter(partial(hasattr, signal), _QUIT_SIGNALS):
            signal.signal(getattr(signal, name), lambda *_: self.quit())
        signal.signal(signal.SIGINT, lambda *_: self._ask_to_quit())
        self._host.devices.accept(CLOSE_REQUEST, self._ask_to_quit)
        self._host.window.catch_close_requests()
        with closing(self):
            while self.running:
                self.frame()

    def frame(self) -> None:
        started = time.perf_counter()
        try:
            self._change_screen()
            self._apply_settings()
            self._host.window.frame(self._update)
            self._failures = 0
        except Exception as error:
            self._failures += 1
            if not self._has_menu or self._failures > MOST_FAILURES:
                raise
            self.show_menu(str(error) if isinstance(error, OverhangError) else log_crash(error))
        if self.screen is not None and self._next_screen is None:
            self._pacing.wait(started, self.screen.frame_cap, self._host.settings.now.frame_cap)

    def show_menu(self, problem: str = "") -> None:
        def make() -> Menu:
            start = StartPage(
                self._host, self._saves, self._engine, self.enter, self.open_studio, self.quit
            )
            start.complain(problem)
            return Menu(self._host, start)

        self._has_menu, self._next_screen = True, make

    def enter(self, choice: WorldChoice) -> None:
        self._load("Opening the world", choice.open, partial(self._play, choice.name))

    def open_studio(self, recipe: str | None = None, seed: int | None = None) -> None:
        def opened(studio: "type[Studio]") -> None:
            source = (recipe is None and self._studio_visit) or (recipe, seed)
            self._next_screen = partial(
                studio, self._host, self._saves, source, self.enter, self.show_menu
            )

        self._load("Opening the studio", _load_studio, opened)

    def quit(self) -> None:
        self.running = False

    def close(self) -> None:
        with closing(self._engine), closing(self._port):
            self._host.settings.write()
            self._close_screen()

    def _ask_to_quit(self) -> None:
        self._wants_to_quit = True

    def _change_screen(self) -> None:
        if self._wants_to_quit and self._next_screen is None and self.screen is not None:
            self._wants_to_quit = False
            leave_safely(self.screen, self.quit)
            self._pacing.wake()
        if self._next_screen is not None:
            make, self._next_screen = self._next_screen, None
            was_loading = self.screen is None or isinstance(self.screen, Loading)
            self._close_screen()
            if not was_loading:
                # Now, or the next world would freeze this garbage in with its own objects.
                gc.collect()
                trim_heap()
            self.screen = make()
            self._pacing.wake()
            if not isinstance(self.screen, Loading):
                gc.enable()

    def _load(self, doing: str, work: Callable[[], Loaded], then: Callable[[Loaded], None]) -> None:
        self._next_screen = partial(Loading, self._host, self._engine, doing, work, then)

    def _play(self, name: str, world: "OpenWorld") -> None:
        from game.play.game import Game
        from game.ui.playing import Playing

        def make() -> Playing:
            with ExitStack() as on_failure:
                on_failure.callback(world.close)
                playing = Playing(
                    self._host, Game(world), name, self._saves, self.show_menu, self._port
                )
                on_failure.pop_all()
            return playing

        self._next_screen = make

    def _apply_settings(self) -> None:
        window, devices, speaker, settings = self._host
        speaker.volume = settings.now.volume / 100
        if not devices.held:  # so not in the middle of a drag
            window.set_vsync(settings.now.vsync)
            settings.write()
        if self._packs.advance():
            self._pacing.wake()
        window.set_fullscreen(settings.now.fullscreen)

    def _update(self) -> None:
        now, settings = time.perf_counter(), self._host.settings
        seconds, self._last_update = now - self._last_update, now
        events = self._host.devices.take_events()
        if self.screen is None:
            return
        key = settings.now.keys[Action.FULLSCREEN]
        if Event(Kind.DOWN, key) in events and (
            is_function_key(key) or self._host.devices.is_captured
        ):
            settings.change(fullscreen=not settings.now.fullscreen)
        if settings.problem and self.screen.report(settings.problem):
            settings.problem = ""
            self._pacing.wake()
        self.screen.update(seconds, events)
        self._pacing.decide(self.screen.is_still and not events)
        if self._next_screen is not None or self.screen.keeps_last_picture:
            self._host.window.is_drawing = False

    def _close_screen(self) -> None:
        screen, self.screen = self.screen, None
        self._studio_visit = getattr(screen, "visit", self._studio_visit)
        if screen is not None:
            screen.close()
