"""The settings of dungeons, mazes and caverns."""

from pydantic import Field

from game.terrain.settings import BlockName, Salted, Share

# How far a dungeon's ruin reaches from its middle.
RUIN_RADIUS = 5
# The ground may lie this far above or below a building's floor. A bank as wide leads to it.
BANK = 5
# The least height of a cavern.
HEADROOM = 3


class DungeonSettings(Salted):
    size: int = Field(ge=16, le=512)
    """The side of the square that is split into rooms."""
    splits: int = Field(ge=0, le=12)
    """How many times over the square is split in two."""
    smallest_room: int = Field(ge=3, le=14)
    """The least side of a room."""
    room_height: int = Field(ge=3, le=8)
    """From floor to ceiling. Corridors are 3 high."""
    stair: int = Field(ge=12, le=40)
    """How far the stair from the ruin goes down."""
    wall: BlockName
    """Most of the walls, the floor and the ruin."""
    worn: BlockName
    """The rest of them."""
    wear: Share
    """The share that is worn."""
    room_floor: BlockName
    """The floor of rooms."""
    light: BlockName
    """The lamps."""
    treasure: BlockName
    """What lies in the room farthest from the stair."""

    @property
    def width(self) -> int:
        """From the west of the ruin's bank to the east of the rooms."""
        return BANK + RUIN_RADIUS + 1 + self.stair + self.size


class MazeSettings(Salted):
    cells: int = Field(ge=3, le=200)
    """Along each side."""
    path_width: int = Field(ge=1, le=4)
    """Walls are 1 wide."""
    wall_height: int = Field(ge=2, le=8)
    """Above the path."""
    walls: list[BlockName] = Field(min_length=1, max_length=4)
    """Each maze is made of one of these."""
    path: BlockName
    """The floor, and the foundation under it."""
    light: BlockName
    """Marks the way in and the centre."""
    treasure: BlockName
    """What stands at the centre."""

    @property
    def size(self) -> int:
        return self.cells * (self.path_width + 1) + 1


class CavernSettings(Salted):
    cells: int = Field(ge=8, le=256)
    """Along each side of the grid."""
    cell_width: int = Field(ge=2, le=4)
    """In blocks."""
    wall_share: float = Field(ge=0, le=0.7)
    """The share of cells that start as wall."""
    steps: int = Field(ge=0, le=20)
    """How many times the automaton runs."""
    balance: int = Field(default=4, ge=0, le=8)
    """A cell with more wall neighbours than this becomes wall, and one with fewer floor."""
    floor: int = Field(ge=8, le=150)
    """The height of the floor beside the walls. It sinks toward the middle of a chamber."""
    vault: int = Field(ge=1, le=12)
    """How far the ceiling rises toward the middle of a wide chamber."""
    light: BlockName
    """What glows in the ceiling."""
    lights: Share
    """The share of the ceiling that glows."""

    @property
    def size(self) -> int:
        return self.cells * self.cell_width + 2

    @property
    def top(self) -> int:
        return self.floor + HEADROOM + self.vault
