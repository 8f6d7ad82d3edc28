"""The direction of view."""

import math
from typing import NamedTuple

from game.space import Point


class Look(NamedTuple):
    """In degrees, as in Minecraft: yaw 0 looks south and 90 west; pitch 90 looks down."""

    yaw: float = 0.0
    pitch: float = 0.0

    @classmethod
    def along(cls, direction: Point) -> "Look":
        x, y, z = direction
        return cls(math.degrees(math.atan2(-x, z)), math.degrees(math.atan2(-y, math.hypot(x, z))))

    def turned(self, right: float, down: float) -> "Look":
        return Look((self.yaw + right + 180) % 360 - 180, min(max(self.pitch + down, -90), 90))

    @property
    def heading(self) -> tuple[float, float]:
        """The level unit vector (x, z) that the player faces."""
        return -math.sin(math.radians(self.yaw)), math.cos(math.radians(self.yaw))

    @property
    def forward(self) -> Point:
        (x, z), pitch = self.heading, math.radians(self.pitch)
        return x * math.cos(pitch), -math.sin(pitch), z * math.cos(pitch)

    @property
    def right(self) -> Point:
        x, z = self.heading
        return -z, 0.0, x

    @property
    def up(self) -> Point:
        return Look(self.yaw, self.pitch - 90).forward

    @property
    def compass(self) -> str:
        return ("south", "west", "north", "east")[round(self.yaw / 90) % 4]
