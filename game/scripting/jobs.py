"""Slow work that the game does not wait for."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeAlias

from game.errors import OverhangError

# Runs on another thread and changes nothing. What it returns makes the change, and says what it is.
Job: TypeAlias = Callable[[], Callable[[], str]]
# An answer, now or later.
Reply: TypeAlias = str | Future[str]


class Jobs:
    """One at a time, so that each begins with the world as the one before has left it."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="editor")
        self._waiting: deque[tuple[Job, Future[str]]] = deque()
        self._running: Future[Callable[[], str]] | None = None

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, job: Job, is_quick: bool = False) -> Reply:
        if is_quick and not self._waiting:
            return job()()
        reply: Future[str] = Future()
        self._waiting.append((job, reply))
        self._start()
        return reply

    def advance(self) -> None:
        """Once a frame."""
        if self._running is not None and self._running.done():
            self._conclude(self._running)

    def finish(self) -> None:
        while self._running is not None:
            self._conclude(self._running)

    def close(self) -> None:
        with self._thread:
            self.finish()

    def _start(self) -> None:
        if self._running is None and self._waiting:
            self._running = self._thread.submit(self._waiting[0][0])

    def _conclude(self, running: Future[Callable[[], str]]) -> None:
        (_, reply), self._running = self._waiting.popleft(), None
        try:
            reply.set_result(running.result()())
        except OverhangError as error:
            reply.set_exception(error)
        finally:
            self._start()
