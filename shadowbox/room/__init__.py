"""A room's people, its format and its history. It has no clock, socket, thread or library."""
