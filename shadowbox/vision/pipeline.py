"""From one picture to one decision: the whole cost of a frame."""

import math
from collections.abc import Callable
from enum import StrEnum

import numpy as np

from shadowbox.camera.picture import Image, Part
from shadowbox.vision.pose import Points
from shadowbox.vision.reader import HeadReader, Reading

FindFace = Callable[[Image, float], Points | None]

_DARK = 55  # of 255
_FAR = 0.14  # the face's share of the camera's width; near 0.1 it is no longer found
_EDGE = 0.02
_HIDE_BYSTANDER_S = 1.5
_WATCH_FAMILIAR_S = 2.0


class Hint(StrEnum):
    TOO_DARK = "Too dark: face a lamp or a window"
    TOO_FAR = "Too far: move closer"
    OFF_EDGE = "Off the edge: move to the middle"
    BYSTANDER = "Sit back where you were, or press R"


class HeadPipeline:
    def __init__(self, find_face: FindFace, reader: HeadReader, part: Part = Part.WHOLE) -> None:
        self.hint: Hint | None = None
        self._find_face = find_face
        self._reader = reader
        self._part = part
        self._hide_until = -math.inf
        self._hidden = (slice(0), slice(0))
        self._bystander_since: float | None = None

    def see(self, whole: Image, time: float) -> Reading:
        width = whole.shape[1]
        columns = self._part.columns(width)
        image = whole[:, columns]
        if time < self._hide_until:
            image = image.copy()
            image[self._hidden] = 127
        pixels = self._find_face(image, time)
        self.hint = _hint(image, pixels, width)
        points = None if pixels is None else centred(pixels, whole, columns.start)
        reading = self._reader.update(time, points)
        if reading.bystander and pixels is not None:
            self._look_past(pixels, reading.familiar, time)
        else:
            self._bystander_since = None
        if reading.bystander or (time < self._hide_until and pixels is None):
            self.hint = Hint.BYSTANDER
        return reading

    def _look_past(self, pixels: Points, familiar: bool, time: float) -> None:
        """A tracker stays with its face, so a bystander is painted out to make it search again."""
        if self._bystander_since is None:
            self._bystander_since = time
        if not familiar or time - self._bystander_since >= _WATCH_FAMILIAR_S:
            self._hidden, self._hide_until = (
                _box(pixels, sides=0.2, bottom=0.6, top=0.2),
                time + _HIDE_BYSTANDER_S,
            )


def centred(pixels: Points, whole: Image, first_column: int = 0) -> Points:
    """Viewing angles belong to the whole picture, even when a player has half of it."""
    height, width = whole.shape[:2]
    centre = np.array((width / 2 - first_column, height / 2, 0))
    return np.asarray((pixels - centre) / max(width, height), np.float64)


def _box(pixels: Points, sides: float, bottom: float, top: float) -> tuple[slice, slice]:
    """Rows and columns around the landmarks, grown by these shares of their extent."""
    (left, upper, _), (right, lower, _) = pixels.min(axis=0).tolist(), pixels.max(axis=0).tolist()
    wide, tall = right - left, lower - upper
    return (
        slice(max(0, round(upper - top * tall)), max(0, round(lower + bottom * tall))),
        slice(max(0, round(left - sides * wide)), max(0, round(right + sides * wide))),
    )


def _sample(image: Image) -> Image:
    step = max(1, image.shape[1] // 20)
    return image[::step, ::step, 1]


def _hint(image: Image, pixels: Points | None, camera_width: int) -> Hint | None:
    if pixels is None:
        return Hint.TOO_DARK if _sample(image).mean() < _DARK else None
    rows, columns = _box(pixels, sides=0.0, bottom=0.4, top=0.0)
    height, width = image.shape[:2]
    margin = _EDGE * width
    if min(rows.start, columns.start, height - rows.stop, width - columns.stop) < margin:
        return Hint.OFF_EDGE
    if columns.stop - columns.start < _FAR * camera_width:
        return Hint.TOO_FAR
    # The room counts too: dark skin in good light is not a dark picture.
    brightness = max(_sample(image).mean(), _sample(image[rows, columns]).mean())
    return Hint.TOO_DARK if brightness < _DARK else None
