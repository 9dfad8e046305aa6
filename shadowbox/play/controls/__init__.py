"""What makes a seat's inputs: a head, keys or a bot."""
