"""Turns a stream of poses into moves. Pure, and in seconds, so the frame rate does not matter.

Distances are in thresholds (see `Reach`). A turn held past 1 is read; a fast, straight one is read
on its way out. docs/head-reading.md gives the reasons at length.
"""

import math
from collections import deque
from dataclasses import dataclass

from shadowbox.game.rules import Direction
from shadowbox.vision.pose import Pose
from shadowbox.vision.thresholds import SIDEWAYS, Reach, Thresholds, degrees_across, degrees_toward

CENTRE = 0.55
_LEAD = 1.3  # of one axis over the other; less is a diagonal
_HOLD_S = 0.09

# A head in fast motion cannot stop dead, so it is credited with where it must get to.
_LOOK_AHEAD_S = 0.05
_MOST_AHEAD = 0.4
_STEP_S = 0.03
# Some people swing sideways on their way up or down, but nobody nods on their way sideways.
_SURE = {Direction.LEFT: 1.5, Direction.RIGHT: 1.5, Direction.UP: 1.0, Direction.DOWN: 1.2}
_STRAY_COST = 0.07  # for each degree off the axis
_STRAY_S = 0.06

# A turn distorts the landmarks in proportion to its angle. A hand or a tracking slip distorts
# them with no turn at all, and what follows is believed only if it lasts or is obvious.
_SPARE_MISFIT = 0.014
_MISFIT_PER_DEGREE = 0.003
_USUAL_MISFIT_S = 0.7
_DOUBT_S = 0.3
_OBVIOUS = 1.45

# Until a head has rested after a move it may be swinging back, which is smaller and soon over.
_REST_WOBBLE = 0.2
_SWING_SHARE = 0.75
_SWING_BOUNDS = (1.3, 1.7)
_SWING_S = 0.29

_SETTING_OUT = 0.35
_CLEAR_WHEN_LOST = 0.7
_SPEED_WHEN_LOST = 3.0  # thresholds a second
_BRIEF_LOSS_S = 0.5
_LONGEST_LOSS_IN_TURN_S = 1.5


@dataclass(frozen=True)
class Move:
    direction: Direction
    began: float  # when the head was last near the centre
    time: float  # when the move was read


@dataclass(frozen=True)
class _Sample:
    time: float
    pose: Pose
    reach: Reach
    clean: bool


class MoveReader:
    def __init__(self, thresholds: Thresholds | None = None) -> None:
        self.thresholds = thresholds or Thresholds()
        self._recent: deque[_Sample] = deque()
        self._near_centre_at = dict.fromkeys(Direction, -math.inf)
        self._lost = self._doubted = False
        self._usual_misfit = 0.0
        self.disarm()

    @property
    def centred(self) -> bool:
        return self._armed and not self._lost and self._recent[-1].reach.distance < CENTRE

    def disarm(self) -> None:
        """Read nothing more until the head has been back to the centre."""
        self._armed = self._rested = False
        self._last_move: Direction | None = None
        self._peak = 0.0

    def update(self, time: float, pose: Pose | None, hold: bool = False) -> Move | None:
        """Take one frame's pose, or None for no face. With `hold`, watch but do not decide."""
        if pose is None:
            direction = None if self._lost else self._lost_in_mid_turn()
            self._lost = True
        else:
            self._remember(_Sample(time, pose, self.thresholds.reach(pose), self._fits(time, pose)))
            self._rearm()
            direction = self._turn() if self._armed else None
        if direction is None or hold:
            return None
        self.disarm()
        self._last_move, self._peak = direction, self._recent[-1].reach.toward(direction)
        return Move(direction, self._near_centre_at[direction], time)

    def _fits(self, time: float, pose: Pose) -> bool:
        unexplained = pose.misfit - _MISFIT_PER_DEGREE * math.hypot(pose.yaw, pose.pitch)
        fits = unexplained <= self._usual_misfit + _SPARE_MISFIT
        # An expression or a noisy camera misfits all the time, and must not stop every read.
        passed = time - self._recent[-1].time if self._recent else 0.0
        share = min(1.0, passed / _USUAL_MISFIT_S)
        self._usual_misfit += share * (max(0.0, unexplained) - self._usual_misfit)
        return fits and not self._lost

    def _remember(self, sample: _Sample) -> None:
        if self._recent and sample.time - self._recent[-1].time > _BRIEF_LOSS_S:
            if not _continues(self._recent[-1], sample):
                self.disarm()
            self._recent.clear()
        self._lost = False
        self._recent.append(sample)
        while sample.time - self._recent[0].time > _BRIEF_LOSS_S:
            self._recent.popleft()
        for direction in Direction:
            if sample.reach.toward(direction) < CENTRE:
                self._near_centre_at[direction] = sample.time
        if not sample.clean:
            self._doubted = True
        elif self._doubted and sample.reach.distance < CENTRE:
            self._doubted = not all(s.clean for s in self._span(_DOUBT_S) or self._recent)

    def _rearm(self) -> None:
        now = self._recent[-1].reach
        if not self._armed:
            along = now.toward(self._last_move) if self._last_move else 0.0
            self._peak = max(self._peak, along)
            # At a low frame rate the centre can go by between two frames.
            back = now.distance < CENTRE or along < -0.7 * now.distance
            self._armed = back and self._recent[-1].clean
        if not self._rested and now.distance < CENTRE and self._recent[-1].clean:
            wobbles = [
                math.hypot(s.reach.x - now.x, s.reach.y - now.y) for s in self._span(_HOLD_S)
            ]
            distances = [s.reach.distance for s in self._span(_SWING_S)]
            self._rested = (
                max(wobbles, default=1) < _REST_WOBBLE or max(distances, default=1) < CENTRE
            )

    def _turn(self) -> Direction | None:
        now = self._recent[-1]
        direction = now.reach.leading
        along = now.reach.toward(direction)
        if along < CENTRE or not _leads(now, direction):
            return None
        swing = min(max(_SWING_SHARE * self._peak, _SWING_BOUNDS[0]), _SWING_BOUNDS[1])
        if not self._rested and (along < swing or self._doubted):
            lasted = self._held(direction, _SWING_S) or self._held(direction, _HOLD_S, swing)
            return direction if lasted else None
        early = self._obvious(direction) if self._wary else self._sure(direction)
        # Half a face hidden looks like a small turn sideways, and for as long as it is hidden.
        enough = _OBVIOUS if self._doubted and direction in SIDEWAYS else 1.0
        return direction if early or self._held(direction, _HOLD_S, enough) else None

    @property
    def _wary(self) -> bool:
        return self._doubted or self._usual_misfit > _SPARE_MISFIT

    def _sure(self, direction: Direction) -> bool:
        now = self._recent[-1]
        stray = max(degrees_across(s.pose, direction) for s in self._span(_STRAY_S) or [now])
        ahead = min(max(0.0, self._speed(direction)) * _LOOK_AHEAD_S, _MOST_AHEAD)
        return now.reach.toward(direction) + ahead - _STRAY_COST * stray >= _SURE[direction]

    def _obvious(self, direction: Direction) -> bool:
        now = self._recent[-1]
        brisk = now.time - self._near_centre_at[direction] <= _DOUBT_S
        far = now.clean and now.reach.toward(direction) >= _OBVIOUS
        return brisk and far and self._held(direction, _STEP_S, _SETTING_OUT)

    def _lost_in_mid_turn(self) -> Direction | None:
        if not (self._armed and self._rested and self._recent[-1].clean):
            return None
        last = self._recent[-1]
        direction = last.reach.leading
        needed = _OBVIOUS if self._wary or direction in SIDEWAYS else _CLEAR_WHEN_LOST
        clear = last.reach.toward(direction) >= needed and _leads(last, direction)
        return direction if clear and self._speed(direction) >= _SPEED_WHEN_LOST else None

    def _span(self, seconds: float) -> list[_Sample]:
        """The fewest latest samples that cover this long, newest first; none if too few."""
        samples = []
        for sample in reversed(self._recent):
            samples.append(sample)
            if samples[0].time - sample.time >= seconds:
                return samples
        return []

    def _held(self, direction: Direction, seconds: float, beyond: float = 1.0) -> bool:
        span = self._span(seconds)
        return bool(span) and all(
            s.reach.toward(direction) >= beyond and _leads(s, direction) for s in span
        )

    def _speed(self, direction: Direction) -> float:
        span = self._span(_STEP_S)
        if not span:
            return 0.0
        moved = span[0].reach.toward(direction) - span[-1].reach.toward(direction)
        return moved / (span[0].time - span[-1].time)


def _leads(sample: _Sample, direction: Direction) -> bool:
    across = degrees_across(sample.pose, direction)
    return degrees_toward(sample.pose, direction) >= _LEAD * across


def _continues(before_loss: _Sample, after: _Sample) -> bool:
    """Whether a face has come back further along a turn that it was lost at the start of."""
    direction = after.reach.leading
    set_out = before_loss.reach.toward(direction) >= _SETTING_OUT
    in_time = after.time - before_loss.time <= _LONGEST_LOSS_IN_TURN_S
    return set_out and in_time and after.reach.toward(direction) >= 1
