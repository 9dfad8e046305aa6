"""Defines pictures and judges their colour. A picture is an unmirrored BGR array."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]
_SETTLE_S = 0.7  # A camera needs this long to set its exposure and white balance.
_DARK_LEVEL = 24


@dataclass(frozen=True)
class Frame:
    image: Image
    time: float  # The picture was captured at this time.


class Shows(Enum):
    """Says what a camera's picture has shown so far."""

    UNKNOWN = auto()
    COLOUR = auto()
    DARK = auto()  # The picture is live, but too dark to judge.
    GREY = auto()
    NOTHING = auto()
    STILL = auto()  # One picture repeats, as from an idle virtual camera.


class ColourJudge:
    """Decides whether a camera gives colour. Only a verdict of colour is final."""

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
    return int(image[::16, ::16].max()) < _DARK_LEVEL


def colourless(image: Image) -> bool:
    """An infrared login camera's picture is colourless, and so is any camera's in the dark."""
    sample = image[::16, ::16]
    return float((sample.max(axis=2) - sample.min(axis=2)).mean()) < 1.5


def widened(image: Image, factor: float, sideways: bool) -> Image:
    """Scale the width, or the height if the picture lies on its side."""
    import cv2

    across, down = (1.0, factor) if sideways else (factor, 1.0)
    return np.asarray(cv2.resize(image, None, fx=across, fy=down), np.uint8)
