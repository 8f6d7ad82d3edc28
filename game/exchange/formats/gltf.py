"""A build as a .glb file: a block is a metre, and each texture is a material."""

from typing import Any, cast

import numpy as np
import trimesh
from numpy.typing import NDArray
from trimesh.visual import TextureVisuals
from trimesh.visual.material import PBRMaterial

from game.blocks.registry import Registry
from game.blocks.shapes import SUBSTEPS
from game.blocks.textures import Pack, first_users, painted_face, texture_names
from game.errors import InvalidValueError
from game.exchange.build_meshes import LooseMesher
from game.meshing import vertices
from game.meshing.vertices import Quads, read_field, triangle_indices
from game.space import Blocks

MOST_QUADS = 4_000_000
_NEAREST, _NEAREST_MIPMAP_LINEAR = 9728, 9986
_ALPHA_MODES = {"opaque": "OPAQUE", "cutout": "MASK", "see_through": "BLEND"}


def _material(texture: str, pack: Pack, tints: NDArray[np.float64] | None) -> PBRMaterial:
    state, face = first_users()[texture]
    image, glows = painted_face(state, face, pack, tints), state.type.light > 0
    return PBRMaterial(  # type: ignore[no-untyped-call]
        name=texture,
        baseColorTexture=image,
        emissiveTexture=image if glows else None,
        emissiveFactor=[float(glows)] * 3,
        metallicFactor=0.0,
        roughnessFactor=0.2 if state.type.look == "see_through" else 1.0,
        alphaMode=_ALPHA_MODES[state.type.look],
        doubleSided=state.shape == "plant",
    )


def _mesh(quads: Quads, corners: NDArray[np.float32], material: PBRMaterial) -> trimesh.Trimesh:
    places = np.stack([read_field(quads, axis) for axis in (vertices.X, vertices.Y, vertices.Z)], 2)
    uv = np.stack([read_field(quads, axis) for axis in (vertices.U, vertices.V)], 2)
    uv = np.where(read_field(quads, vertices.TURNED)[..., None], uv[..., ::-1], uv)
    return trimesh.Trimesh(
        (places / SUBSTEPS + corners[:, None]).reshape(-1, 3),
        triangle_indices(len(quads)).reshape(-1, 3),
        visual=TextureVisuals(uv.reshape(-1, 2) / SUBSTEPS, material),  # type: ignore[no-untyped-call]
        process=False,
    )


def _keep_pixels_crisp(tree: dict[str, Any]) -> None:
    """Textures also repeat, as a merged face needs. That is a sampler's default."""
    tree["samplers"] = [{"magFilter": _NEAREST, "minFilter": _NEAREST_MIPMAP_LINEAR}]
    for texture in tree["textures"]:
        texture["sampler"] = 0


def textured_glb(
    ids: Blocks, registry: Registry, pack: Pack, tints: NDArray[np.float64] | None
) -> bytes:
    """With its lowest corner at the origin. glTF's axes are the world's."""
    mesher, meshes, corners, count = LooseMesher(registry), [], [], 0
    for (x, z), _, mesh in mesher.patches(ids):
        meshes.append(mesh.quads)
        corners.append((x, -mesher.lift_of(ids), z))
        if (count := count + len(mesh.quads)) > MOST_QUADS:
            raise InvalidValueError(f"A .glb holds at most {MOST_QUADS:,} faces. Select less.")
    if count == 0:
        raise InvalidValueError("There is nothing but air to export.")
    quads = np.concatenate(meshes)
    shifts = np.repeat(np.array(corners, np.float32), list(map(len, meshes)), axis=0)
    # A plant's sheets are there once for each side, and would shade each other in a ray tracer.
    east = read_field(quads, vertices.X)
    is_back = (read_field(quads[:, 0], vertices.PLANT) > 0) & (east[:, 0] > east[:, 1])
    quads, shifts = quads[~is_back], shifts[~is_back]
    layers, scene = read_field(quads[:, 0], vertices.LAYER), trimesh.Scene()
    for layer in np.unique(layers).tolist():
        name, own = texture_names()[layer], layers == layer
        part = _mesh(quads[own], shifts[own], _material(name, pack, tints))
        scene.add_geometry(part, node_name=name, geom_name=name)
    return cast(bytes, scene.export(file_type="glb", tree_postprocessor=_keep_pixels_crisp))  # type: ignore[no-untyped-call]
