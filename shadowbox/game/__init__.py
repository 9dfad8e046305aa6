"""The rules. Standard library only: no clock, socket, thread or global randomness."""
