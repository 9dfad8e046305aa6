"""Suggests what a player could do to be seen better."""

from enum import StrEnum

from shadowbox.camera.picture import Image
from shadowbox.vision.pose import Points

_DARK_LEVEL = 55  # Brightness runs from 0 to 255.
# This is a fraction of the camera's width. Near 0.1, a face is no longer found.
_SMALLEST_FACE = 0.14
_EDGE_MARGIN = 0.02
# The landmarks stop at the nose. The face goes on below by this fraction of their height.
_BELOW_NOSE = 0.4


class Hint(StrEnum):
    TOO_DARK = "Too dark: face a lamp or a window"
    TOO_FAR = "Too far: move closer"
    OFF_EDGE = "Off the edge: move to the middle"
    BYSTANDER = "Sit back where you were, or press R"


def hint_for(image: Image, pixels: Points | None, camera_width: int) -> Hint | None:
    if pixels is None:
        return Hint.TOO_DARK if _brightness(image) < _DARK_LEVEL else None
    (left, top, _), (right, nose, _) = pixels.min(axis=0).tolist(), pixels.max(axis=0).tolist()
    (height, width), bottom = image.shape[:2], nose + _BELOW_NOSE * (nose - top)
    if min(top, left, height - bottom, width - right) < _EDGE_MARGIN * width:
        return Hint.OFF_EDGE
    if right - left < _SMALLEST_FACE * camera_width:
        return Hint.TOO_FAR
    # The room counts too: dark skin in good light is not a dark picture.
    face = image[round(top) : round(bottom) + 1, round(left) : round(right) + 1]
    return Hint.TOO_DARK if max(_brightness(image), _brightness(face)) < _DARK_LEVEL else None


def _brightness(image: Image) -> float:
    step = max(1, image.shape[1] // 20)
    return float(image[::step, ::step, 1].mean())
