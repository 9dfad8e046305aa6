"""Connections, and the game link that outlives them."""
