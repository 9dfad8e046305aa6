"""Shadowbox: a two-player webcam party game."""

__version__ = "1.0.0"
