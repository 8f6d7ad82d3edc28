"""The window, its input devices, and drawing the world."""
