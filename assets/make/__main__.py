"""Remakes everything in assets/art and assets/sounds: python -m assets.make"""

from pathlib import Path

from assets.make import art, font, sounds

ASSETS = Path(__file__).resolve().parents[1]

font.make(ASSETS / "art" / "display.ttf")
art.make(ASSETS / "art")
sounds.make(ASSETS / "sounds")
