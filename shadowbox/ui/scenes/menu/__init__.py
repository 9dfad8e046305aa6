"""The scenes before a room: the menu, and what it opens."""
