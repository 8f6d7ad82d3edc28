"""How far a player can see, in blocks. It imports nothing, so that the menu and --help can."""

DEFAULT_DISTANCE = 192
DISTANCES = (32, 512)
# Of the coarser land beyond the chunks. 0 is none.
DEFAULT_HORIZON = 2048
HORIZONS = (0, 1024, 2048, 4096, 8192, 16_384)


def split_distance(blocks: int) -> dict[str, int]:
    """The settings with which one sees that far: chunks alone, if they can reach."""
    return (
        {"view_distance": blocks, "horizon": 0} if blocks <= DISTANCES[1] else {"horizon": blocks}
    )
