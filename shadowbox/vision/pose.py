"""How a face has turned from a neutral one: a rigid fit, less what leaning would explain."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
"""One row for each of `LANDMARKS`: x right, y down, z away, in units of the picture's longer side,
from the picture's centre."""

# Of MediaPipe's 468, those on bone: the jaw, lips, lids and brows move with expressions.
_EARS = (234, 454)
_MIDLINE = (10, 151, 9, 8, 168, 6, 197, 195, 5, 4, 1)
_BROW_AND_TEMPLES = (109, 338, 67, 297, 103, 332, 54, 284, 21, 251, 162, 389, 127, 356, 93, 323)
_EYE_CORNERS = (33, 263, 133, 362)
_CHEEKS_AND_NOSE = (116, 345, 117, 346, 123, 352, 114, 343, 45, 275, 220, 440, 143, 372)
LANDMARKS = (*_EARS, *_MIDLINE, *_BROW_AND_TEMPLES, *_EYE_CORNERS, *_CHEEKS_AND_NOSE)

_FOCAL_LENGTH = 0.5 / math.tan(math.radians(30))  # a typical webcam sees 60 degrees across
# Some see 75. Allowing for that is free sideways, where a real turn shifts the head the other way.
_WIDE_LENS = 1.25
_NOD_DROP = 0.25  # a nod bends the neck, so this much of the head's drop is not a slouch


@dataclass(frozen=True)
class Pose:
    """Degrees from neutral. Positive yaw is to the player's own right; positive pitch is up."""

    yaw: float
    pitch: float
    misfit: float = 0.0  # the share of the face's shape that no rigid motion explains

    def degrees_from(self, other: "Pose") -> float:
        return math.hypot(self.yaw - other.yaw, self.pitch - other.pitch)


class Face:
    def __init__(self, points: Points) -> None:
        self.points = points
        self.shape = points - points.mean(axis=0)
        self.spread = float(np.linalg.norm(self.shape))
        left_ear, right_ear = points[0].tolist(), points[1].tolist()
        # Between the ears is near the neck's pivot, so it moves with a lean and not with a turn.
        self.x, self.y = (left_ear[0] + right_ear[0]) / 2, (left_ear[1] + right_ear[1]) / 2
        self.width = math.dist(left_ear, right_ear)
        self.turned_degrees = math.degrees(
            math.atan2(abs(left_ear[2] - right_ear[2]), abs(left_ear[0] - right_ear[0]))
        )

    def widths_from(self, other: "Face") -> float:
        return math.hypot(self.x - other.x, self.y - other.y) / other.width

    def size_ratio(self, other: "Face") -> float:
        """At least 1, whichever is bigger."""
        return max(self.spread / other.spread, other.spread / self.spread)

    def pose_from(self, neutral: "Face") -> Pose:
        u, strengths, vt = np.linalg.svd(self.shape.T @ neutral.shape)  # Kabsch
        x, y, z = (u @ vt[:, 2]).tolist()
        yaw = math.degrees(math.atan2(x, z))
        pitch = math.degrees(math.atan2(y, math.hypot(x, z)))
        agreement = float(strengths.sum()) / (self.spread * neutral.spread)
        sunk = _bearing(neutral.y) - _bearing(self.y)
        if sunk < 0 and pitch < 0:
            sunk = min(0.0, sunk - _NOD_DROP * pitch)
        return Pose(
            _beyond(yaw, _WIDE_LENS * (_bearing(neutral.x) - _bearing(self.x))),
            _beyond(pitch, sunk),
            math.sqrt(max(0.0, 1 - agreement**2)),
        )


def _bearing(offset: float) -> float:
    return math.degrees(math.atan2(offset, _FOCAL_LENGTH))


def _beyond(angle: float, view_change: float) -> float:
    """A leaning face is seen from a new angle, by all of it or none if it follows the screen."""
    return angle - min(max(angle, min(0.0, view_change)), max(0.0, view_change))
