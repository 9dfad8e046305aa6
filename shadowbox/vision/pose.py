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
_MISFIT_PER_DEGREE = 0.003  # a turn distorts the landmarks too, in proportion to its angle
_NOD_DROP = 0.25  # a nod bends the neck, so this much of the head's drop is not a slouch
# The screen is below the camera, so the nearer a face comes the further down it seems to look.
_SCREEN_BELOW_DEGREES = 15.0
_NOD_GROWTH = 1.1  # a nod alone brings a face this much nearer
# A head turns on its neck, so a real turn carries the face across the picture by about 0.009 of
# its width for each degree. An expression only fools the tracker, and by no more than this.
_LEAST_TRAVEL = 0.005
_EXPRESSION_DEGREES = 6.0


@dataclass(frozen=True)
class Pose:
    """Degrees from neutral. Positive yaw is to the player's own right; positive pitch is up."""

    yaw: float
    pitch: float
    misfit: float = 0.0  # the share of the face's shape that no motion of the head explains
    roll: float = 0.0  # ear toward shoulder, either way

    def degrees_from(self, other: "Pose") -> float:
        return math.hypot(self.yaw - other.yaw, self.pitch - other.pitch)


class Face:
    def __init__(self, points: Points) -> None:
        self.points = points
        middle = np.add.reduce(points) / len(points)
        self.shape = points - middle
        self.middle: list[float] = middle.tolist()
        self.spread = math.sqrt(float(np.vdot(self.shape, self.shape)))
        left_ear, right_ear = points[:2].tolist()
        # Between the ears is near the neck's pivot, so it moves with a lean and not with a turn.
        self.x, self.y = (left_ear[0] + right_ear[0]) / 2, (left_ear[1] + right_ear[1]) / 2
        self.width = math.dist(left_ear, right_ear)
        across, down, deep = (b - a for a, b in zip(left_ear, right_ear, strict=True))
        self.turned_degrees = math.degrees(math.atan2(abs(deep), math.hypot(across, down)))
        self._tilt = math.atan2(down, across)

    def widths_from(self, other: "Face") -> float:
        return math.hypot(self.x - other.x, self.y - other.y) / other.width

    def size_ratio(self, other: "Face") -> float:
        """At least 1, whichever is bigger."""
        return max(self.spread / other.spread, other.spread / self.spread)

    def pose_from(self, neutral: "Face") -> Pose:
        """Along the neutral head's own axes, however the camera is turned."""
        import cv2

        strengths, u, vt = cv2.SVDecomp(self.shape.T @ neutral.shape)  # Kabsch; numpy's is slower
        (xx, xy, x), (yx, yy, y), (_, _, z) = (u @ vt).tolist()
        x, y = neutral.along_own_axes(x, y)
        yaw = math.degrees(math.atan2(x, z))
        pitch = math.degrees(math.atan2(y, math.hypot(x, z)))
        aside, sunk = neutral.along_own_axes(
            _bearing(neutral.x) - _bearing(self.x), _bearing(neutral.y) - _bearing(self.y)
        )
        if sunk < 0 and pitch < 0:
            sunk = min(0.0, sunk - _NOD_DROP * pitch)
        nearer = max(0.0, self.spread / neutral.spread - _NOD_GROWTH)
        agreement = sum(strengths.ravel().tolist()) / (self.spread * neutral.spread)
        distortion = math.sqrt(max(0.0, 1 - agreement**2))
        # A leaning face is seen from a new angle: by all of it, or none if it follows the screen.
        return Pose(
            beyond(yaw, _WIDE_LENS * aside),
            beyond(beyond(pitch, sunk), -_SCREEN_BELOW_DEGREES * nearer),
            max(0.0, distortion - _MISFIT_PER_DEGREE * math.hypot(yaw, pitch)),
            abs(math.degrees(math.atan2(yx - xy, xx + yy))),
        )

    def borne_out(self, pose: Pose, start: "Face") -> Pose:
        """`pose`, less whatever an expression would explain if the face has not travelled."""
        x, y = start.along_own_axes(*(start.middle[i] - self.middle[i] for i in (0, 1)))
        per_degree = _LEAST_TRAVEL * start.width
        yaw, pitch = _borne_out(pose.yaw, x / per_degree), _borne_out(pose.pitch, y / per_degree)
        return Pose(yaw, pitch, pose.misfit, pose.roll)

    def along_own_axes(self, x: float, y: float) -> tuple[float, float]:
        cos, sin = math.cos(self._tilt), math.sin(self._tilt)
        return x * cos + y * sin, y * cos - x * sin


def beyond(angle: float, explained: float) -> float:
    """How far `angle` is outside the span from 0 to `explained`."""
    return angle - min(max(angle, min(0.0, explained)), max(0.0, explained))


def _borne_out(angle: float, travelled: float) -> float:
    size, agreeing = abs(angle), travelled if angle > 0 else -travelled
    return math.copysign(max(0.0, size - _EXPRESSION_DEGREES, min(size, agreeing)), angle)


def _bearing(offset: float) -> float:
    return math.degrees(math.atan2(offset, _FOCAL_LENGTH))
