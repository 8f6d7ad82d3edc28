"""Builds a maze in the sky, and solves it as you watch. Start the game with --scripting first.

python examples/maze.py [PORT]
"""

import random
import sys
import time

from mcpi import block
from mcpi.minecraft import Minecraft

SIZE, GREEN, RED = 21, 5, 14
STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
mc = Minecraft.create(port=int(sys.argv[1]) if sys.argv[1:] else 4711)
y = min(max(mc.getHeight(x, z) for x in range(SIZE) for z in range(SIZE)) + 3, 100)


def dig(x: int, z: int) -> None:
    mc.setBlock(x, y, z, block.AIR)
    for dx, dz in random.sample(STEPS, 4):
        far_x, far_z = x + 2 * dx, z + 2 * dz
        if 0 < far_x < SIZE and 0 < far_z < SIZE and mc.getBlock(far_x, y, far_z) != block.AIR.id:
            mc.setBlock(x + dx, y, z + dz, block.AIR)
            dig(far_x, far_z)


def solve(x: int, z: int) -> bool:
    """Lays green wool as it goes, and turns it red on the way back from a dead end."""
    if mc.getBlock(x, y, z) != block.AIR.id:
        return False
    mc.setBlock(x, y, z, block.WOOL.id, GREEN)
    time.sleep(0.03)
    if x == z == SIZE - 2 or any(solve(x + dx, z + dz) for dx, dz in STEPS):
        return True
    mc.setBlock(x, y, z, block.WOOL.id, RED)
    return False


mc.setBlocks(0, y - 1, 0, SIZE - 1, y - 1, SIZE - 1, block.SANDSTONE)
mc.setBlocks(0, y, 0, SIZE - 1, y, SIZE - 1, block.STONE_BRICK)
mc.setBlock(SIZE // 2, y + 13, -3, block.GLASS)
mc.player.setPos(SIZE / 2, y + 14, -2.1)
mc.player.setDirection(0, -1.3, 1)
dig(1, 1)
mc.postToChat("Solved!" if solve(1, 1) else "There is no way through.")
