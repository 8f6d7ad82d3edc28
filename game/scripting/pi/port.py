"""The socket that scripts connect to. Importing this module imports no numba."""

import os
import socket
import threading
import time
from collections import deque
from contextlib import suppress
from typing import TYPE_CHECKING

from game.errors import OverhangError

if TYPE_CHECKING:
    from game.play.aiming import Hit
    from game.play.game import Game
    from game.scripting.pi.connection import Connection

LOOPBACK, DEFAULT_PORT = "127.0.0.1", 4711
MOST_CONNECTIONS, MOST_MESSAGES = 32, 16
# What scripts have sent is still carried out for this long when the port closes.
CLOSING_SECONDS = 3.0
_POLL_SECONDS = 0.1


class ScriptingPort:
    """It is closed until `open`, and answers from `serve` on. Only the main thread calls it."""

    def __init__(self, number: int | None = None) -> None:
        self.number = DEFAULT_PORT if number is None else number
        # For the screen to take: what scripts have posted, and an error of ours on their threads.
        self.messages: deque[str] = deque(maxlen=MOST_MESSAGES)
        self.errors: deque[Exception] = deque(maxlen=1)
        self._listener: socket.socket | None = None
        self._acceptor: threading.Thread | None = None
        self._connections: list[Connection] = []
        self._is_closing = False

    @property
    def is_open(self) -> bool:
        return self._listener is not None

    @property
    def connections(self) -> "list[Connection]":
        return [connection for connection in self._connections if connection.is_alive()]

    def open(self) -> None:
        try:
            self._listener = socket.create_server((LOOPBACK, self.number))
        except OSError as error:
            fault = f"Scripting cannot use port {self.number}: {os.strerror(error.errno or 0)}."
            raise OverhangError(f"{fault} Close the other game, or use --port.") from error
        self._listener.settimeout(_POLL_SECONDS)
        self.number, self._is_closing = self._listener.getsockname()[1], False

    def serve(self, game: "Game") -> None:
        game.on_hit = self._on_hit
        self._acceptor = threading.Thread(
            target=self._accept, args=(self._listener, game), name="scripting", daemon=True
        )
        self._acceptor.start()

    def post(self, message: str) -> None:
        """From the player to the scripts."""
        for connection in self.connections:
            connection.calls.posts.append(message)

    def close(self) -> None:
        """The caller must not hold the game's turn."""
        self._is_closing = True
        if self._acceptor is not None:
            self._acceptor.join()
        if self._listener is not None:
            self._listener.close()
        connections, self._connections = self._connections, []
        self._listener = self._acceptor = None
        deadline = time.monotonic() + CLOSING_SECONDS
        for connection in connections:
            connection.end_by(deadline)
        for connection in connections:
            connection.join()

    def _on_hit(self, hit: "Hit") -> bool:
        return any([connection.calls.note_hit(hit) for connection in self.connections])  # noqa: C419

    def _accept(self, listener: socket.socket, game: "Game") -> None:
        from game.scripting.pi.calls import Calls
        from game.scripting.pi.classic import ClassicIds
        from game.scripting.pi.connection import Connection

        ids = ClassicIds(game.world.registry)
        while not self._is_closing:
            if len(alive := self.connections) >= MOST_CONNECTIONS:
                time.sleep(_POLL_SECONDS)  # the next one waits for its turn
                continue
            with suppress(OSError):
                client, _ = listener.accept()
                calls = Calls(game, ids, self.messages.append)
                connection = Connection(client, calls, self.errors.append)
                self._connections = [*alive, connection]
                connection.start()
