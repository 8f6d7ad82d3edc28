"""Which quads a picture draws, and in what order. It needs no window."""
