"""Meshes that are no part of the land, as nodes that Panda3D can move."""

from panda3d.core import GeomNode

from game.meshing.vertices import ChunkMesh
from game.view.geometry import packed_format, quad_geom
from game.view.passes import terrain_state


def add_mesh(node: GeomNode, mesh: ChunkMesh, switch: str) -> None:
    """`switch` tells the terrain shader what it is."""
    node.set_final(True)
    for quads, kind in ((mesh.solid, "HOLES"), (mesh.see_through, "SEE_THROUGH")):
        if len(quads):
            node.add_geom(quad_geom(quads, packed_format()), terrain_state("LOOSE", switch, kind))
