"""Turns a stream of poses into moves. Pure, and in seconds, so the frame rate does not matter.

Distances are in thresholds (see `Reach`). A turn is read when it has been held past the line, or
as it crosses if nothing about it is doubtful. docs/head-reading.md gives the reasons at length.
"""

import math
from collections import deque
from dataclasses import dataclass

from shadowbox.game.rules import Direction
from shadowbox.vision.pose import Pose
from shadowbox.vision.thresholds import SIDEWAYS, Reach, Thresholds

CENTRE = 0.55
_HOLD_S = 0.09
_LEAD = 1.3  # of one axis over the other; less is a diagonal
# Some people swing sideways on their way up or down, but nobody nods on their way sideways. So a
# sideways turn must be further on to be read in passing.
_SURE_SIDEWAYS, _SURE_VERTICAL = 1.5, 1.1
_STRAIGHT = 3.0
_LOOK_AHEAD_S = 0.05  # a head in motion cannot stop dead
_SET_OUT = 0.3
# A hand or a tracking slip distorts the face suddenly, and an expression does for a while.
_SLIP_MISFIT = 0.014
_USUAL_MISFIT_S = 0.7
_MOST_WARY = 1.4
# Where there is a doubt, a turn must be this big or last this long.
_OBVIOUS, _LASTING_S = 1.7, 0.29
_BRIEF_LOSS_S = 0.5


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
        self._lost = self._slipped = False
        self._usual_misfit = 0.0
        self.disarm()

    @property
    def reach(self) -> Reach:
        return self._recent[-1].reach

    @property
    def centred(self) -> bool:
        return self._armed and not self._lost and self.reach.distance < CENTRE

    @property
    def turned(self) -> bool:
        """Whether the head is still out on the last move."""
        return self._last_move is not None and not (self._armed or self.coming_back)

    @property
    def coming_back(self) -> bool:
        """Whether the head has made most of its way home from a move, and not got there."""
        last = None if self._armed else self._last_move
        return last is not None and self.reach.toward(last) < self._peak / 2

    def disarm(self) -> None:
        """Read nothing more until the head has been back to the centre."""
        self._armed = self._rested = False
        self._last_move: Direction | None = None
        self._peak = 0.0

    def update(self, time: float, pose: Pose | None) -> Move | None:
        """Take one frame's pose, or None for no face."""
        if pose is None:
            direction = None if self._lost or not self._armed else self._lost_in_mid_turn()
            self._lost = True
        else:
            self._remember(_Sample(time, pose, self.thresholds.reach(pose), self._fits(time, pose)))
            self._rearm()
            direction = self._turn() if self._armed else None
        if direction is None:
            return None
        self.disarm()
        self._last_move, self._peak = direction, self.reach.toward(direction)
        return Move(direction, self._near_centre_at[direction], time)

    def _fits(self, time: float, pose: Pose) -> bool:
        fits = pose.misfit <= self._usual_misfit + _SLIP_MISFIT
        # An expression or a noisy camera misfits all the time, and must not stop every read.
        passed = time - self._recent[-1].time if self._recent else 0.0
        share = min(1.0, passed / _USUAL_MISFIT_S)
        self._usual_misfit += share * (pose.misfit - self._usual_misfit)
        return fits and not self._lost

    def _remember(self, sample: _Sample) -> None:
        if self._recent and sample.time - self._recent[-1].time > _BRIEF_LOSS_S:
            # Only a face that was lost on its way out may be found further along.
            if self.reach.toward(sample.reach.leading) < _SET_OUT:
                self.disarm()
            self._recent.clear()
        self._lost = False
        self._recent.append(sample)
        while sample.time - self._recent[0].time > _BRIEF_LOSS_S:
            self._recent.popleft()
        for direction in Direction:
            if sample.reach.toward(direction) < CENTRE:
                self._near_centre_at[direction] = sample.time

    def _rearm(self) -> None:
        now = self._recent[-1]
        if not self._armed:
            along = now.reach.toward(self._last_move) if self._last_move else 0.0
            self._peak = max(self._peak, along)
            # At a low frame rate the centre can go by between two frames.
            back = now.reach.distance < CENTRE or along < -0.7 * now.reach.distance
            self._armed = back and now.clean
        self._slipped |= not now.clean
        if self._armed and (self._slipped or not self._rested) and self._at_rest():
            self._rested, self._slipped = True, False

    def _at_rest(self) -> bool:
        span = self._span(_LASTING_S if self._slipped else _HOLD_S)
        return bool(span) and all(
            s.clean and s.reach.distance < CENTRE and _between(s, span[0]) < _SET_OUT for s in span
        )

    def _turn(self) -> Direction | None:
        direction = self.reach.leading
        if self.reach.toward(direction) < CENTRE:
            return None
        line = min(_MOST_WARY, max(1.0, self._usual_misfit / _SLIP_MISFIT))
        if not self._rested and direction is not self._last_move:  # it may be swinging back
            read = self._held(direction, _HOLD_S, _OBVIOUS) or self._held(
                direction, _LASTING_S, line
            )
        elif self._slipped and direction in SIDEWAYS:  # as half a face hidden would look
            read = self._held(direction, _HOLD_S, _OBVIOUS)
        else:
            read = self._held(direction, _HOLD_S, line) or self._passing(direction, line)
        return direction if read else None

    def _passing(self, direction: Direction, line: float) -> bool:
        """Two frames agree on a straight turn, which is sure to get well past the line."""
        if not (span := self._span(_HOLD_S / 3)):
            return False
        now, before = span[0], span[-1]
        along, was = now.reach.toward(direction), before.reach.toward(direction)
        ahead = min(_SET_OUT, (along - was) * _LOOK_AHEAD_S / (now.time - before.time))
        sure = _SURE_SIDEWAYS if direction in SIDEWAYS else _SURE_VERTICAL
        far = along >= _OBVIOUS if self._slipped else along + ahead >= sure * line
        straight = _leads(now, direction, _STRAIGHT)
        return far and straight and was >= _SET_OUT and _leads(before, direction, 1.0)

    def _lost_in_mid_turn(self) -> Direction | None:
        last, direction = self._recent[-1], self.reach.leading
        needed = _OBVIOUS if direction in SIDEWAYS or self._slipped else 1 - _SET_OUT
        brisk = last.time - self._near_centre_at[direction] <= _LASTING_S / 2
        clear = last.reach.toward(direction) >= needed and _leads(last, direction, _LEAD)
        return direction if self._rested and last.clean and brisk and clear else None

    def _span(self, seconds: float) -> list[_Sample]:
        """The fewest latest samples that cover this long, newest first; none if too few."""
        samples = []
        for sample in reversed(self._recent):
            samples.append(sample)
            if samples[0].time - sample.time >= seconds:
                return samples
        return []

    def _held(self, direction: Direction, seconds: float, beyond: float) -> bool:
        span = self._span(seconds)
        return bool(span) and all(
            s.reach.toward(direction) >= beyond and _leads(s, direction, _LEAD) for s in span
        )


def _leads(sample: _Sample, direction: Direction, lead: float) -> bool:
    pose, way = sample.pose, sample.reach.toward(direction)
    if direction in SIDEWAYS:  # which is what an ear-to-shoulder tilt can look like
        return way > 0 and abs(pose.yaw) >= max(lead * abs(pose.pitch), pose.roll)
    return way >= lead * abs(sample.reach.x)


def _between(a: _Sample, b: _Sample) -> float:
    return math.hypot(a.reach.x - b.reach.x, a.reach.y - b.reach.y)
