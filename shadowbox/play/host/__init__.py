"""The machine that runs a room, and judges its matches."""
