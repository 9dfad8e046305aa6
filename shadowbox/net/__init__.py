"""Networking: messages and their framing, discovery, the game link and the video link."""
