"""Reads one player's head, from landmarks to moves.

The reader first calibrates: it waits for the face to hold still for a second, and takes the average
as the neutral pose. Each later frame is measured against neutral and given to a `MoveReader`.

People do not stay where they started, so the reader adapts in two ways. A head that stops a
little off neutral is given a resting place (see `Rest`), and turns are measured from there. Neutral
itself drifts slowly after a slouch, and jumps to a new posture once the player has kept it or has
played from it. It is also taken again when a mask or hair has changed the face's shape. Neutral
never changes during a look, when a held turn could pass for a posture.

Separately, a `Lean` keeps track of how much of the angle comes from where the head is.
"""

import math
from dataclasses import dataclass, replace
from enum import StrEnum

from shadowbox.vision.moves import CENTRE, SLIP_MISFIT, Move, MoveReader
from shadowbox.vision.pose import Face, Lean, Points, Pose
from shadowbox.vision.rest import Rest
from shadowbox.vision.steadiness import Steadiness
from shadowbox.vision.thresholds import Reach, Thresholds

CALIBRATION_S = 1.0
# For a player who fidgets, calibration allows more wobble the longer it has waited.
_LOOSEN_EVERY_S = 4.0
_FACING_DEGREES = 35.0
_DRIFT_S = 10.0  # Neutral drifts after a slouch with this time constant.
# A head is resting once it has been still this long: near the centre, off centre, or past the line.
# The last must fit inside the time that the cue waits for a centred head.
_NEAR_CENTRE_S, _OFF_CENTRE_S, _NEW_POSTURE_S = 0.2, 0.6, 2.0
_SETTLED_POSTURE_S = 20.0
_NEARLY_BACK = 1.5  # A returning head that stops within this many thresholds has ended its move.
_LOOKING_ASIDE_DEGREES = 20.0  # Nobody plays with their head turned further than this.
# After an absence or a jump in the face's size, somebody else may be in the chair.
_ABSENCE_S, _SIZE_JUMP = 0.7, 1.3
_NEW_SHAPE_S = 1.5  # A mask or fallen hair changes a face for longer than most expressions do.


class Sight(StrEnum):
    NO_FACE = "no_face"
    CALIBRATING = "calibrating"
    CENTRED = "centred"
    AWAY = "away"


@dataclass(frozen=True)
class Reading:
    sight: Sight
    pose: Pose | None = None
    reach: Reach | None = None
    move: Move | None = None
    steady: float = 0.0  # Calibration's progress runs from 0 to 1.


class HeadReader:
    """The reader has no clock: the same landmarks and capture times give the same moves."""

    def __init__(self, thresholds: Thresholds | None = None) -> None:
        self.thresholds = thresholds or Thresholds()
        self.mirrored = False
        self.looking = False  # Neutral does not change while this is true.
        self.neutral: Face | None = None
        self.calibrations = 0
        self.noise_degrees = 0.0
        self._previous_neutral: Face | None = None
        self._last: tuple[float, Face] | None = None
        self._tuned_for: object = None
        self._reset()

    @property
    def calibrated(self) -> bool:
        return self.neutral is not None

    def recalibrate(self, new_person: bool = False) -> None:
        """Take a new neutral. If a look starts first, the old one is used again."""
        self._previous_neutral = None if new_person else self.neutral or self._previous_neutral
        self.neutral = None
        self._reset()

    def start_from(self, points: Points) -> None:
        self.neutral = self._resting_face = Face(points)
        self._lean = Lean(self.neutral)
        self.calibrations += 1
        self._reset()

    def update(self, time: float, points: Points | None) -> Reading:
        if self.looking and self.neutral is None and self._previous_neutral:
            self.start_from(self._previous_neutral.points)
        face = None if points is None else Face(points)
        if face is None or not face.width > 0:
            self._steadiness.reset()
            return Reading(Sight.NO_FACE, move=self._moves.update(time, None))
        (seen_at, before), self._last = self._last or (time, face), (time, face)
        if self.neutral is None:
            return Reading(Sight.CALIBRATING, steady=self._calibrate(time, face))
        if face.size_ratio(before) > _SIZE_JUMP:
            self._may_be_new_person = True
            self._moves.disarm()
        self._may_be_new_person |= time - seen_at > _ABSENCE_S
        reading = self._read(time, face, self.neutral)
        if self._may_be_new_person and not self.looking:
            self._calibrate(time, face)  # The old neutral is used until this finishes.
        else:
            self._adapt_to_shape(time, face, self.neutral)
        return reading

    def _reset(self) -> None:
        self._steadiness, self._moves, self._rest = Steadiness(), MoveReader(), Rest()
        self._first_seen_at: float | None = None
        self._reshaped = Steadiness()
        self._former_shape: Face | None = None
        self._may_be_new_person = False
        self._moved_at = self._drifted_at = self._leaned_at = -math.inf

    def _adapt_to_shape(self, time: float, face: Face, neutral: Face) -> None:
        """Take a new neutral once the resting face has kept a new shape, as under a mask."""
        moves, steadiness = self._moves, self._reshaped
        at_neutral = moves.centred and moves.thresholds.reach(self._rest.place).distance < 1
        if self.looking or not at_neutral or not (moves.distorted or self._is_back(face, neutral)):
            steadiness.reset()
            return
        steadiness.add(time, face)
        if steadiness.seconds >= _NEW_SHAPE_S:
            # A small face's jitter is a misfit too, but it averages out.
            mean = steadiness.mean_face()
            back = self._is_back(mean, neutral)
            if back or mean.rotation_from(neutral).misfit > SLIP_MISFIT:
                self.noise_degrees = steadiness.noise_degrees()
                self.start_from(mean.points)
                self._former_shape = None if back else neutral
            steadiness.reset()

    def _is_back(self, face: Face, neutral: Face) -> bool:
        """A long grimace can pass for a mask, so a face may return to the shape that it had."""
        if (former := self._former_shape) is None:
            return False
        return face.rotation_from(former).misfit < face.rotation_from(neutral).misfit

    def _calibrate(self, time: float, face: Face) -> float:
        """Add a frame to the calibration, and return its progress from 0 to 1."""
        if self._first_seen_at is None:
            self._first_seen_at = time
        slack = min(2.5, 1 + (time - self._first_seen_at) / _LOOSEN_EVERY_S)
        self._steadiness.add(time, face, slack)
        # A face that was lost in a turn, and is found still turned, must not become neutral.
        turned = self._moves.turned if self.neutral else False
        if face.turned_degrees > _FACING_DEGREES * slack or turned:
            self._steadiness.reset()
        done = self._steadiness.seconds / CALIBRATION_S
        if done >= 1:
            self.noise_degrees = self._steadiness.noise_degrees()
            self.start_from(self._steadiness.mean_face().points)
        return min(1.0, done)

    def _read(self, time: float, face: Face, neutral: Face) -> Reading:
        moves, rest = self._moves, self._rest
        if self._tuned_for != (moves, self.thresholds):
            self._tuned_for = moves, self.thresholds
            moves.tune(replace(self.thresholds, noise_degrees=self.noise_degrees))
        rotation = face.rotation_from(neutral)
        turn = self._lean.discounted(face, rotation)
        rest.add(time, turn)
        pose = face.confirmed_by_travel(rest.discounted(turn), self._resting_face)
        pose = replace(pose, yaw=-pose.yaw) if self.mirrored else pose
        if move := moves.update(time, pose):
            self._moved_at = time
        elif rest.still_for(_NEAR_CENTRE_S, self.noise_degrees):
            self._update_lean(time, face, rotation, turn)
            self._update_rest(time, face, neutral, turn)
        sight = Sight.CENTRED if moves.centred else Sight.AWAY
        return Reading(sight, pose, moves.gentle.reach(pose), move)

    def _update_lean(self, time: float, face: Face, rotation: Pose, turn: Pose) -> None:
        centred = self._moves.thresholds.reach(self._rest.discounted(turn)).distance < CENTRE
        # Doing this on every frame would add up the tracker's jitter as if it were movement.
        if centred and time - self._leaned_at >= _NEAR_CENTRE_S:
            self._leaned_at, self._lean = time, self._lean.rested_at(face, rotation)

    def _update_rest(self, time: float, face: Face, neutral: Face, turn: Pose) -> None:
        """Move the resting place, or neutral, to where a still head has stopped."""
        moves, rest, reach = self._moves, self._rest, self._moves.thresholds.reach
        away = reach(rest.discounted(turn)).distance
        nearer_neutral = reach(turn).distance < reach(rest.place).distance - CENTRE / 2
        if away < CENTRE:
            self._resting_face = face
            if nearer_neutral:
                rest.settle()
            elif not self.looking:
                self._update_neutral(time, face, neutral)
        elif moves.coming_back and away < _NEARLY_BACK:
            rest.settle()
        elif not self.looking and (away < 1 or _could_play_from(face, neutral, turn)):
            if rest.still_for(_OFF_CENTRE_S if away < 1 else _NEW_POSTURE_S, self.noise_degrees):
                rest.settle()

    def _update_neutral(self, time: float, face: Face, neutral: Face) -> None:
        """Drift after a slouch, and adopt a new posture once it is kept or played from."""
        rest = self._rest
        offset = self._moves.thresholds.reach(rest.place).distance
        if offset < CENTRE:
            if time - self._drifted_at >= _NEAR_CENTRE_S:
                self._drifted_at, share = time, _NEAR_CENTRE_S / _DRIFT_S
                self.neutral = Face(neutral.points + share * (face.points - neutral.points))
            return
        played_from = offset > _NEARLY_BACK and self._moved_at > rest.since
        if played_from or time - rest.since > _SETTLED_POSTURE_S:
            self.start_from(face.points)


def _could_play_from(face: Face, neutral: Face, turn: Pose) -> bool:
    return abs(turn.yaw) < _LOOKING_ASIDE_DEGREES or face.turned_degrees < neutral.turned_degrees
