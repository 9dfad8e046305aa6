"""The window: the pygame loop, scenes, widgets, theme, sound and input bindings."""

import os

# pygame and SDL read these as they load. The greeting would land in the middle of --json.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
# Without this, SDL hides an input method's list of candidates on Windows.
os.environ.setdefault("SDL_IME_SHOW_UI", "1")
