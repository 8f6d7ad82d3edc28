"""Blocks in; vertex arrays out."""
