"""Keys, the mouse and gamepads, turned into intents."""
