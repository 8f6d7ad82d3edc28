"""The player, physics and building. Runs with no window."""
