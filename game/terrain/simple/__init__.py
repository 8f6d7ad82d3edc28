"""The world types that are a height for each column, with at most one structure."""
