"""Notices a face holding still, which is when a neutral pose can be taken."""

import math
import statistics
from collections import deque
from itertools import pairwise

import numpy as np

from shadowbox.vision.pose import Face, Pose

_WOBBLE_DEGREES = 4.0
_WOBBLE_WIDTHS = 0.12
_SAMPLE_S = 0.06  # One sample this often is enough for an average, however fast the camera is.
_MAX_SAMPLES = 40
_MEDIAN_STEP = 1.67  # Noise with a standard deviation of 1 has this median step between samples.


class Steadiness:
    def __init__(self) -> None:
        self._anchor: tuple[float, Face] | None = None
        self._samples: deque[tuple[float, Face, Pose]] = deque(maxlen=_MAX_SAMPLES)
        self.seconds = 0.0

    def reset(self) -> None:
        self._anchor, self.seconds = None, 0.0
        self._samples.clear()

    def add(self, time: float, face: Face, slack: float = 1.0) -> None:
        if self._samples and time - self._samples[-1][0] < _SAMPLE_S:
            self.seconds = time - self._anchor[0] if self._anchor else 0.0
            return
        pose = face.pose_from(self._anchor[1]) if self._anchor else Pose(0, 0)
        if (
            self._anchor is None
            or math.hypot(pose.yaw, pose.pitch) > _WOBBLE_DEGREES * slack
            or face.widths_from(self._anchor[1]) > _WOBBLE_WIDTHS * slack
        ):
            self.reset()
            self._anchor, pose = (time, face), Pose(0, 0)
        self._samples.append((time, face, pose))
        self.seconds = time - self._anchor[0]

    def mean_face(self) -> Face:
        return Face(np.mean([face.points for _, face, _ in self._samples], axis=0))

    def noise_degrees(self) -> float:
        """Estimate the tracker's jitter from the steps between samples, ignoring a slow sway."""
        poses = [pose for _, _, pose in self._samples]
        steps = [a.degrees_from(b) for a, b in pairwise(poses)]
        return statistics.median(steps) / _MEDIAN_STEP if steps else 0.0
