"""What a map can show, and the files of builds. It imports nothing, so that --help can."""

# The overworld's 2D values: temperature, moisture, height, the biome's share, the base height.
WORKINGS_LAYERS = ("a", "b", "c", "multiplier", "base")
MAP_LAYERS = ("terrain", "biomes", "height", "structures", "tiles", *WORKINGS_LAYERS)
IMPORTS, EXPORTS = (".schem", ".litematic", ".nbt", ".vox"), (".schem", ".glb")
