"""How far a player can see, in blocks. It imports nothing, so that the menu and --help can."""

DEFAULT_DISTANCE = 192
DISTANCES = (32, 512)
