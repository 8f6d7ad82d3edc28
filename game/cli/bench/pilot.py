"""The real game in a real window, steered by a script."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from game.cli.bench.pictures import shows_land
from game.errors import OverhangError
from game.play.controls import Action
from game.play.looking import Look
from game.space import HEIGHT, chunk_of, chunks_around
from game.ui.app import App
from game.ui.playing import Playing
from game.ui.settings import SettingsFile
from game.view.window import Window
from game.world.choice import WorldChoice

# The settings of the two views that are measured.
FULL_DETAIL: dict[str, object] = {"view_distance": 256, "horizon": 0}
WITH_HORIZON: dict[str, object] = {}


@cache
def bench_window() -> Window:
    return Window(vsync=False)


def megabytes() -> int:
    return round(psutil.Process().memory_info().rss / 1e6)


def check_picture() -> None:
    if not shows_land(bench_window().picture()):
        raise OverhangError("The picture is blank, so its times would mean nothing.")


class Pilot:
    def __init__(self, app: App) -> None:
        self._app = app
        while not (isinstance(app.screen, Playing) and app.screen.has_begun):
            app.frame()
        self.screen = app.screen
        self.player, self.streamer = self.screen.game.player, self.screen.view.streamer
        # Over the highest peaks and across the chunk grid, looking down to fill the picture.
        self.look = Look(yaw=-60, pitch=40)

    @property
    def whole_view(self) -> int:
        """How far the settings say that one sees."""
        settings = self.screen.host.settings.now
        return max(settings.view_distance, settings.horizon)

    @property
    def has_ground(self) -> bool:
        x, _, z = self.player.body.feet
        return self.streamer.shown.issuperset(chunks_around(chunk_of(x, z), 1))

    def hover(self, y: float = HEIGHT) -> None:
        x, _, z = self.player.body.feet
        self.player.body.feet, self.player.flying = (x, float(y), z), True
        self.settle()

    def frame(self) -> tuple[float, float]:
        """The milliseconds of one whole frame, and those of them that were not drawing."""
        if self.screen.paused:  # the user has switched windows
            self.screen.resume()
        self.player.look = self.look
        started = time.perf_counter()
        self._app.frame()
        whole = time.perf_counter() - started
        return 1000 * whole, 1000 * (whole - bench_window().drawing_seconds)

    def sprint(self) -> None:
        for action in (Action.FORWARD, Action.SPRINT):
            self.screen.game.controls.press(action, time.monotonic())

    def settle(self) -> None:
        """Completes the view, and then draws it."""
        self.frame()
        while not self.streamer.is_complete:
            self.streamer.update(self.player.body.feet, self.look.heading)
            time.sleep(0.002)
        self.frame()
        while not self.screen.view.is_complete:
            self.frame()


@contextmanager
def playing(seed: int, view: dict[str, object], has_picture: bool = True) -> Iterator[Pilot]:
    settings = SettingsFile(None, vsync=False, controls_hint=False, **view)
    with TemporaryDirectory() as saves, closing(App(bench_window(), Path(saves), settings)) as app:
        app.enter(WorldChoice(Path(saves) / "bench.world", seed))
        yield Pilot(app)
        if has_picture:
            check_picture()
