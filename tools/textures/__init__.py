"""Paints the block textures: `python -m tools.textures`."""
