"""27 biomes on one density field. docs/terrain.md explains the method."""
