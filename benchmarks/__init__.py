"""Side-by-side runs against Luanti."""
