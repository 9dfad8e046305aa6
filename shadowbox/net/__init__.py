"""The wire: messages, framing, discovery, the game link and the video link."""
