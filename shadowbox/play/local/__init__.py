"""The players at this machine: their cameras, their controls and their session in a room."""
