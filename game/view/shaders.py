"""Loads the shaders in assets/shaders."""

import re
from functools import cache

from panda3d.core import Shader

from game.blocks.faces import RIGHTS, UPS
from game.blocks.shapes import SUBSTEPS
from game.meshing.vertices import FIELDS, THICKET_SHARE
from game.paths import ASSETS

# The shaders' clock starts again after this many seconds. Every motion of theirs fits it.
CLOCK_PERIOD = 1000.0
# From below this height, clouds lie behind all chunks, and share their depth with the tiles.
LOW_EYE = 256.0
_CONSTANTS = {
    "CLOCK_PERIOD": CLOCK_PERIOD,
    "THICKET_SHARE": THICKET_SHARE,
    "LOW_EYE": LOW_EYE,
    # The near plane of the far half of the depth, and the depth of the sky.
    "TILE_NEAR": 8.0,
    "BEHIND_ALL": 0.999999,
}


def _source(name: str) -> str:
    text = (ASSETS / "shaders" / name).read_text("utf-8")
    return re.sub(r'#include "(.+)"', lambda line: _source(line[1]), text)


@cache
def shader(name: str, *switches: str) -> Shader:
    """NAME.vert and NAME.frag, with the vertex layout and `switches` defined."""
    lines = ["#version 150", f"#define SUBSTEPS {SUBSTEPS}.0"]
    lines += [f"#define {name} {value}" for name, value in _CONSTANTS.items()]
    lines += [f"#define {switch}" for switch in switches]
    for table, rows in (("RIGHTS", RIGHTS), ("UPS", UPS)):
        vectors = ", ".join(f"vec3{tuple(row)}" for row in rows.tolist())
        lines.append(f"const vec3 {table}[6] = vec3[6]({vectors});")
    for field, (word, shift, bits) in FIELDS.items():
        lines.append(f"#define {field} ((packed_vertex[{word}] >> {shift}u) & {2**bits - 1}u)")
    stages = ("\n".join([*lines, _source(f"{name}.{stage}")]) for stage in ("vert", "frag"))
    return Shader.make(Shader.SL_GLSL, *stages)
