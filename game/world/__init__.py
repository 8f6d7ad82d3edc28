"""Chunks, edits and the save file."""
