"""A player-sized box that moves through blocks."""

import math

from game.play.collision import Bounds, X, Y, Z, overlaps_any, shifted, slide
from game.play.surroundings import Surroundings
from game.space import Point

WIDTH, TALLNESS = 0.6, 1.8
STEP_UP = 0.6


class Body:
    def __init__(self, surroundings: Surroundings, feet: Point) -> None:
        self.feet = feet
        self.velocity = [0.0, 0.0, 0.0]
        self.on_ground = False
        self.against_wall = False
        self._surroundings = surroundings

    @property
    def bounds(self) -> Bounds:
        x, y, z = self.feet
        return x - WIDTH / 2, y, z - WIDTH / 2, x + WIDTH / 2, y + TALLNESS, z + WIDTH / 2

    def fits(self, dx: float = 0.0, dy: float = 0.0, dz: float = 0.0) -> bool:
        box = shifted(shifted(shifted(self.bounds, X, dx), Y, dy), Z, dz)
        return not overlaps_any(box, self._surroundings.obstacles(box))

    def move(self, dx: float, dy: float, dz: float, keep_footing: bool = False) -> None:
        """Moves as far as the blocks allow, and stops along each axis that is blocked."""
        box = self.bounds
        # With room for a step up, and for the ground that a sneaking player must stay on.
        rise = abs(dy) + STEP_UP
        low = (box[X] + min(dx, 0), box[Y] - rise, box[Z] + min(dz, 0))
        high = (box[X + 3] + max(dx, 0), box[Y + 3] + rise, box[Z + 3] + max(dz, 0))
        obstacles = self._surroundings.obstacles(low + high)
        if keep_footing and self.on_ground and dy <= 0:
            dx, dz = self._short_of_edges(dx, dz, obstacles)

        level = sorted([(X, dx), (Z, dz)], key=lambda move: -abs(move[1]))
        moved = slide(box, [(Y, dy), *level], obstacles)
        if moved[Y] != dy:
            self.velocity[Y] = 0.0
        self.on_ground = dy < moved[Y]
        if self.on_ground and (moved[X], moved[Z]) != (dx, dz):
            stepped = slide(box, [(Y, STEP_UP), *level, (Y, dy - STEP_UP)], obstacles)
            moved = max(moved, stepped, key=lambda total: math.hypot(total[X], total[Z]))

        self.against_wall = (moved[X], moved[Z]) != (dx, dz)
        for axis, wanted in level:
            if moved[axis] != wanted or not wanted:
                self.velocity[axis] = 0.0
        x, y, z = self.feet
        # Rounded, so that feet which rest on a block are at exactly its height.
        self.feet = (x + moved[X], round(y + moved[Y], 9), z + moved[Z])

    def _short_of_edges(self, dx: float, dz: float, obstacles: list[Bounds]) -> tuple[float, float]:
        below = shifted(self.bounds, Y, -STEP_UP)
        for x, z in ((dx, dz), (dx, 0.0), (0.0, dz)):
            if overlaps_any(shifted(shifted(below, X, x), Z, z), obstacles):
                return x, z
        return 0.0, 0.0
