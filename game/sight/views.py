"""The meshes in view, from the front to the back, and what is drawn of each."""

from math import floor, sqrt

import numpy as np
from numpy.typing import NDArray

from game.compiled import Packed, Record, kernel
from game.meshing.vertices import BAND_HEIGHT, GROUPS, LEAVES, PLANTS, THICKET, THICKET_SHARE
from game.sight.camera import Box, gaps_to, sees
from game.sight.fans import FANS, Fans, lowest_seen, open_fans
from game.sight.quadtree import (
    Index,
    Squares,
    depth_order,
    has_stand_in,
    index_squares,
    is_near,
    steps_to,
)
from game.sight.table import MeshTable
from game.space import CHUNK, HEIGHT

# How far away a mesh is, which decides its shader.
TEXTURED, PLAIN, TILE = range(3)
# How a picture sees one mesh.
VIEW = np.dtype(
    [
        ("row", np.int64),
        ("buffer", np.uint32),
        ("kind", np.int32),
        # Its corner (x, z), and between them its width in chunks.
        ("place", np.int64, 3),
        # This many of its groups are drawn without holes.
        ("solid_groups", np.int64),
        # The stretch of quads that is drawn of each group, and then of the see-through ones.
        ("firsts", np.int32, GROUPS + 1),
        ("counts", np.int32, GROUPS + 1),
    ],
    align=True,
)
# The rows of an array with a column for each mesh that may be in view.
_ROW, _DEPTH_ORDER, _DRAWING_ORDER, _LOWEST = range(4)
# Chunks are drawn ring by ring, and then the tiles.
_AFTER_CHUNKS = 1 << 32
Found = NDArray[np.int64]


@kernel
def _box_of(square: Record, camera: Record, bottom: float) -> Box:
    x, y, z = square.x - camera.eye[0], camera.eye[1], square.z - camera.eye[2]
    side = CHUNK << square.level
    return (x, bottom - y, z), (x + side, square.top - y, z + side)


@kernel
def _find(squares: Squares, index: Index, packed: Packed, found: Found) -> int:
    """Lists those whose ground lies in view, and counts them."""
    camera, count = packed[0], 0
    x, z = floor(camera.eye[0]), floor(camera.eye[2])
    highest = index_squares(squares, index, x, z)
    for row in range(len(squares)):
        square = squares[row]
        if square.level < 0 or (square.is_replaced and not camera.is_outside):
            continue
        if sees(camera, _box_of(square, camera, 0.0)) and (
            camera.is_outside
            or (is_near(square, x, z) and not has_stand_in(squares, index, square, highest))
        ):
            order = depth_order(square, x, z)
            drawn_at = order + _AFTER_CHUNKS if square.level else steps_to(square, 0, x, z)
            found[_ROW, count], found[_LOWEST, count] = row, 0
            found[_DEPTH_ORDER, count], found[_DRAWING_ORDER, count] = order, drawn_at
            count += 1
    return count


@kernel
def _follow_fans(
    squares: Squares,
    contents: NDArray[np.void],
    packed: Packed,
    found: Found,
    order: NDArray[np.intp],
    fans: Fans,
) -> None:
    camera = packed[0]
    open_fans(camera, fans)
    for mesh in order:
        row = found[_ROW, mesh]
        box = _box_of(squares[row], camera, 0.0)
        lowest = lowest_seen(fans, contents[row].solids, box, camera.reach)
        found[_LOWEST, mesh] = min(max(lowest, 0.0), 2.0 * HEIGHT)


@kernel
def _describe(view: Record, square: Record, content: Record, camera: Record, bottom: int) -> None:
    """Of the mesh from `bottom` up."""
    box = _box_of(square, camera, float(bottom))
    east, up, south = gaps_to(box)
    distance = sqrt(east * east + up * up + south * south)
    is_textured = square.is_detailed or distance < camera.textured_distance
    is_close = distance < THICKET_SHARE * camera.detail_distance
    view.buffer = content.buffer
    view.kind = TILE if square.level else TEXTURED if is_textured else PLAIN
    view.place[0], view.place[1], view.place[2] = square.x, 1 << square.level, square.z
    view.solid_groups = LEAVES if is_close else LEAVES + 1
    band = np.uint64(min(bottom, HEIGHT - 1) // BAND_HEIGHT)
    for group in range(GROUPS + 1):
        view.firsts[group] = content.starts[band, group]
        view.counts[group] = content.starts[0, group + 1] - view.firsts[group]
    # Only the sides that can face the eye.
    for axis in range(3):
        view.counts[2 * axis] *= box[0][axis] < 0
        view.counts[2 * axis + 1] *= box[1][axis] > 0
    view.counts[PLANTS] *= distance < camera.detail_distance
    view.counts[THICKET] *= is_close


@kernel
def _list_views(
    squares: Squares,
    contents: NDArray[np.void],
    packed: Packed,
    found: Found,
    order: NDArray[np.intp],
    views: NDArray[np.void],
) -> int:
    camera, count = packed[0], 0
    for mesh in order:
        row, lowest = found[_ROW, mesh], found[_LOWEST, mesh]
        square = squares[row]
        bottom = max(square.bottom, lowest - 1)
        if lowest <= square.top and sees(camera, _box_of(square, camera, float(bottom))):
            views[count].row = row
            _describe(views[count], square, contents[row], camera, bottom)
            count += 1
    return count


def views_of(table: MeshTable, camera: Packed) -> NDArray[np.void]:
    """`camera` is an array of one CAMERA. No mesh hides an earlier one of its kind."""
    found = np.empty((4, len(table.rows)), np.int64)
    count = _find(table.squares, table.index, camera, found)
    known = (table.squares, table.contents, camera, found)
    if not camera["is_outside"][0]:
        _follow_fans(*known, found[_DEPTH_ORDER, :count].argsort(), np.empty((FANS, 3)))
    views = np.empty(count, VIEW)
    return views[: _list_views(*known, found[_DRAWING_ORDER, :count].argsort(), views)]
