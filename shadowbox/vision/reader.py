"""Reads one player's head: finds their neutral, keeps it true, and hands each pose on."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum

from shadowbox.vision.moves import CENTRE, Move, MoveReader
from shadowbox.vision.pose import Face, Points, Pose
from shadowbox.vision.rest import Rest
from shadowbox.vision.steadiness import Steadiness
from shadowbox.vision.thresholds import Reach, Thresholds

CALIBRATION_S = 1.0
_PATIENCE_S = 4.0  # each such wait for a fidget loosens what counts as steady
_FACING_DEGREES = 35.0
_FOLLOW_S = 10.0  # time constant of following a slouch
# How long a head must be still to be resting: on its way home, off centre, and past the line.
_HOME_S, _OFF_CENTRE_S, _NEW_POSTURE_S = 0.2, 0.6, 2.0  # the last fits inside the cue's wait
_SETTLED_POSTURE_S = 20.0
_NEARLY_HOME = 1.5  # thresholds; a head that stops here on its way back has finished its move
_LOOKING_ASIDE_DEGREES = 20.0  # nobody plays from further round than this
# After either of these, it may be somebody else in the chair.
_ABSENCE_S, _SIZE_JUMP = 0.7, 1.3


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
    steady: float = 0.0  # from 0 to 1 while calibrating


class HeadReader:
    """A pure function of landmarks and capture times."""

    def __init__(self, thresholds: Thresholds | None = None) -> None:
        self.thresholds = thresholds or Thresholds()
        self.mirrored = False
        self.looking = False  # while true, neutral stays put
        self.neutral: Face | None = None
        self.calibrations = 0
        self.noise_degrees = 0.0
        self._replaced: Face | None = None
        self._last: tuple[float, Face] | None = None
        self._tuned_for: object = None
        self._begin()

    @property
    def calibrated(self) -> bool:
        return self.neutral is not None

    def recalibrate(self, new_person: bool = False) -> None:
        """Take a new neutral, unless a look opens first: a turned head must not become it."""
        self._replaced = None if new_person else self.neutral or self._replaced
        self.neutral = None
        self._begin()

    def start_from(self, points: Points) -> None:
        self.neutral = self._start = Face(points)
        self.calibrations += 1
        self._begin()

    def update(self, time: float, points: Points | None) -> Reading:
        if self.looking and self.neutral is None and self._replaced:
            self.start_from(self._replaced.points)
        face = None if points is None else Face(points)
        if face is None or not face.width > 0:
            self._steadiness.reset()
            return Reading(Sight.NO_FACE, move=self._moves.update(time, None))
        (seen_at, before), self._last = self._last or (time, face), (time, face)
        if self.neutral is None:
            return Reading(Sight.CALIBRATING, steady=self._calibrate(time, face))
        if face.size_ratio(before) > _SIZE_JUMP:
            self._in_doubt = True
            self._moves.disarm()
        self._in_doubt |= time - seen_at > _ABSENCE_S
        reading = self._read(time, face, self.neutral)
        if self._in_doubt and not self.looking:
            self._calibrate(time, face)  # with the old neutral serving until there is a new
        return reading

    def _begin(self) -> None:
        self._steadiness, self._moves, self._rest = Steadiness(), MoveReader(), Rest()
        self._first_seen_at: float | None = None
        self._in_doubt = False
        self._moved_at = self._followed_at = -math.inf

    def _calibrate(self, time: float, face: Face) -> float:
        """Returns how far along it is, from 0 to 1."""
        if self._first_seen_at is None:
            self._first_seen_at = time
        slack = min(2.5, 1 + (time - self._first_seen_at) / _PATIENCE_S)
        self._steadiness.add(time, face, slack)
        # A face that was lost in a turn, and is found still turned, is not a new one at rest.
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
            moves.thresholds = replace(self.thresholds, noise_degrees=self.noise_degrees)
        turn = face.pose_from(neutral)
        rest.add(time, turn)
        pose = face.borne_out(rest.discounted(turn), self._start)
        pose = replace(pose, yaw=-pose.yaw) if self.mirrored else pose
        if move := moves.update(time, pose):
            self._moved_at = time
        else:
            self._follow(time, face, neutral, turn)
        return Reading(Sight.CENTRED if moves.centred else Sight.AWAY, pose, moves.reach, move)

    def _follow(self, time: float, face: Face, neutral: Face, turn: Pose) -> None:
        """Keep up with where the head is resting."""
        moves, rest, reach = self._moves, self._rest, self._moves.thresholds.reach
        if not rest.still_for(_HOME_S, self.noise_degrees):
            return
        away = reach(rest.discounted(turn)).distance
        homeward = reach(turn).distance < reach(rest.place).distance - CENTRE / 2
        if away < CENTRE:
            self._start = face
            if homeward:
                rest.settle()
            elif not self.looking:
                self._adopt(time, face, neutral)
        elif moves.coming_back and away < _NEARLY_HOME:
            rest.settle()
        elif not self.looking and (away < 1 or _could_play_from(face, neutral, turn)):
            if rest.still_for(_OFF_CENTRE_S if away < 1 else _NEW_POSTURE_S, self.noise_degrees):
                rest.settle()

    def _adopt(self, time: float, face: Face, neutral: Face) -> None:
        """Neutral follows a slouch slowly, and a new posture once that has proved to be one."""
        rest = self._rest
        offset = self._moves.thresholds.reach(rest.place).distance
        if offset < CENTRE:
            if time - self._followed_at >= _HOME_S:
                self._followed_at, share = time, _HOME_S / _FOLLOW_S
                self.neutral = Face(neutral.points + share * (face.points - neutral.points))
            return
        played_from = offset > _NEARLY_HOME and self._moved_at > rest.since
        if played_from or time - rest.since > _SETTLED_POSTURE_S:
            self.start_from(face.points)


def _could_play_from(face: Face, neutral: Face, turn: Pose) -> bool:
    return abs(turn.yaw) < _LOOKING_ASIDE_DEGREES or face.turned_degrees < neutral.turned_degrees
