"""Declares the settings, reads the files that hold them, and decides which value wins."""
