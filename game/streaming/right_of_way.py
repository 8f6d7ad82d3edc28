"""Keeps the workers from taking the GIL, or the core, while the main thread works on a frame."""

import math

# They begin no job for this long after a frame has begun, nor for this long before the next is due.
AFTER_SECONDS, BEFORE_SECONDS = 0.004, 0.005
# Where frames are short, both shrink to leave them this share of the time.
WORKING_SHARE = 0.45


class RightOfWay:
    def __init__(self) -> None:
        # While the player is waiting for the workers.
        self.is_waived = False
        # When the last frame began, and how long the one before it was.
        self._frame = (-math.inf, math.inf)

    @property
    def frame_seconds(self) -> float:
        return self._frame[1]

    def begin_frame(self, now: float) -> None:
        self._frame = (now, now - self._frame[0])

    def seconds_to_wait(self, now: float) -> float:
        began, length = self._frame
        scale = min(1.0, (1 - WORKING_SHARE) * length / (AFTER_SECONDS + BEFORE_SECONDS))
        for start in () if self.is_waived else (began, began + length):
            if start - scale * BEFORE_SECONDS <= now < start + scale * AFTER_SECONDS:
                return start + scale * AFTER_SECONDS - now
        return 0.0
