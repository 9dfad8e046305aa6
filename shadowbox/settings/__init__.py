"""The settings, the files that hold them, and which wins."""
