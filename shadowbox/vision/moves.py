"""Turns a stream of head poses into moves. It has no clock, and works at any frame rate.

Distances are in thresholds (see `Reach`): 0 is neutral, and 1 is the line that a turn must cross.
The reader is armed once the head is near the centre. Reading a move disarms it until the head
comes back, so one turn gives one move. While it is armed, a turn is read in one of four ways:

- Held: the head stays past the line for a moment, and is not on a diagonal.
- Passing: two frames show a straight turn, at a speed that will carry it well past the line.
- Lost: the tracker loses the face partway through a quick, clear turn.
- Gentle: a straight turn lasts, past a line that high sensitivity or the warm-up has brought in.

Only the last uses those nearer lines. A head can swing past one on its way to somewhere else.

Two doubts make the reader ask for a bigger or longer turn. If the head has not yet rested at the
centre, it may only be swinging back from the last move. If the tracking has slipped, which shows
as a sudden rise in the pose's misfit, a hand may be covering the face. Both doubts end when the
head rests at the centre. docs/head-reading.md gives the reasons and the measurements.
"""

import math
from collections import deque
from dataclasses import dataclass, replace

from shadowbox.game.rules import Direction
from shadowbox.vision.pose import Pose
from shadowbox.vision.thresholds import SIDEWAYS, Reach, Thresholds

CENTRE = 0.55  # A head nearer to neutral than this is centred.
_STARTED = 0.3  # A head that has gone this far has started to move.
_HOLD_S = 0.09
# A turn's axis must exceed the other axis by these factors. Less than the first is a diagonal.
_MIN_LEAD, _STRAIGHT_LEAD = 1.3, 3.0
# Some people swing sideways on their way up or down, but nobody nods on their way sideways. So a
# sideways turn must go further before it is read in passing.
_PASSING_SIDEWAYS, _PASSING_VERTICAL = 1.5, 1.1
# A head slows by at most this many degrees a second, each second. So a fast one must keep going,
# while the slow drift or jitter of an expression can stop at once.
_BRAKING = 1000.0
# A misfit this far above the recent average means that the tracking has slipped.
SLIP_MISFIT = 0.014
_USUAL_MISFIT_S = 0.7
_FURTHEST_LINE = 1.4  # A lasting misfit, as from an expression, moves the line out as far as this.
# Where there is a doubt, a turn must be this big or last this long.
_OBVIOUS, _LASTING_S = 1.7, 0.29
_BRIEF_LOSS_S = 0.5


@dataclass(frozen=True)
class Move:
    direction: Direction
    began: float  # The head was last near the centre at this time.
    time: float  # The move was read at this time.


@dataclass(frozen=True)
class _Sample:
    time: float
    pose: Pose
    reach: Reach
    clean: bool  # The tracking did not slip in this frame.


class MoveReader:
    def __init__(self) -> None:
        self.tune(Thresholds())
        self._recent: deque[_Sample] = deque()
        self._near_centre_at = dict.fromkeys(Direction, -math.inf)
        self._lost = self._slipped = False
        self._usual_misfit = self._centred_misfit = 0.0
        self.disarm()

    @property
    def reach(self) -> Reach:
        return self._recent[-1].reach

    @property
    def centred(self) -> bool:
        return self._armed and not self._lost and self.reach.distance < CENTRE

    @property
    def turned(self) -> bool:
        """The head is still turned from the last move."""
        return self._last_move is not None and not (self._armed or self.coming_back)

    @property
    def coming_back(self) -> bool:
        """The head is more than halfway back from the last move, but is not yet centred."""
        last = None if self._armed else self._last_move
        return last is not None and self.reach.toward(last) < self._peak / 2

    @property
    def distorted(self) -> bool:
        """The face has lately fitted neutral so badly that the line is moved out."""
        return self._usual_misfit > SLIP_MISFIT

    def tune(self, thresholds: Thresholds) -> None:
        self.gentle, self.thresholds = thresholds, replace(thresholds, least_share=1.0)

    def disarm(self) -> None:
        """Read nothing more until the head has been back to the centre."""
        self._armed = self._rested = False
        self._last_move: Direction | None = None
        self._peak = 0.0

    def update(self, time: float, pose: Pose | None) -> Move | None:
        """Take one frame's pose, or None for no face."""
        if pose is None:
            direction = None if self._lost or not self._armed else self._read_turn_of_lost_face()
            self._lost = True
        else:
            reach = self.thresholds.reach(pose)
            self._remember(_Sample(time, pose, reach, self._is_clean(time, pose, reach)))
            self._rearm()
            direction = self._read_turn() if self._armed else None
        if direction is None:
            return None
        self.disarm()
        self._last_move, self._peak = direction, self.reach.toward(direction)
        return Move(direction, self._near_centre_at[direction], time)

    def _is_clean(self, time: float, pose: Pose, reach: Reach) -> bool:
        fits = pose.misfit <= max(self._usual_misfit, self._centred_misfit) + SLIP_MISFIT
        # An expression or a noisy camera gives a misfit in every frame, which is not a slip.
        passed = time - self._recent[-1].time if self._recent else 0.0
        share = min(1.0, passed / _USUAL_MISFIT_S)
        self._usual_misfit += share * (pose.misfit - self._usual_misfit)
        # A turn hides an expression's misfit, so its return at the centre is not a slip either.
        if reach.distance < CENTRE:
            self._centred_misfit += share * (pose.misfit - self._centred_misfit)
        return fits and not self._lost

    def _remember(self, sample: _Sample) -> None:
        if self._recent and sample.time - self._recent[-1].time > _BRIEF_LOSS_S:
            # A face that reappears turned counts only if it had started that way before the gap.
            if self.reach.toward(sample.reach.leading) < _STARTED:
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
        span = self._latest_samples(_LASTING_S if self._slipped else _HOLD_S)
        return bool(span) and all(
            s.clean and s.reach.distance < CENTRE and _distance(s, span[0]) < _STARTED for s in span
        )

    def _read_turn(self) -> Direction | None:
        direction = self.reach.leading
        if self.reach.toward(direction) < CENTRE:
            return None
        line = min(_FURTHEST_LINE, max(1.0, self._usual_misfit / SLIP_MISFIT))
        if not self._rested and direction is not self._last_move:
            # The head may only be swinging back from the last move.
            obvious = self._is_held(direction, _HOLD_S, _OBVIOUS)
            read = obvious or self._is_held(direction, _LASTING_S, line)
        elif self._slipped and direction in SIDEWAYS:
            # A hand over half of the face looks like a small sideways turn.
            read = self._is_held(direction, _HOLD_S, _OBVIOUS)
        else:
            read = self._is_held(direction, _HOLD_S, line) or self._is_passing(direction, line)
        return direction if read or self._is_gentle(direction, line) else None

    def _is_gentle(self, direction: Direction, line: float) -> bool:
        share = self.gentle.degrees(direction) / self.thresholds.degrees(direction)
        lasted = self._is_held(direction, _LASTING_S, share * line, _STRAIGHT_LEAD)
        return share < 1 and lasted and not self._slipped

    def _is_passing(self, direction: Direction, line: float) -> bool:
        """Say whether two frames show a straight turn that will go well past the line."""
        if not (span := self._latest_samples(_HOLD_S / 3)):
            return False
        now, before = span[0], span[-1]
        along, was = now.reach.toward(direction), before.reach.toward(direction)
        speed = (along - was) / (now.time - before.time)
        stopping = speed * abs(speed) * self.thresholds.degrees(direction) / (2 * _BRAKING)
        ahead = min(_STARTED, stopping)
        sure = _PASSING_SIDEWAYS if direction in SIDEWAYS else _PASSING_VERTICAL
        far = along >= _OBVIOUS if self._slipped else along + ahead >= sure * line
        straight = _leads(now, direction, _STRAIGHT_LEAD)
        return far and straight and was >= _STARTED and _leads(before, direction, 1.0)

    def _read_turn_of_lost_face(self) -> Direction | None:
        last, direction = self._recent[-1], self.reach.leading
        needed = _OBVIOUS if direction in SIDEWAYS or self._slipped else 1 - _STARTED
        brisk = last.time - self._near_centre_at[direction] <= _LASTING_S / 2
        clear = last.reach.toward(direction) >= needed and _leads(last, direction, _MIN_LEAD)
        return direction if self._rested and last.clean and brisk and clear else None

    def _latest_samples(self, seconds: float) -> list[_Sample]:
        """Return just enough samples to cover `seconds`, newest first, or none if too few."""
        samples = []
        for sample in reversed(self._recent):
            samples.append(sample)
            if samples[0].time - sample.time >= seconds:
                return samples
        return []

    def _is_held(
        self, direction: Direction, seconds: float, beyond: float, lead: float = _MIN_LEAD
    ) -> bool:
        span = self._latest_samples(seconds)
        return bool(span) and all(
            s.reach.toward(direction) >= beyond and _leads(s, direction, lead) for s in span
        )


def _leads(sample: _Sample, direction: Direction, lead: float) -> bool:
    """Say whether the head is turned toward `direction` by `lead` times the other axis."""
    pose, way = sample.pose, sample.reach.toward(direction)
    if direction in SIDEWAYS:
        # An ear-to-shoulder tilt can look like a sideways turn, so the turn must exceed it.
        return way > 0 and abs(pose.yaw) >= max(lead * abs(pose.pitch), pose.roll)
    return way >= lead * abs(sample.reach.x)


def _distance(a: _Sample, b: _Sample) -> float:
    return math.hypot(a.reach.x - b.reach.x, a.reach.y - b.reach.y)
