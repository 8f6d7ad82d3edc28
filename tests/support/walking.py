"""Slow, obvious searches, written apart from the generators."""

import numpy as np

from game.blocks.registry import Registry

PROPERTIES = Registry().properties
STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1)]


def connected(floor, starts, diagonally=False):
    steps = STEPS + [(1, 1), (1, -1), (-1, 1), (-1, -1)] * diagonally
    reached, waiting = np.zeros_like(floor), [tuple(start) for start in np.asarray(starts).tolist()]
    while waiting:
        x, z = waiting.pop()
        if (
            0 <= x < floor.shape[0]
            and 0 <= z < floor.shape[1]
            and floor[x, z]
            and not reached[x, z]
        ):
            reached[x, z] = True
            waiting += [(x + dx, z + dz) for dx, dz in steps]
    return reached


class Area:
    """The final blocks of whole chunks, read in world coordinates."""

    def __init__(self, generator, west, north, east, south):
        xs, zs = range(west // 16, east // 16 + 1), range(north // 16, south // 16 + 1)
        self.corner = (xs[0] * 16, zs[0] * 16)
        rows = [np.concatenate([generator.chunk((x, z)) for z in zs], axis=1) for x in xs]
        self.blocks = np.concatenate(rows)
        self.solid, self.fluid = (
            PROPERTIES["solid"][self.blocks],
            PROPERTIES["fluid"][self.blocks] > 0,
        )

    def index(self, cell):
        return cell[0] - self.corner[0], cell[2] - self.corner[1], cell[1]

    def walk(self, start, enough=np.inf):
        """The cells that a body two blocks tall can walk to, dry, and come back from.

        It goes up or down one block at a time, and needs headroom for the jump.
        """
        free = np.pad(~self.solid & ~self.fluid, ((0, 0), (0, 0), (0, 3)), constant_values=True)
        stands = free[..., :256] & free[..., 1:257] & np.roll(self.solid, 1, axis=2)
        reached, waiting = set(), [self.index(start)] * bool(stands[self.index(start)])
        reached.update(waiting)
        for x, z, y in waiting:
            for dx, dz in STEPS:
                if 0 <= x + dx < len(free) and 0 <= z + dz < free.shape[1]:
                    for dy, room in (
                        (0, True),
                        (1, free[x, z, y + 2]),
                        (-1, free[x + dx, z + dz, y + 1]),
                    ):
                        to = (x + dx, z + dz, y + dy)
                        if room and to[2] < 256 and stands[to] and to not in reached:
                            reached.add(to)
                            waiting.append(to)
            if len(reached) >= enough:
                break
        return {(x + self.corner[0], y, z + self.corner[1]) for x, z, y in reached}
