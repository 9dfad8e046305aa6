"""Which way up a camera is, judged from the faces that it sees."""

import numpy as np

from shadowbox.camera.picture import Image
from shadowbox.vision.tracker import Sighting, Tracker

# The detector finds a face at any angle, but is surest of an upright one: about 0.9, against 0.7
# for one that is upside down.
_SURE = 0.75
_MOST_TILT_DEGREES = 50.0
_BETTER_BY = 0.05


def turned(image: Image, quarter_turns: int) -> Image:
    """Clockwise."""
    if not quarter_turns:
        return image
    import cv2

    return np.asarray(cv2.rotate(image, quarter_turns - 1), np.uint8)


def looks_upright(faces: list[Sighting]) -> bool:
    return _sureness(faces) >= _SURE


def find_upright(tracker: Tracker, image: Image, current: int) -> int | None:
    """The quarter turns that make `image` upright, or None if no face says so."""
    sureness = [_sureness(tracker.survey(turned(image, turns))) for turns in range(4)]
    best = max(range(4), key=lambda turns: sureness[turns] + _BETTER_BY * (turns == current))
    return best if sureness[best] >= _SURE else None


def _sureness(faces: list[Sighting]) -> float:
    return max((f.confidence for f in faces if f.tilt_degrees < _MOST_TILT_DEGREES), default=0.0)
