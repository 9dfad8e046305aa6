"""Keeps the game's own art and fonts in memory, so that drawing does not wait for the disk."""

from functools import cache
from pathlib import Path

from shadowbox.files import ASSETS

ART = ASSETS / "art"


@cache
def contents(path: Path) -> bytes:
    """SDL is given bytes, since it is unreliable with non-ASCII folders on Windows."""
    return path.read_bytes()


def preload_art() -> None:
    for path in ART.glob("*.png"):
        contents(path)
