"""A globe as a glTF file."""

from typing import Any, cast

import numpy as np
import trimesh

from game.terrain.planet.cube_sphere import triangles_of
from game.terrain.planet.globe import Globe


def _matt(tree: dict[str, Any]) -> None:
    """Without a material, glTF shows a mesh as metal."""
    tree["materials"] = [{"name": "planet", "pbrMetallicRoughness": {"metallicFactor": 0.0}}]
    tree["meshes"][0]["primitives"][0]["material"] = 0


def planet_glb(globe: Globe) -> bytes:
    """One closed mesh, with y toward the north pole."""
    # glTF's vertex colours are linear.
    colours = trimesh.visual.color.srgb_to_linear(globe.colours[:, :3] / 255)
    mesh = trimesh.Trimesh(
        globe.positions,
        triangles_of(globe.sphere.grid),
        vertex_normals=globe.normals,
        vertex_colors=np.round(255 * colours).astype(np.uint8),
        process=False,
    )
    return cast(bytes, mesh.export(file_type="glb", include_normals=True, tree_postprocessor=_matt))
