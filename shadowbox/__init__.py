"""Shadowbox: a webcam party game."""

# The package, the builds and the network messages all take the version from here.
__version__ = "2.0.0"
