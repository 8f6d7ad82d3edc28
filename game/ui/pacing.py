"""Draws no more often than the picture changes, or the player has asked for."""

import time

from game.view.devices import Devices
from game.view.window import Window

# How often a resting game looks for input, each second.
RESTING_RATE = 20
# It rests after this many frames in which nothing has happened.
CALM_FRAMES = 3
# Another window may have painted over ours, so a resting picture is still drawn now and then:
# for this share of the time, and no more often than the second figure.
REFRESH_SHARE, LEAST_REFRESH_SECONDS = 0.01, 1.0


class Pacing:
    def __init__(self, window: Window, devices: Devices) -> None:
        self._window, self._devices = window, devices
        self._calm_frames = 0
        self._seen: object = None
        self._refresh_at = 0.0

    def wake(self) -> None:
        self._calm_frames = 0

    def decide(self, is_still: bool) -> None:
        """Once a frame, before it is drawn."""
        window, now = self._window, time.perf_counter()
        # Asking for the pointer takes a round trip to the display.
        pointer = self._devices.pointer if is_still else None
        seen = (pointer, self._devices.has_lost_focus, window.size, window.is_visible)
        self._calm_frames = self._calm_frames + 1 if is_still and seen == self._seen else 0
        self._seen = seen
        if window.is_drawing:
            rest = max(LEAST_REFRESH_SECONDS, window.drawing_seconds / REFRESH_SHARE)
            self._refresh_at = now + rest
        wanted = self._calm_frames < CALM_FRAMES or now > self._refresh_at
        window.is_drawing = wanted and window.is_visible

    def wait(self, started: float, *caps: int) -> None:
        """Sleeps out the frame that began at `started`. A cap of 0 is none."""
        rates = [cap for cap in caps if cap] + [RESTING_RATE] * (not self._window.is_drawing)
        if rates:
            time.sleep(max(0.0, started + 1 / min(rates) - time.perf_counter()))
