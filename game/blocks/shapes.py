"""The boxes that each state of a block is made of, in sixteenths of a block."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

from game.blocks.faces import FACINGS
from game.blocks.types import BlockState

# Positions and texture coordinates count in this many parts of a block.
SUBSTEPS = 16
# The lowest corner, then the highest: (x, y, z, x, y, z).
Cuboid: TypeAlias = tuple[int, int, int, int, int, int]
Cuboids: TypeAlias = tuple[Cuboid, ...]
Settings: TypeAlias = Mapping[str, str]

CUBE: Cuboid = (0, 0, 0, 16, 16, 16)
TORCH: Cuboid = (7, 0, 7, 9, 10, 9)
_BUTTONS: dict[str, Cuboid] = {
    "wall": (5, 6, 14, 11, 10, 16),
    "floor": (5, 0, 6, 11, 2, 10),
    "ceiling": (5, 14, 6, 11, 16, 10),
}
# Too high to jump over.
FENCE_HEIGHT = 24


class Shape(NamedTuple):
    drawn: Cuboids
    # What the crosshair meets and the outline shows, and what a body meets.
    aimed: Cuboids
    solid: Cuboids


def _plain(*boxes: Cuboid) -> Shape:
    return Shape(boxes, boxes, boxes)


def _turned(box: Cuboid, facing: str) -> Cuboid:
    """`box` is given as it lies when it faces north."""
    for _ in range(FACINGS.index(facing)):
        west, bottom, north, east, top, south = box
        box = (16 - south, bottom, west, 16 - north, top, east)
    return box


def _slab(settings: Settings) -> Shape:
    return _plain((0, 8, 0, 16, 16, 16) if settings["type"] == "top" else (0, 0, 0, 16, 8, 16))


def _stairs(settings: Settings) -> Shape:
    base, step = (8, 0) if settings["half"] == "top" else (0, 8)
    kind, _, side = settings["shape"].partition("_")
    x = 8 if side == "right" else 0
    back = (0, step, 0, 16, step + 8, 8)
    steps = {
        "straight": [back],
        "inner": [back, (x, step, 8, x + 8, step + 8, 16)],
        "outer": [(x, step, 0, x + 8, step + 8, 8)],
    }[kind]
    return _plain((0, base, 0, 16, base + 8, 16), *(_turned(b, settings["facing"]) for b in steps))


def _with_arms(settings: Settings, post: Cuboid, *arm: Cuboid) -> Cuboids:
    joined = [facing for facing in FACINGS if settings[facing] == "true"]
    return (post, *(_turned(box, facing) for facing in joined for box in arm))


def _fence(settings: Settings) -> Shape:
    def wall(height: int) -> Cuboids:
        return _with_arms(settings, (6, 0, 6, 10, height, 10), (6, 0, 0, 10, height, 6))

    rails = (7, 6, 0, 9, 9, 6), (7, 12, 0, 9, 15, 6)
    return Shape(_with_arms(settings, (6, 0, 6, 10, 16, 10), *rails), wall(16), wall(FENCE_HEIGHT))


def _wall(settings: Settings) -> Shape:
    def stones(post: int, arms: int) -> Cuboids:
        return _with_arms(settings, (4, 0, 4, 12, post, 12), (5, 0, 0, 11, arms, 4))

    return Shape(stones(16, 14), stones(16, 14), stones(FENCE_HEIGHT, FENCE_HEIGHT))


def _gate(settings: Settings) -> Shape:
    def turned(*boxes: Cuboid) -> Cuboids:
        return tuple(_turned(box, settings["facing"]) for box in boxes)

    posts, whole = [(x, 5, 7, x + 2, 16, 9) for x in (0, 14)], turned((0, 0, 6, 16, 16, 10))
    if settings["open"] == "true":
        rails = [(x, y, 1, x + 2, y + 3, 7) for x in (0, 14) for y in (6, 12)]
        return Shape(turned(*posts, *rails), whole, ())
    rails = [(2, y, 7, 14, y + 3, 9) for y in (6, 12)]
    latch, barrier = (6, 9, 7, 10, 12, 9), (0, 0, 6, 16, FENCE_HEIGHT, 10)
    return Shape(turned(*posts, *rails, latch), whole, turned(barrier))


def _trapdoor(settings: Settings) -> Shape:
    if settings["open"] == "true":
        return _plain(_turned((0, 0, 13, 16, 16, 16), settings["facing"]))
    return _plain((0, 13, 0, 16, 16, 16) if settings["half"] == "top" else (0, 0, 0, 16, 3, 16))


def _ladder(settings: Settings) -> Shape:
    rungs, reach = (_turned((0, 0, north, 16, 16, 16), settings["facing"]) for north in (15, 13))
    return Shape((rungs,), (reach,), (reach,))


def _button(settings: Settings) -> Shape:
    boxes = (_turned(_BUTTONS[settings["face"]], settings["facing"]),)
    return Shape(boxes, boxes, ())


def _door(settings: Settings) -> Shape:
    x = 0 if settings["hinge"] == "left" else 13
    leaf = (x, 0, 0, x + 3, 16, 16) if settings["open"] == "true" else (0, 0, 13, 16, 16, 16)
    return _plain(_turned(leaf, settings["facing"]))


_SHAPES: dict[str, Callable[[Settings], Shape]] = {
    "cube": lambda _: _plain(CUBE),
    "pillar": lambda _: _plain(CUBE),
    "fluid": lambda _: Shape((CUBE,), (), ()),
    "plant": lambda _: Shape((), ((2, 0, 2, 14, 14, 14),), ()),
    "slab": _slab,
    "stairs": _stairs,
    "fence": _fence,
    "pane": lambda arms: _plain(*_with_arms(arms, (7, 0, 7, 9, 16, 9), (7, 0, 0, 9, 16, 7))),
    "wall": _wall,
    "gate": _gate,
    "trapdoor": _trapdoor,
    "carpet": lambda _: _plain((0, 0, 0, 16, 1, 16)),
    "ladder": _ladder,
    "torch": lambda _: Shape((TORCH,), ((6, 0, 6, 10, 11, 10),), ()),
    "wall_torch": lambda on: Shape((TORCH,), (_turned((5, 3, 10, 11, 14, 16), on["facing"]),), ()),
    "lantern": lambda _: _plain((5, 0, 5, 11, 7, 11), (6, 7, 6, 10, 9, 10)),
    "button": _button,
    "door": _door,
}


def shape_of(state: BlockState) -> Shape:
    return _plain() if state.type.look == "none" else _SHAPES[state.shape](state.settings)


def fills(box: Cuboid) -> int:
    """A bit for each side of the block that `box` covers completely."""
    short = [end for end in range(6) if box[end] != CUBE[end]]
    if len(short) > 1:
        return 0
    # The side opposite to the end that falls short.
    return 1 << 2 * (short[0] % 3) + short[0] // 3 if short else 0b111111
