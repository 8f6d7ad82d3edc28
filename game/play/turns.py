"""Lets the main thread and scripts change a game in turns."""

import threading


class Turns:
    """A lock that is fair. A plain one can go straight back to the thread that has just let go.

    Whoever holds it may take it again.
    """

    def __init__(self) -> None:
        self._queue, self._turn = threading.Lock(), threading.Lock()
        self._holder = self._depth = 0

    def __enter__(self) -> None:
        if self._holder != (me := threading.get_ident()):
            with self._queue:
                self._turn.acquire()
            self._holder = me
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        if self._depth == 0:
            self._holder = 0
            self._turn.release()
