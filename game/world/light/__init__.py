"""Daylight and lamplight, as pure functions of the blocks.

Daylight falls straight down until a block stops it, and water and leaves dim it. From there, and
from every lamp, light spreads to the six neighbours and loses one of its 15 levels at each step.
So a chunk's light depends on its 3×3 neighbourhood alone, and no edit can leave any behind.
"""
