"""Remakes assets/art and assets/sounds: uv run --group assets python -m assets.make"""

from pathlib import Path

from assets.make import art, font, music, sounds

ASSETS = Path(__file__).resolve().parents[1]

font.make(ASSETS / "art" / "display.ttf")
art.make(ASSETS / "art")
sounds.make(ASSETS / "sounds")
music.make(ASSETS / "sounds")
