"""Builds the double-click folder. See docs/building.md."""
