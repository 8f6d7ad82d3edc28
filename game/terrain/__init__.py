"""Recipe, seed and position in; blocks out."""
