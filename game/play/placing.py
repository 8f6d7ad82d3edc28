"""Where a held block goes and in which state, by Minecraft's rules."""

from typing import TypeAlias

from game.blocks.faces import AXIS, DOWN, FACING_SIDES, FACINGS, UP, beside
from game.blocks.shapes import shape_of
from game.blocks.types import BlockState, known_states
from game.play.aiming import Hit
from game.play.looking import Look
from game.play.surroundings import Surroundings
from game.space import Cell

Placement: TypeAlias = dict[Cell, BlockState]


def _is_free(state: BlockState) -> bool:
    return state.type.look == "none" or state.shape in ("fluid", "plant")


def _is_firm(state: BlockState) -> bool:
    return bool(shape_of(state).solid)


def _completes_slab(held: BlockState, there: BlockState) -> bool:
    return there.shape == "slab" and there.type_name == held.type_name


def _target(held: BlockState, hit: Hit, around: Surroundings) -> Cell:
    aimed = around.state(hit.cell)
    open_side = DOWN if aimed.settings.get("type") == "top" else UP
    if _completes_slab(held, aimed) and hit.side == open_side:
        return hit.cell
    is_in_the_way = aimed.shape == "plant" and aimed.type_name != held.type_name
    return hit.cell if is_in_the_way else beside(hit.cell, hit.side)


def _door(held: BlockState, cell: Cell, facing: str, around: Surroundings) -> Placement:
    if not _is_free(around.state(beside(cell, UP))):
        return {}
    # Next to another door, the two open away from each other.
    left = around.state(beside(cell, FACING_SIDES[FACINGS.index(facing) - 1]))
    lower = held.changed(facing=facing, hinge="right" if left.shape == "door" else "left")
    return {cell: lower, beside(cell, UP): lower.changed(half="upper")}


def placement(held: BlockState, hit: Hit, look: Look, around: Surroundings) -> Placement:
    """It is empty if the block has no room there, or nothing to hold it."""
    cell = _target(held, hit, around)
    if _completes_slab(held, around.state(cell)):
        return {cell: held.changed(type="double")}
    if not _is_free(around.state(cell)):
        return {}
    on_wall = AXIS[hit.side] != 1
    half = "top" if (hit.point[1] % 1 > 0.5 if on_wall else hit.side == DOWN) else "bottom"
    below = around.state(beside(cell, DOWN))
    if on_wall and (held.type.on_walls or held.shape == "ladder"):
        hung = known_states()[held.type.on_walls or held.type_name]
        hung = hung.changed(facing=FACINGS[FACING_SIDES.index(hit.side)])
        return {cell: hung} if _is_firm(around.state(beside(cell, hit.side ^ 1))) else {}
    match held.shape:
        case "pillar":
            return {cell: held.changed(axis="xyz"[AXIS[hit.side]])}
        case "slab":
            return {cell: held.changed(type=half)}
        case "stairs":
            return {cell: held.changed(facing=look.compass, half=half)}
        case "gate":
            return {cell: held.changed(facing=look.compass)}
        case "trapdoor":
            # It is hinged on the wall that was clicked, or else on the far side.
            away = FACING_SIDES[FACINGS.index(look.compass)]
            facing = FACINGS[FACING_SIDES.index(hit.side if on_wall else away ^ 1)]
            return {cell: held.changed(facing=facing, half=half)}
        case "button" if on_wall:
            return {cell: held.changed(facing=FACINGS[FACING_SIDES.index(hit.side)])}
        case "button":
            face = "floor" if hit.side == UP else "ceiling"
            return {cell: held.changed(face=face, facing=look.compass)}
        case "carpet":
            return {cell: held} if _is_firm(below) else {}
        case "ladder":
            return {}
        case "door":
            return _door(held, cell, look.compass, around) if _is_firm(below) else {}
        case "plant" | "torch" if not held.type.floats:
            stands = _is_firm(below) or (held.shape == "plant" and below.type is held.type)
            is_wet = around.state(cell).type_name == "water"
            return {cell: held} if stands and is_wet == held.type.submerged else {}
    return {cell: held}
