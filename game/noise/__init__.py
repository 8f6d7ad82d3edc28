"""opensimplex in compiled code, fractal sums and position hashes."""
