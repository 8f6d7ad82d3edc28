"""The terrain studio's screen."""
