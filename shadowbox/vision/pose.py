"""Measures how far a face has turned from its neutral pose.

The landmarks are treated as one rigid body, and the Kabsch algorithm finds the rotation that best
maps them onto the neutral face. A player who leans or slouches is seen from a new angle without
having turned, so the angle that the head's change of position would explain is then subtracted.
Whatever change of shape the rotation cannot explain is reported as the misfit.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
"""There is one row for each of `LANDMARKS`, with x to the right, y down and z away from the camera.
The origin is the picture's centre, and the unit is the picture's longer side."""

# Only landmarks on bone are used, since the jaw, lips, lids and brows move with expressions.
_EARS = (234, 454)
_MIDLINE = (10, 151, 9, 8, 168, 6, 197, 195, 5, 4, 1)
_BROW_AND_TEMPLES = (109, 338, 67, 297, 103, 332, 54, 284, 21, 251, 162, 389, 127, 356, 93, 323)
_EYE_CORNERS = (33, 263, 133, 362)
_CHEEKS_AND_NOSE = (116, 345, 117, 346, 123, 352, 114, 343, 45, 275, 220, 440, 143, 372)
LANDMARKS = (*_EARS, *_MIDLINE, *_BROW_AND_TEMPLES, *_EYE_CORNERS, *_CHEEKS_AND_NOSE)

_FOCAL_LENGTH = 0.5 / math.tan(math.radians(30))  # A typical webcam sees 60 degrees across.
# Some webcams see 75 degrees. Allowing for them sideways costs no real turn, because a real turn
# shifts the head the opposite way from a lean.
_WIDE_LENS = 1.25
_MISFIT_PER_DEGREE = 0.003  # A real turn also distorts the landmarks, in proportion to its angle.
_NOD_DROP = 0.25  # A nod lowers the head by this fraction of its angle, which is not a slouch.
# The screen is below the camera, so the nearer a face comes the further down it seems to look.
_SCREEN_BELOW_DEGREES = 15.0
_NOD_GROWTH = 1.1  # A nod alone makes a face look this much bigger.
# A head turns on its neck, so a real turn carries the face across the picture by about 0.009 of
# its width for each degree. An expression can fake a few degrees, but does not move the face.
_LEAST_TRAVEL = 0.005
_EXPRESSION_DEGREES = 6.0


@dataclass(frozen=True)
class Pose:
    """Angles are degrees from neutral. Positive yaw is the player's right, and pitch is up."""

    yaw: float
    pitch: float
    misfit: float = 0.0  # No motion of the head explains this fraction of the face's shape.
    roll: float = 0.0  # The tilt of an ear toward a shoulder is never negative.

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
        # The point between the ears is near the neck's pivot, so only a lean moves it.
        self.x, self.y = (left_ear[0] + right_ear[0]) / 2, (left_ear[1] + right_ear[1]) / 2
        self.width = math.dist(left_ear, right_ear)
        across, down, deep = (b - a for a, b in zip(left_ear, right_ear, strict=True))
        self.turned_degrees = math.degrees(math.atan2(abs(deep), math.hypot(across, down)))
        self._tilt = math.atan2(down, across)

    def widths_from(self, other: "Face") -> float:
        return math.hypot(self.x - other.x, self.y - other.y) / other.width

    def size_ratio(self, other: "Face") -> float:
        """Return the bigger face's size divided by the smaller one's."""
        return max(self.spread / other.spread, other.spread / self.spread)

    def pose_from(self, neutral: "Face") -> Pose:
        """Measure the turn from `neutral`, less what a lean from there would explain."""
        return Lean(neutral).discounted(self, self.rotation_from(neutral))

    def rotation_from(self, neutral: "Face") -> Pose:
        """Measure along the neutral head's own axes, so a tilted camera is harmless."""
        import cv2

        # OpenCV's SVD is quicker than numpy's.
        strengths, u, vt = cv2.SVDecomp(self.shape.T @ neutral.shape)
        (xx, xy, x), (yx, yy, y), (_, _, z) = (u @ vt).tolist()
        x, y = neutral.along_own_axes(x, y)
        yaw = math.degrees(math.atan2(x, z))
        pitch = math.degrees(math.atan2(y, math.hypot(x, z)))
        agreement = sum(strengths.ravel().tolist()) / (self.spread * neutral.spread)
        distortion = math.sqrt(max(0.0, 1 - agreement**2))
        return Pose(
            yaw,
            pitch,
            max(0.0, distortion - _MISFIT_PER_DEGREE * math.hypot(yaw, pitch)),
            abs(math.degrees(math.atan2(yx - xy, xx + yy))),
        )

    def confirmed_by_travel(self, pose: Pose, start: "Face") -> Pose:
        """Reduce `pose` by what an expression could fake, unless the face moved to match it."""
        x, y = start.along_own_axes(*(start.middle[i] - self.middle[i] for i in (0, 1)))
        per_degree = _LEAST_TRAVEL * start.width
        yaw = _confirmed_angle(pose.yaw, x / per_degree)
        pitch = _confirmed_angle(pose.pitch, y / per_degree)
        return Pose(yaw, pitch, pose.misfit, pose.roll)

    def along_own_axes(self, x: float, y: float) -> tuple[float, float]:
        cos, sin = math.cos(self._tilt), math.sin(self._tilt)
        return x * cos + y * sin, y * cos - x * sin


@dataclass(frozen=True)
class Lean:
    """Holds a face at rest, and the degrees of its rotation that came from leaning there.

    A lean both moves a face and shows it from a new angle. A camera that pans or zooms by itself
    only moves it. So each time the head rests, the lean keeps only the angle that really appeared,
    and further movement is measured from that place.
    """

    face: Face
    yaw: float = 0.0
    pitch: float = 0.0

    def discounted(self, face: Face, rotation: Pose) -> Pose:
        """Remove from `rotation` whatever this lean, and the movement since, would explain."""
        yaw, pitch = self._explained(face, rotation, may_be_nodding=True)
        return Pose(rotation.yaw - yaw, rotation.pitch - pitch, rotation.misfit, rotation.roll)

    def rested_at(self, face: Face, rotation: Pose) -> "Lean":
        return Lean(face, *self._explained(face, rotation, may_be_nodding=False))

    def _explained(self, face: Face, rotation: Pose, may_be_nodding: bool) -> tuple[float, float]:
        start = self.face
        aside, sunk = start.along_own_axes(
            _degrees_off_axis(start.x) - _degrees_off_axis(face.x),
            _degrees_off_axis(start.y) - _degrees_off_axis(face.y),
        )
        growth = face.spread / start.spread
        if may_be_nodding and sunk < 0 and rotation.pitch < self.pitch:
            sunk = min(0.0, sunk + _NOD_DROP * (self.pitch - rotation.pitch))
        nearer = max(0.0, growth - (_NOD_GROWTH if may_be_nodding else 1.0))
        lowest = self.pitch + min(0.0, sunk) - _SCREEN_BELOW_DEGREES * nearer
        # Movement explains any angle from zero up to the whole change in the line of sight.
        return (
            _within(rotation.yaw, self.yaw, self.yaw + _WIDE_LENS * aside),
            _within(rotation.pitch, lowest, self.pitch + max(0.0, sunk)),
        )


def beyond(angle: float, explained: float) -> float:
    """Return how far `angle` is outside the span from 0 to `explained`."""
    return angle - _within(angle, explained)


def _within(angle: float, *ends: float) -> float:
    """Limit `angle` to the span that covers 0 and all of `ends`."""
    return min(max(angle, min(0.0, *ends)), max(0.0, *ends))


def _confirmed_angle(angle: float, travelled: float) -> float:
    size, agreeing = abs(angle), travelled if angle > 0 else -travelled
    return math.copysign(max(0.0, size - _EXPRESSION_DEGREES, min(size, agreeing)), angle)


def _degrees_off_axis(offset: float) -> float:
    return math.degrees(math.atan2(offset, _FOCAL_LENGTH))
