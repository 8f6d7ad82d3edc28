"""The wait between choosing a world and standing in it, or opening the studio."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Generic, TypeVar

from panda3d.core import NodePath
from PIL.Image import Image

from game.play.warm_up import Compiler
from game.ui.screen import WHOLE, Backdrop, Host, Screen, add_logo
from game.ui.widgets import FAINT, SHADE, Label, ProgressBar, Rectangle
from game.view.devices import Event

Loaded = TypeVar("Loaded")
# The share of the bar that is filled when the world is open. Building the land takes the rest.
OPENED = 0.9
# In software, each frame takes a core from the work for a twentieth of a second.
FRAME_SECONDS = 0.5


def _preview(recipe: str, seed: int) -> Image:
    from game.exchange.maps import preview

    return preview(recipe, seed)


class Engine:
    """Gets the compiled code ready, and draws and opens worlds, off the main thread."""

    def __init__(self) -> None:
        self._compiler = Compiler()
        self.is_compiling = self._compiler.is_needed
        self.compiled_share = 0.0
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="loader")
        self._thread.submit(self._warm_up)

    def submit(self, work: Callable[[], Loaded]) -> Future[Loaded]:
        return self._thread.submit(work)

    def preview(self, recipe: str, seed: int) -> "Future[Image]":
        return self._thread.submit(_preview, recipe, seed)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._compiler.close()
        self._thread.shutdown()

    def _warm_up(self) -> None:
        self._compiler.wait(lambda share: setattr(self, "compiled_share", share))
        self.is_compiling, self.compiled_share = False, 1.0


class LoadingCover:
    def __init__(self, host: Host, parent: NodePath) -> None:
        self._host, self.node = host, parent.attach_new_node("loading")
        self._backdrop = Backdrop(host.window, self.node)
        self._front = self.node.attach_new_node("front")
        add_logo(self._front, 0.36)
        Rectangle(self._front, (0, -0.04), (0.84, 0.2), SHADE)
        self._doing = Label(self._front, (0, 0.015))
        self._bar = ProgressBar(self._front, (0, -0.04))
        self._note = Label(self._front, (0, -0.092), colour=FAINT, size=0.022)

    def show(self, doing: str, share: float, note: str = "") -> None:
        self._backdrop.fit()
        self._front.set_scale(self._host.scale_for(WHOLE))
        self._doing.show(doing)
        self._bar.show(share)
        self._note.show(note)


class Loading(Screen, Generic[Loaded]):
    """Does `work` once the engine is ready, and hands its result to `then`."""

    def __init__(
        self,
        host: Host,
        engine: Engine,
        doing: str,
        work: Callable[[], Loaded],
        then: Callable[[Loaded], None],
    ) -> None:
        super().__init__(host)
        self._engine, self._doing, self._then = engine, doing, then
        self._work, self._patience = engine.submit(work), 0.0
        self._cover = LoadingCover(host, self.root)

    def update(self, seconds: float, events: list[Event]) -> None:
        wait([self._work], self._patience)
        self._patience = FRAME_SECONDS
        share = OPENED * self._engine.compiled_share
        if self._engine.is_compiling:
            self._cover.show(
                "Compiling the engine", share, "This happens only on the first launch."
            )
        else:
            self._cover.show(self._doing, share)
        if self._work.done():
            self._then(self._work.result())
