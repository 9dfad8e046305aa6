"""The mixer, and what a match sounds like."""
