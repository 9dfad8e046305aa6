"""Defines what the game asks of MediaPipe: to track one face, and sometimes to find them all."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from shadowbox.camera.picture import Image
from shadowbox.vision.pose import Points

_SURVEY_SIDE = 256  # MediaPipe's face detector works at half this size.


@dataclass(frozen=True)
class Sighting:
    """Gives a face's middle and width, in pixels."""

    x: float
    y: float
    size: float
    confidence: float = 1.0
    tilt_degrees: float = 0.0
    nose: float = 0.0  # The nose is this many face widths to the right of the eyes' midpoint.

    def sizes_from(self, other: "Sighting") -> float:
        return math.hypot(self.x - other.x, self.y - other.y) / other.size

    def area(self, scale: float = 1.0) -> tuple[slice, slice]:
        half = scale * self.size / 2
        rows, columns = (
            slice(max(0, round(c - half)), max(0, round(c + half))) for c in (self.y, self.x)
        )
        return rows, columns


class Tracker(ABC):
    """A tracker serves one camera. It picks any face in the picture, and then stays with it."""

    @abstractmethod
    def infer(self, rgb: Image, time: float) -> Any:
        """Call MediaPipe, and return the face's landmarks, or None if there is no face."""

    @abstractmethod
    def used_landmarks(self, found: Any) -> Points:
        """Pick `LANDMARKS` out of `infer`'s result. Converting all 468 would take 1 ms."""

    @abstractmethod
    def detect(self, rgb: Image) -> list[Sighting]: ...

    @abstractmethod
    def close(self) -> None: ...

    def landmarks(
        self, image: Image, time: float, paint: Callable[[Image], None] | None = None
    ) -> Points | None:
        """Return `LANDMARKS` in pixels. `paint` may first alter the copy that MediaPipe sees."""
        import cv2

        rgb = np.asarray(cv2.cvtColor(image, cv2.COLOR_BGR2RGB), np.uint8)
        if paint:
            paint(rgb)
        if (found := self.infer(rgb, time)) is None:
            return None
        height, width = image.shape[:2]
        points = self.used_landmarks(found) * (width, height, width)
        return np.asarray(points, np.float64) if math.isfinite(points.sum()) else None

    def forget(self, time: float) -> None:
        """Drop the face that is being tracked, by showing a blank picture."""
        self.infer(np.zeros((64, 64, 3), np.uint8), time)

    def survey(self, image: Image) -> list[Sighting]:
        """Find every face in the picture."""
        import cv2

        height, width = image.shape[:2]
        step = max(1.0, max(height, width) / _SURVEY_SIDE)
        small = cv2.resize(image, (max(1, round(width / step)), max(1, round(height / step))))
        faces = self.detect(np.asarray(cv2.cvtColor(small, cv2.COLOR_BGR2RGB), np.uint8))
        return [replace(f, x=f.x * step, y=f.y * step, size=f.size * step) for f in faces]
