"""Decides how far a head must turn for each direction."""

import math
from dataclasses import dataclass, replace

from shadowbox.game.rules import Direction
from shadowbox.vision.pose import Pose
from shadowbox.vision.sensitivity import Sensitivity

# A glance across the screen is up to 9 degrees. Necks tilt less far than they turn, and some
# people's whole "down" measures 12.
_DEFAULT_DEGREES = {
    Direction.LEFT: 13.0,
    Direction.RIGHT: 13.0,
    Direction.UP: 10.5,
    Direction.DOWN: 8.5,
}
_SHARE_OF_RANGE = 0.45  # The warm-up aims a threshold at this fraction of the player's own turn.
_FIT_BOUNDS = (0.8, 1.2)  # The warm-up may scale a default threshold only within these bounds.
_NOISE_MARGIN = 6.0  # A threshold is kept this many standard deviations above the noise.
SIDEWAYS = (Direction.LEFT, Direction.RIGHT)
_POSITIVE = (Direction.RIGHT, Direction.UP)


_SCALES = {Sensitivity.LOW: 1.3, Sensitivity.NORMAL: 1.0, Sensitivity.HIGH: 0.8}


def degrees_toward(pose: Pose, direction: Direction) -> float:
    angle = pose.yaw if direction in SIDEWAYS else pose.pitch
    return angle if direction in _POSITIVE else -angle


@dataclass(frozen=True)
class Reach:
    """Gives a pose in thresholds, so a turn counts at 1. Right and up are positive."""

    x: float
    y: float

    @property
    def distance(self) -> float:
        return math.hypot(self.x, self.y)

    @property
    def leading(self) -> Direction:
        if abs(self.x) >= abs(self.y):
            return Direction.RIGHT if self.x > 0 else Direction.LEFT
        return Direction.UP if self.y > 0 else Direction.DOWN

    def toward(self, direction: Direction) -> float:
        along = self.x if direction in SIDEWAYS else self.y
        return along if direction in _POSITIVE else -along


@dataclass(frozen=True)
class Thresholds:
    sensitivity: Sensitivity = Sensitivity.NORMAL
    # The player turned this many degrees each way in the warm-up.
    comfortable: tuple[tuple[Direction, float], ...] = ()
    noise_degrees: float = 0.0
    # No threshold goes below this share of its default, or a glance would become a move.
    least_share: float = 0.7

    def degrees(self, direction: Direction) -> float:
        default = _DEFAULT_DEGREES[direction]
        comfortable = dict(self.comfortable).get(direction)
        fit = 1.0 if comfortable is None else _SHARE_OF_RANGE * comfortable / default
        scale = min(max(fit, _FIT_BOUNDS[0]), _FIT_BOUNDS[1]) * _SCALES[self.sensitivity]
        floor = max(
            self.least_share * default, min(_NOISE_MARGIN * self.noise_degrees, 1.3 * default)
        )
        return max(default * scale, floor)

    def reach(self, pose: Pose) -> Reach:
        return Reach(
            pose.yaw / self.degrees(Direction.RIGHT if pose.yaw > 0 else Direction.LEFT),
            pose.pitch / self.degrees(Direction.UP if pose.pitch > 0 else Direction.DOWN),
        )

    def fitted(self, comfortable: dict[Direction, float]) -> "Thresholds":
        return replace(self, comfortable=tuple(comfortable.items()))
