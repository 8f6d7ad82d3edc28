"""The main loop, and the moves between screens."""

import signal
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.errors import OverhangError
from game.ui.loading import Engine, Loading
from game.ui.menu import Menu
from game.ui.screen import Screen
from game.view.devices import Devices
from game.view.window import Window
from game.world.choice import WorldChoice

if TYPE_CHECKING:
    from game.world.open_world import OpenWorld

# A closed terminal sends SIGHUP, or SIGBREAK on Windows.
_QUIT_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


class App:
    def __init__(self, window: Window, saves: Path, distance: int) -> None:
        self.screen: Screen | None = None
        self.running = True
        self._window, self._saves, self._distance = window, saves, distance
        self._devices = Devices(window)
        self._engine = Engine()
        # Screens change between frames, never while one is handling its input.
        self._next_screen: Callable[[], Screen] | None = None
        self._last_update = time.perf_counter()
        # Once the menu has been shown, it reports errors. Until then the command line does.
        self._has_menu = False

    def run(self, choice: WorldChoice | None = None) -> None:
        """Plays `choice`, or shows the menu, until the user quits."""
        for name in filter(partial(hasattr, signal), _QUIT_SIGNALS):
            signal.signal(getattr(signal, name), lambda *_: self.quit())
        if choice is None:
            self.show_menu()
        else:
            self.enter(choice)
        with closing(self):
            while self.running:
                self.frame()

    def frame(self) -> None:
        started = time.perf_counter()
        if self._next_screen is not None:
            make, self._next_screen = self._next_screen, None
            self._close_screen()
            self.screen = make()
        try:
            self._window.frame(self._update)
        except OverhangError as error:
            if not self._has_menu:
                raise
            self.show_menu(error)
        if self.screen is not None and self.screen.frame_cap and self._next_screen is None:
            time.sleep(max(0.0, started + 1 / self.screen.frame_cap - time.perf_counter()))

    def show_menu(self, problem: OverhangError | None = None) -> None:
        self._has_menu = True
        self._next_screen = partial(
            Menu,
            self._window,
            self._devices,
            self._saves,
            self._engine,
            self.enter,
            self.quit,
            str(problem or ""),
        )

    def enter(self, choice: WorldChoice) -> None:
        opened = partial(self._play, choice.name)
        self._next_screen = partial(Loading, self._window, self._engine, choice, opened)

    def quit(self) -> None:
        self.running = False

    def close(self) -> None:
        with closing(self._engine):
            self._close_screen()

    def _play(self, name: str, world: "OpenWorld") -> None:
        from game.play.game import Game
        from game.ui.playing import Playing

        with ExitStack() as on_failure:
            on_failure.callback(world.close)
            game = Game(world)
            on_failure.pop_all()
        self._next_screen = partial(
            Playing, self._window, self._devices, game, name, self._distance, self.show_menu
        )

    def _update(self) -> None:
        now = time.perf_counter()
        seconds, self._last_update = now - self._last_update, now
        events = self._devices.take_events()
        if self.screen is not None:
            self.screen.update(seconds, events)

    def _close_screen(self) -> None:
        screen, self.screen = self.screen, None
        if screen is not None:
            screen.close()
