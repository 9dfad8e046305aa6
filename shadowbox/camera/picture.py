"""Pictures: BGR arrays, unmirrored, as the camera gave them."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]
_SETTLE_S = 0.7  # for exposure and white balance
_DARK = 24


@dataclass(frozen=True)
class Frame:
    image: Image
    time: float  # of capture


class Part(StrEnum):
    """Which part of a camera's picture is a player's. Sides are the players' own."""

    WHOLE = "whole"
    LEFT = "left"
    RIGHT = "right"

    def columns(self, width: int) -> slice:
        if self is Part.WHOLE:
            return slice(0, width)
        return slice(width // 2, width) if self is Part.LEFT else slice(0, width // 2)


class Shows(Enum):
    """What a camera has been seen to give."""

    UNKNOWN = auto()
    COLOUR = auto()
    DARK = auto()  # live, but too dark to tell
    GREY = auto()
    NOTHING = auto()
    STILL = auto()  # one picture, as from an idle virtual camera


class ColourJudge:
    """Judges a settled, lit picture, and goes on judging until it has seen colour."""

    def __init__(self) -> None:
        self.verdict = Shows.UNKNOWN
        self._first_at: float | None = None
        self._lit_at: float | None = None

    def see(self, frame: Frame) -> None:
        if self.verdict is Shows.COLOUR:
            return
        if self._first_at is None:
            self._first_at = frame.time
        if dark(frame.image):
            if self._lit_at is None and frame.time - self._first_at >= _SETTLE_S:
                self.verdict = Shows.DARK
        elif self._lit_at is None:
            self._lit_at = frame.time
        elif frame.time - self._lit_at >= _SETTLE_S:
            self.verdict = Shows.GREY if colourless(frame.image) else Shows.COLOUR


def dark(image: Image) -> bool:
    return int(image[::16, ::16].max()) < _DARK


def colourless(image: Image) -> bool:
    """True of an infrared login camera's picture, and of any camera's in the dark."""
    sample = image[::16, ::16]
    return float((sample.max(axis=2) - sample.min(axis=2)).mean()) < 1.5
