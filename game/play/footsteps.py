"""When the player's own movement makes a sound."""

import math

from game.play.building import Happening
from game.play.player import Player
from game.play.surroundings import Surroundings, cell_of

STRIDE = 1.7
# Hitting the ground or the water faster than this, in blocks a second, is heard.
LOUD_FALL = 3.0


class Footsteps:
    def __init__(self, player: Player, surroundings: Surroundings) -> None:
        # How many steps have been taken, with the part of the current one.
        self.strides = 0.0
        self._player, self._around = player, surroundings
        self._feet, self._fall, self._was_wet = player.body.feet, 0.0, False

    def listen(self) -> Happening | None:
        """After each step of physics."""
        body, around = self._player.body, self._around
        if self._player.flying:
            self._fall = 0.0
            return None
        (x, y, z), moved = body.feet, math.dist(self._feet, body.feet)
        wet, fell, before = around.is_submerged(body.feet), self._fall > LOUD_FALL, self.strides
        splashed = wet and fell and not self._was_wet
        self._feet, self._fall, self._was_wet = body.feet, -body.velocity[1], wet
        if not (wet or body.on_ground or self._player.climbing):
            return None
        self.strides += min(moved, 1) / STRIDE
        if splashed or (fell and body.on_ground) or int(self.strides) > int(before):
            cell = cell_of((x, y - 0.1 if body.on_ground and not wet else y, z))
            if (state := around.state(cell)).type.look != "none":
                return Happening("splash" if splashed else "step", state, cell)
        return None
