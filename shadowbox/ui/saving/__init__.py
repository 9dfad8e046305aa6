"""Writes photos, clips and head recordings to the disk, off the loop."""
