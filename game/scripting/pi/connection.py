"""One script's lines, read and answered on a thread of its own."""

import math
import os
import re
import socket
import struct
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from game.scripting.pi.calls import Calls

LONGEST_LINE, BYTES_AT_ONCE = 2**14, 2**13
# What has been built shows when a script pauses for the first, and at least as often as the second.
QUIET_SECONDS, SHOWING_SECONDS = 0.01, 0.1
IDLE_SECONDS, BACKLOG_SECONDS = 0.1, 5.0
# A script that sends without pause gets two thirds of the interpreter, and the game the rest.
RESTING_SHARE, LEAST_REST_SECONDS = 0.5, 0.002
# This many lines with no question among them are a stream, which is cheaper to read in batches.
STREAM_LINES = 32
# A web page can make a browser send HTTP or TLS to any port, with lines of its choice inside.
_BROWSER = re.compile(rb"\s*[A-Z-]+ |\s*[\w-]+ [/*]|\x16\x03")
# After an orderly close, mcpi would print empty reads for ever. A reset makes it raise.
_RESET = struct.pack("HH" if os.name == "nt" else "ii", 1, 0)


class Connection(threading.Thread):
    def __init__(
        self, client: socket.socket, calls: Calls, fail: Callable[[Exception], None]
    ) -> None:
        super().__init__(name="script", daemon=True)
        self.calls = calls
        self._client, self._fail = client, fail
        self._deadline = math.inf
        self._unfinished, self._is_first, self._is_skipping = b"", True, False
        self._unasked = 0
        # Whether more was waiting at the last read, and when the player is to hear of that.
        self._is_behind, self._busy_until = False, math.inf

    def end_by(self, deadline: float) -> None:
        """It ends sooner if nothing is left to read."""
        self._deadline = deadline

    def run(self) -> None:
        try:
            with self._client, suppress(ConnectionError):
                self._client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                self._serve()
                if self._deadline < math.inf:
                    self._client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET)
            self.calls.builder.show_edits()
        except Exception as error:
            self._fail(error)

    def _serve(self) -> None:
        shown, rested = time.monotonic(), time.thread_time()
        while (now := time.monotonic()) < self._deadline:
            if now - shown > SHOWING_SECONDS:
                self.calls.builder.show_edits()
                shown = now
            try:
                data = self._receive()
            except TimeoutError:
                if self._deadline < math.inf:
                    return
                shown = -math.inf
                continue
            if (lines := self._lines(data or b"\n")) is None:
                return
            self._answer(lines)
            if not data:
                return
            worked, rested = time.thread_time() - rested, time.thread_time()
            if self._is_behind:
                # Waiting for a core or for the game has been rest too.
                owed = (1 + RESTING_SHARE) * worked - (time.monotonic() - now)
                time.sleep(min(max(owed, 0), IDLE_SECONDS))
            elif self._unasked >= STREAM_LINES:
                time.sleep(LEAST_REST_SECONDS)

    def _receive(self) -> bytes:
        self._client.settimeout(
            QUIET_SECONDS if self.calls.builder.has_unshown_edits else IDLE_SECONDS
        )
        # mcpi holds a line back until the one before is acknowledged, which takes Linux 40 ms.
        if self._unasked and hasattr(socket, "TCP_QUICKACK"):
            self._client.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, True)
        data = self._client.recv(BYTES_AT_ONCE)
        if not self._is_behind:
            self._busy_until = time.monotonic() + BACKLOG_SECONDS
        self._is_behind = len(data) == BYTES_AT_ONCE
        return data

    def _lines(self, data: bytes) -> list[bytes] | None:
        """Those that are now whole, or None for a browser. Of an overlong one, only the start."""
        if self._is_skipping:
            _, end, data = data.partition(b"\n")
            self._is_skipping = not end
        data = self._unfinished + data
        if self._is_first and _BROWSER.match(data):
            return None
        *lines, self._unfinished = data.split(b"\n")
        if len(self._unfinished) > LONGEST_LINE:
            lines.append(self._unfinished[: LONGEST_LINE // 64].replace(b")", b""))
            self._unfinished, self._is_skipping = b"", True
        self._is_first &= not any(map(bytes.strip, lines))
        return lines

    def _answer(self, lines: list[bytes]) -> None:
        for line in lines:
            if (now := time.monotonic()) > self._deadline:
                return
            if now > self._busy_until:
                self._busy_until = math.inf
                self.calls.say(
                    "A script is far ahead of the game. Switching scripting off stops it."
                )
            if (reply := self.calls.run(line)) is None:
                self._unasked += 1
            else:
                self._unasked = 0
                # If it has gone, what it sent before is still carried out.
                with suppress(ConnectionError):
                    self._send(memoryview(f"{reply}\n".encode()))

    def _send(self, data: memoryview) -> None:
        while data and time.monotonic() < self._deadline:
            with suppress(TimeoutError):
                data = data[self._client.send(data) :]
