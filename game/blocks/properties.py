"""What kernels need to know of each state, derived once."""

from collections.abc import Iterator
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.blocks.faces import DOWN, FACING_SIDES, FACINGS
from game.blocks.models import Model, model_of
from game.blocks.shapes import fills, shape_of
from game.blocks.textures import texture_names
from game.blocks.types import FALLING, SETTINGS, STAIR_SHAPES, BlockState, known_states

# `cover` says which faces a block hides: none, all, or (above OPAQUE) those of its own kind.
EMPTY, OPAQUE = 0, 1
ALL_SIDES = 0b111111
# `fluid`, and `joins`.
WATER, LAVA = 1, 2
FENCES, PANES, STAIRS = 1, 2, 3
NO_SIDE = 6
# By level: how many sixteenths of a block a fluid fills when nothing lies on it.
FILL = np.array([14, 12, 11, 9, 7, 5, 4, 2, 14])
_VARIANTS = 16
_JOINS = {"fence": FENCES, "wall": FENCES, "gate": FENCES, "pane": PANES, "stairs": STAIRS}

PROPERTIES = np.dtype(
    [
        ("solid", np.bool_),
        ("fluid", np.uint8),
        ("level", np.uint8),
        ("see_through", np.bool_),
        ("plant", np.bool_),
        ("cutout", np.bool_),
        ("cover", np.uint8),
        # From far away, nothing can be made out through leaves.
        ("far_cover", np.uint8),
        # A bit for each side that light cannot pass.
        ("closed", np.uint8),
        ("light", np.uint8),
        ("dims", np.uint8),
        ("falls", np.bool_),
        # The side on which it needs something to hold it, and the one that stairs rise toward.
        ("support", np.uint8),
        ("facing", np.uint8),
        ("joins", np.uint8),
        ("upside_down", np.bool_),
        ("turned", np.uint8, 6),
        ("tint", np.uint8, 6),
        ("layer", np.uint16, 6),
        # Its quads in the table of models. A cube has none.
        ("first_quad", np.uint16),
        ("quad_count", np.uint16),
        # The id at each level of a fluid, set of arms of a fence, or shape of stairs.
        ("variant", np.uint16, _VARIANTS),
    ],
    align=True,
)


class Tables(NamedTuple):
    """In the order of `known_states`."""

    properties: NDArray[np.void]
    models: Model


def _variants(state: BlockState) -> Iterator[BlockState]:
    if state.is_fluid:
        fluid = known_states()["water"] if state.type.submerged else state
        yield from (fluid.changed(level=str(level)) for level in range(FALLING + 1))
    elif state.shape == "stairs":
        yield from (state.changed(shape=shape) for shape in STAIR_SHAPES)
    elif state.shape in ("fence", "wall", "pane"):
        flags = SETTINGS["fence"]["north"]
        for arms in range(_VARIANTS):
            yield state.changed(**{arm: flags[arms >> bit & 1] for bit, arm in enumerate(FACINGS)})


def _closed_sides(state: BlockState) -> int:
    if state.type.look != "opaque":
        return 0
    closed = reduce(or_, map(fills, shape_of(state).drawn), 0)
    if state.shape == "stairs" and not state.settings["shape"].startswith("outer"):
        closed |= 1 << _facing(state)
    return closed


def _facing(state: BlockState) -> int:
    return FACING_SIDES[FACINGS.index(state.settings.get("facing", "north"))]


def _support(state: BlockState) -> int:
    if state.shape in ("ladder", "wall_torch"):
        return _facing(state) ^ 1
    stands = state.shape in ("plant", "torch", "door", "carpet") and not state.type.floats
    return DOWN if stands else NO_SIDE


def _describe(state: BlockState, kinds: dict[str, int]) -> dict[str, object]:
    block, is_cube = state.type, state.shape in ("cube", "pillar")
    kind = "water" if block.submerged else state.type_name
    if is_cube and block.look == "opaque":
        cover = OPAQUE
    elif state.is_fluid or (is_cube and block.look != "none"):
        cover = kinds.setdefault(kind, OPAQUE + 1 + len(kinds))
    else:
        cover = EMPTY
    return {
        # An open gate still holds back water, and holds up a torch.
        "solid": bool(shape_of(state).solid) or state.shape == "gate",
        "fluid": (WATER if kind == "water" else LAVA) if state.is_fluid else 0,
        "level": int(state.settings.get("level", 0)),
        "see_through": block.look == "see_through",
        "plant": state.shape == "plant",
        "cutout": block.look == "cutout",
        "cover": cover,
        "far_cover": OPAQUE if is_cube and block.look == "cutout" else cover,
        "closed": _closed_sides(state),
        "light": block.light,
        "dims": block.dims,
        "falls": block.falls,
        "support": _support(state),
        "facing": _facing(state),
        "joins": _JOINS.get(state.shape, 0),
        "upside_down": state.settings.get("half") == "top",
    }


@cache
def known_tables() -> Tables:
    states = known_states()
    ids = {name: block for block, name in enumerate(states)}
    layers = {name: layer for layer, name in enumerate(texture_names())}
    kinds: dict[str, int] = {}
    # Most states differ from another in nothing that these depend on.
    faces: dict[object, dict[str, object]] = {}
    variants: dict[int, list[int]] = {}
    starts: dict[bytes, int] = {}
    models: list[Model] = []
    rows = []
    for block, state in enumerate(states.values()):
        paint = (state.type_name, state.settings.get("axis"), state.settings.get("half"))
        if paint not in faces:
            faces[paint] = {
                "turned": [state.is_turned(face) for face in range(6)],
                "tint": [state.tint(face) for face in range(6)],
                "layer": [layers.get(state.texture(face), 0) for face in range(6)],
            }
        if block not in variants:
            family = [ids[variant.name] for variant in _variants(state)]
            variants |= dict.fromkeys([block, *family], (family + [block] * _VARIANTS)[:_VARIANTS])
        row = _describe(state, kinds) | faces[paint] | {"variant": variants[block]}
        row["first_quad"] = row["quad_count"] = 0
        if state.shape not in ("cube", "pillar", "fluid"):
            model = model_of(state)
            if model.tobytes() not in starts:
                starts[model.tobytes()] = sum(map(len, models))
                models.append(model)
            row["first_quad"], row["quad_count"] = starts[model.tobytes()], len(model)
        rows.append(tuple(row[name] for name in PROPERTIES.names or ()))
    return Tables(np.array(rows, PROPERTIES), np.concatenate(models))
