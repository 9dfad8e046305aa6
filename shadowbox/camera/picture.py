"""Pictures: BGR arrays, unmirrored, as the camera gave them."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]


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


def colourless(image: Image) -> bool:
    """True of an infrared login camera's picture."""
    sample = image[::16, ::16]
    return float((sample.max(axis=2) - sample.min(axis=2)).mean()) < 1.5
