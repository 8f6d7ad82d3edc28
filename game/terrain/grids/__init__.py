"""Generators of 2D grids, [x, z]. They know nothing of blocks, and can be used alone."""
