from ctypes import CFUNCTYPE, POINTER, c_float, c_int, c_size_t, c_uint, c_void_p, cast

import numpy as np
import pytest

from game.meshing.vertices import GROUPS, LEAVES, WORDS
from game.sight import draw_calls
from game.sight.draw_calls import INDEX_BYTES, Calls, draw_meshes
from game.sight.views import VIEW

ARRAY_BUFFER, TRIANGLES, UNSIGNED_INT = 0x8892, 4, 0x1405


@pytest.mark.parametrize(
    ("parts", "stretches"),
    [
        (draw_calls.WITHOUT_HOLES, [(10, 15), (40, 2)]),
        (draw_calls.WITH_HOLES, [(42, 3)]),
        (draw_calls.ALL_SOLID, [(10, 15), (40, 5)]),
        (draw_calls.SEE_THROUGH, [(50, 1)]),
    ],
)
def test_a_mesh_is_one_call_with_its_stretches_joined_and_none_empty(parts, stretches):
    made = []

    def draw(mode, lengths, kind, offsets, count):
        listed = [(offsets[i] / INDEX_BYTES, lengths[i] / 6) for i in range(count)]
        made.append((mode, kind, listed))

    def note(*arguments):
        made.append(arguments)

    functions = [
        CFUNCTYPE(None, c_uint, c_uint)(note),
        CFUNCTYPE(None, c_uint, c_int, c_uint, c_int, c_void_p)(note),
        CFUNCTYPE(None, c_int, c_float, c_float, c_float)(note),
        CFUNCTYPE(None, c_uint, POINTER(c_int), c_uint, POINTER(c_size_t), c_int)(draw),
    ]
    calls = Calls(*(cast(function, c_void_p).value for function in functions), vertex=3, place=9)
    views = np.zeros(2, VIEW)
    views["buffer"], views["solid_groups"], views["place"] = 77, LEAVES, (29_999_984, 4, -48)
    groups = [1, 2, 5, LEAVES, GROUPS]
    views["firsts"][1, groups], views["counts"][1, groups] = (10, 20, 40, 42, 50), (10, 5, 2, 3, 1)

    quads = draw_meshes(calls, views, np.arange(2), parts, (29_999_872, 0, -128))
    assert quads == sum(count for _, count in stretches)
    assert made == [
        (ARRAY_BUFFER, 77),
        (3, WORDS, UNSIGNED_INT, 0, None),
        (9, 112, 4, 80),
        (TRIANGLES, UNSIGNED_INT, stretches),
    ]
