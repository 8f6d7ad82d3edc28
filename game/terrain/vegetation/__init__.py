"""Trees and plants, for every world type."""
