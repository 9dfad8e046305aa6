"""Works out which way up a camera is, from the faces that it sees."""

import numpy as np

from shadowbox.camera.picture import Image
from shadowbox.vision.tracker import Sighting, Tracker

# The detector finds a face at any angle, but is surest of an upright one: about 0.9, against 0.7
# for one that is upside down.
_MIN_CONFIDENCE = 0.75
# A masked face can score 0.85 upside down, and less the right way up.
_CONFIDENCE_TO_OVERTURN = 0.88
_MOST_TILT_DEGREES = 50.0
_BETTER_BY = 0.05


def turned(image: Image, quarter_turns: int) -> Image:
    """Rotate `image` clockwise."""
    if not quarter_turns:
        return image
    import cv2

    return np.asarray(cv2.rotate(image, quarter_turns - 1), np.uint8)


def looks_upright(faces: list[Sighting]) -> bool:
    return _upright_confidence(faces) >= _MIN_CONFIDENCE


def find_upright(tracker: Tracker, image: Image, has_worked: bool = False) -> int | None:
    """Return the quarter turns that make `image` upright, or None if no face is clear enough.

    It `has_worked` if a player has already been calibrated this way up.
    """
    confidence = [_upright_confidence(tracker.survey(turned(image, turns))) for turns in range(4)]
    best = max(range(4), key=lambda turns: confidence[turns] + _BETTER_BY * (turns == 0))
    needed = _CONFIDENCE_TO_OVERTURN if has_worked and best == 2 else _MIN_CONFIDENCE
    return best if confidence[best] >= needed else None


def _upright_confidence(faces: list[Sighting]) -> float:
    return max((f.confidence for f in faces if f.tilt_degrees < _MOST_TILT_DEGREES), default=0.0)
