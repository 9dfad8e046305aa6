"""Suggests what a player could do to be seen better, or why they are not seen at all."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from shadowbox.camera.picture import Image
from shadowbox.vision.pose import Points
from shadowbox.vision.region import Region, size_of

_DARK_LEVEL = 55  # Brightness runs from 0 to 255.
_BLANK_SPREAD = 3  # A picture whose brightness varies less than this shows nothing.
_UNCHANGED = 12
# The search finds a face down to about 0.027 of the picture's longer side.
_SMALLEST_FACE, _FEWEST_PIXELS = 0.03, 26
_EDGE_MARGIN = 0.1  # The margin is in face widths.
_LEFT_BY_EDGE = 0.4  # A face that vanishes this near an edge has probably crossed it.
# The landmarks stop at the nose. The face goes on below by this fraction of their height.
_BELOW_NOSE = 0.4
_LOST_S = 1.0  # A face is often lost for less than this in a big turn, which needs no hint.


class Hint(StrEnum):
    TOO_DARK = "Too dark: face a lamp or a window"
    TOO_FAR = "Too far: move closer"
    OFF_EDGE = "Cut off: move to the middle"
    COVERED = "Face covered or turned away"
    BLANK = "Nothing in view: uncover the camera"
    NOBODY = "No face: come closer, or uncover it"
    BYSTANDER = "Sit back where you were, or press R"


@dataclass(frozen=True)
class _LastSeen:
    reason: Hint | None  # This would explain the face's loss.
    chest: Region
    chest_pixels: Image


class Hints:
    def __init__(self) -> None:
        self._last: _LastSeen | None = None

    def for_face(self, image: Image, pixels: Points) -> Hint | None:
        (left, top, _), (right, nose, _) = pixels.min(axis=0).tolist(), pixels.max(axis=0).tolist()
        (width, height), bottom = size_of(image), nose + _BELOW_NOSE * (nose - top)
        wide = max(1.0, right - left)
        margin = min(top, left, height - bottom, width - right) / wide
        far = Hint.TOO_FAR if wide < max(_FEWEST_PIXELS, _SMALLEST_FACE * width) else None
        chest = Region.around(left + wide / 2, bottom + wide, 2 * wide, wide / 2, (width, height))
        reason = Hint.OFF_EDGE if margin < _LEFT_BY_EDGE else far
        self._last = _LastSeen(reason, chest, _sample(chest.of(image)).copy())
        if margin < _EDGE_MARGIN:
            return Hint.OFF_EDGE
        # The room counts too: dark skin in good light is not a dark picture.
        face = image[round(top) : round(bottom) + 1, round(left) : round(right) + 1]
        return Hint.TOO_DARK if _is_dark(image) and _is_dark(face) else far

    def for_no_face(self, image: Image, lost_s: float) -> Hint | None:
        last = self._last if lost_s >= _LOST_S else None
        # Somebody whose chest has not moved is still there.
        if last and not last.reason and _unchanged(last, image) and not _is_dark(image):
            return Hint.COVERED
        if _is_dark(image):
            return Hint.TOO_DARK
        if lost_s < _LOST_S:
            return None
        if _sample(image).std() < _BLANK_SPREAD:
            return Hint.BLANK
        return (last and last.reason) or Hint.NOBODY


def _unchanged(last: _LastSeen, image: Image) -> bool:
    now, then = _sample(last.chest.of(image)), last.chest_pixels
    return now.shape == then.shape and bool(np.abs(now.astype(int) - then).mean() < _UNCHANGED)


def _is_dark(image: Image) -> bool:
    return float(_sample(image).mean()) < _DARK_LEVEL


def _sample(image: Image) -> Image:
    step = max(1, image.shape[1] // 20)
    return image[::step, ::step, 1]
