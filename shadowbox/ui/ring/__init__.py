"""The parts that a match is drawn from."""
