"""A control makes the inputs for one seat, from a head, from keys or from a bot."""
