"""The Minecraft Pi protocol, which the `mcpi` package speaks."""
