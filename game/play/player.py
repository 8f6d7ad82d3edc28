"""Walking, swimming and flying, with Minecraft's figures. Units are blocks and seconds."""

import math
from itertools import product

from game.play.body import Body
from game.play.collision import X, Y, Z
from game.play.controls import Intent
from game.play.looking import Look
from game.play.surroundings import Surroundings, cell_of
from game.space import Point

STEP_SECONDS = 1 / 60

WALK, SPRINT, SNEAK = 4.317, 5.612, 1.295
FLY, SPRINT_FLY, FLY_VERTICAL = 10.92, 21.6, 7.5
SWIM, SWIM_UP, SWIM_DOWN, SINK = 2.0, 2.6, 3.0, 0.6
CLIMB_UP, CLIMB_DOWN = 2.35, 3.0
# The least and the most that /speed can multiply these by.
SPEEDS = (0.1, 10)
GRAVITY, JUMP_HEIGHT, FASTEST_FALL = 32.0, 1.25, 78.0
# How quickly the velocity follows the keys, per second.
GROUND_GRIP, AIR_GRIP, WATER_GRIP, FLIGHT_GRIP, LIFT_GRIP = 12.0, 2.4, 5.0, 4.0, 10.0
EYES, SNEAKING_EYES = 1.62, 1.27
# The player swims when the water is deeper than this.
WADING_DEPTH = 0.4
# Flying stops here: far above anything built, and still well within what the view can draw.
HIGHEST_FLIGHT = 4096.0


def _approach(value: float, target: float, grip: float) -> float:
    return target + (value - target) * math.exp(-grip * STEP_SECONDS)


def _launch_speed(height: float) -> float:
    return math.sqrt(2 * GRAVITY * height)


class Player:
    def __init__(self, surroundings: Surroundings, feet: Point, look: Look, flying: bool) -> None:
        self.body = Body(surroundings, feet)
        self.look = look
        self.flying = flying
        self.speed = 1.0
        self.sprinting = self.climbing = False
        self.eye_height = EYES
        self._surroundings = surroundings

    @property
    def eye(self) -> Point:
        x, y, z = self.body.feet
        return x, y + self.eye_height, z

    def step(self, intent: Intent) -> None:
        """Advances by STEP_SECONDS. It waits where the ground is not loaded yet."""
        body = self.body
        if not self._surroundings.is_loaded(body.bounds):
            return
        self.flying ^= intent.toggle_flight
        sneaking = intent.sneak and not self.flying
        self.sprinting = (self.sprinting or intent.sprint) and intent.forward > 0 and not sneaking
        self.eye_height = _approach(self.eye_height, SNEAKING_EYES if sneaking else EYES, 14.0)

        x, y, z = body.feet
        in_water = self._surroundings.is_submerged((x, y + WADING_DEPTH, z))
        self.climbing = self._surroundings.state(cell_of(body.feet)).shape == "ladder"
        if self.flying:
            self._steer(intent, SPRINT_FLY if self.sprinting else FLY, FLIGHT_GRIP)
            rise = self._fly(intent)
        elif self.climbing:
            self._steer(intent, WALK if body.on_ground else CLIMB_UP, GROUND_GRIP)
            rise = self._climb(intent)
        elif in_water and body.velocity[Y] <= SWIM_UP:
            self._steer(intent, SWIM, WATER_GRIP)
            rise = self._swim(intent)
        else:
            speed = SNEAK if sneaking else SPRINT if self.sprinting else WALK
            self._steer(intent, speed, GROUND_GRIP if body.on_ground else AIR_GRIP)
            rise = self._fall(intent)

        body.move(body.velocity[X] * STEP_SECONDS, rise, body.velocity[Z] * STEP_SECONDS, sneaking)
        if body.on_ground and body.feet[Y] > y:
            self.eye_height -= body.feet[Y] - y  # the eyes follow a step up smoothly
        self.flying &= not body.on_ground

    def climb_out_of_blocks(self) -> None:
        """A script or a command may have built here. One can simply walk out of a door."""
        if not self._surroundings.is_loaded(self.body.bounds):
            return
        while not self.body.fits() and not self._is_in_doorway():
            x, y, z = self.body.feet
            self.body.feet = (x, math.floor(y) + 1.0, z)

    def _is_in_doorway(self) -> bool:
        west, bottom, north, east, top, south = self.body.bounds
        corners = product((west, east), (bottom, top), (north, south))
        return any("open" in self._surroundings.state(cell_of(at)).settings for at in corners)

    def _wish(self, intent: Intent) -> tuple[float, float]:
        """The unit vector (x, z) that the keys point along, or zero."""
        x, z = self.look.heading
        length = math.hypot(intent.forward, intent.right) or 1.0
        forward, right = intent.forward / length, intent.right / length
        return x * forward - z * right, z * forward + x * right

    def _steer(self, intent: Intent, speed: float, grip: float) -> None:
        velocity = self.body.velocity
        for axis, share in zip((X, Z), self._wish(intent), strict=True):
            velocity[axis] = _approach(velocity[axis], share * speed * self.speed, grip)
            if not share and abs(velocity[axis]) < 0.01:
                velocity[axis] = 0.0

    def _fly(self, intent: Intent) -> float:
        velocity = self.body.velocity
        target = (intent.jump - intent.sneak) * FLY_VERTICAL * self.speed
        velocity[Y] = _approach(velocity[Y], target, LIFT_GRIP)
        return min(velocity[Y] * STEP_SECONDS, HIGHEST_FLIGHT - self.body.feet[Y])

    def _climb(self, intent: Intent) -> float:
        rising = intent.jump or (self.body.against_wall and bool(intent.forward or intent.right))
        self.body.velocity[Y] = CLIMB_UP if rising else 0.0 if intent.sneak else -CLIMB_DOWN
        return self.body.velocity[Y] * STEP_SECONDS

    def _swim(self, intent: Intent) -> float:
        velocity = self.body.velocity
        target = SWIM_UP if intent.jump else -SWIM_DOWN if intent.sneak else -SINK
        velocity[Y] = _approach(velocity[Y], target, WATER_GRIP)
        if intent.jump and self.body.against_wall and (bank := self._bank_height(intent)):
            velocity[Y] = _launch_speed(bank + 0.3)
        return velocity[Y] * STEP_SECONDS

    def _bank_height(self, intent: Intent) -> float | None:
        """How far up a bank ahead is, if it is level with the water or one block higher."""
        x, z = self._wish(intent)
        y = self.body.feet[Y]
        surface = math.floor(y + WADING_DEPTH) + 1
        lifts = (surface - y, surface + 1 - y)
        return next((lift for lift in lifts if self.body.fits(0.1 * x, lift, 0.1 * z)), None)

    def _fall(self, intent: Intent) -> float:
        velocity = self.body.velocity
        if intent.jump and self.body.on_ground:
            velocity[Y] = _launch_speed(JUMP_HEIGHT)
        before = velocity[Y]
        velocity[Y] = max(before - GRAVITY * STEP_SECONDS, -FASTEST_FALL)
        # The mean of the two speeds is exact under constant gravity.
        return (before + velocity[Y]) / 2 * STEP_SECONDS
