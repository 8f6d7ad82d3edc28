"""Works out previews on another thread, and drops those that are no longer wanted."""

from collections import deque
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress

from game.studio.draft import Version
from game.studio.previews import Preview, View, previews


class Painter:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="studio")
        self._wanted: tuple[Version, View] | None = None
        self._work: list[Future[None]] = []
        self._newest: deque[tuple[View, Preview]] = deque(maxlen=1)

    @property
    def is_busy(self) -> bool:
        return bool(self._work or self._newest)

    def want(self, version: Version, view: View) -> None:
        """A first picture that has been begun is finished, so that a drag shows all along."""
        if (version, view) != self._wanted:
            wanted = self._wanted = (version, view)
            self._work = [work for work in self._work if not work.cancel()]
            self._work.append(self._thread.submit(self._paint, wanted))

    def take(self) -> tuple[View, Preview] | None:
        """The newest picture, once. An error on the other thread is raised here."""
        while self._work and self._work[0].done():
            self._work.pop(0).result()
        return self._newest.pop() if self._newest else None

    def close(self) -> None:
        self._wanted = None
        self._thread.shutdown(cancel_futures=True)

    def _paint(self, wanted: tuple[Version, View]) -> None:
        def stop_if_outdated(*_: int) -> None:
            if self._wanted is not wanted:
                raise CancelledError

        with suppress(CancelledError):
            for preview in previews(*wanted, stop_if_outdated):
                self._newest.append((wanted[1], preview))
                stop_if_outdated()
