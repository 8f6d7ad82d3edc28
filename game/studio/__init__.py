"""The terrain studio, without its window: the recipe being edited, and pictures of it."""
