"""Rooms at work: one server or client, this machine's players, and the way into each mode."""
