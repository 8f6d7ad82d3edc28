"""Builds a house in front of you. Start the game with --scripting, then run this.

python examples/house.py [PORT]
"""

import sys

from mcpi import block
from mcpi.minecraft import Minecraft

mc = Minecraft.create(port=int(sys.argv[1]) if sys.argv[1:] else 4711)
here = mc.player.getTilePos()
x, y, z = here.x, here.y, here.z + 8  # the doorstep, to the south

mc.setBlocks(x - 6, y, z - 7, x + 6, y + 12, z + 7, block.AIR)
mc.setBlocks(x - 4, y - 3, z, x + 4, y - 1, z + 6, block.COBBLESTONE)
mc.setBlocks(x - 4, y, z, x + 4, y + 3, z + 6, block.WOOD_PLANKS)
mc.setBlocks(x - 3, y, z + 1, x + 3, y + 3, z + 5, block.AIR)
for side in (-1, 1):
    for end in (z, z + 6):
        mc.setBlocks(x + 4 * side, y, end, x + 4 * side, y + 3, end, block.WOOD)
        mc.setBlocks(x + 2 * side, y + 1, end, x + 2 * side, y + 2, end, block.GLASS)
    mc.setBlock(x + side, y + 2, z - 1, block.TORCH.id, 4)  # 4: it leans north
mc.setBlock(x, y, z, block.DOOR_WOOD.id, 1)
mc.setBlock(x, y + 1, z, block.DOOR_WOOD.id, 8)  # 8: the upper half

for step in range(5):
    reach, height = 5 - step, y + 3 + step
    if step:
        mc.setBlocks(x - reach + 1, height, z, x + reach - 1, height, z + 6, block.WOOD_PLANKS)
    for edge, facing in ((x - reach, 0), (x + reach, 1)):
        mc.setBlocks(edge, height, z - 1, edge, height, z + 7, block.STAIRS_BRICK.id, facing)
mc.setBlocks(x, y + 7, z - 1, x, y + 7, z + 7, block.BRICK_BLOCK)

mc.player.setDirection(0, 0.2, 1)
mc.postToChat(f"A house, with its door at {x}, {y}, {z}.")
