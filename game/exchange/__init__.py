"""Worlds as files for other programs: maps."""
