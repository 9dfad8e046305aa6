"""Reads one player's head: finds their neutral, keeps it true, and ignores other faces."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum

from shadowbox.vision.moves import CENTRE, Move, MoveReader
from shadowbox.vision.pose import Face, Points, Pose
from shadowbox.vision.steadiness import Steadiness
from shadowbox.vision.thresholds import Reach, Thresholds

CALIBRATION_S = 1.0
_PATIENCE_S = 4.0  # each such wait for a fidget loosens what counts as steady
_FACING_DEGREES = 35.0
_FOLLOW_S = 3.0  # time constant of following a slouch
_FOLLOW_AFTER_S = 0.4
_NEW_POSTURE_S = 2.0  # fits inside the cue's wait for a centred Looker
_SETTLED_POSTURE_S = 10.0

# A face that appears this far from where the player's was last seen is somebody else's...
_SAME_PLACE_WIDTHS = 0.9
_SAME_SIZE_RATIO = 1.4
# ...unless it holds still and has the player's shape. One person refits within about 2%.
_SAME_SHAPE_MISFIT = 0.022
_RETURN_S = 1.5
_LONE_FACE_S = 10.0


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
    bystander: bool = False
    familiar: bool = False  # the bystander has the player's shape, so may be the player, moved


@dataclass(frozen=True)
class _Calibration:
    neutral: Face
    player: Face | None
    noise_degrees: float


class HeadReader:
    """A pure function of landmarks and capture times."""

    def __init__(self, thresholds: Thresholds | None = None) -> None:
        self.thresholds = thresholds or Thresholds()
        self.mirrored = False
        self.looking = False  # while true, neutral stays put
        self._previous: _Calibration | None = None
        self._forget()

    @property
    def calibrated(self) -> bool:
        return self._neutral is not None

    def recalibrate(self) -> None:
        """Take a new neutral, unless a look opens first: a turned head must not become it."""
        if self._neutral is not None:
            self._previous = _Calibration(self._neutral, self._player, self._noise_degrees)
        self._forget()

    def _forget(self) -> None:
        self._neutral: Face | None = None
        self._former_neutral: Face | None = None
        self._player: Face | None = None
        self._steadiness = Steadiness()
        self._moves = MoveReader()
        self._noise_degrees = 0.0
        self._first_seen_at: float | None = None
        self._bystander_since: float | None = None
        self._time = self._centred_at = self._neutral_at = -math.inf

    def update(self, time: float, points: Points | None) -> Reading:
        if self.looking and self._neutral is None and (old := self._previous):
            self._neutral, self._player = old.neutral, old.player
            self._noise_degrees, self._centred_at = old.noise_degrees, time
        passed, self._time = time - self._time, time
        face = None if points is None else Face(points)
        if face is None or not face.width > 0:
            self._steadiness.reset()
            return Reading(Sight.NO_FACE, move=self._moves.update(time, None))
        if self._neutral is None:
            return self._calibrate(time, face)
        self._steadiness.add(time, face)
        known = (self._player, self._neutral)
        if not any(_could_be(face, player) for player in known if player):
            return self._not_the_player(time, face, self._neutral)
        self._player, self._bystander_since = face, None
        self._moves.thresholds = replace(self.thresholds, noise_degrees=self._noise_degrees)
        pose = self._pose(face, self._neutral)
        reach = self._moves.thresholds.reach(pose)
        move = self._moves.update(time, pose, hold=self._going_back(face, self._neutral, reach))
        if self._moves.centred:
            self._centred_at = time
        if move or time - self._neutral_at > _SETTLED_POSTURE_S:
            self._former_neutral = None
        if not move and not self.looking:
            self._follow(face, self._neutral, passed)
        return Reading(Sight.CENTRED if self._moves.centred else Sight.AWAY, pose, reach, move)

    def _pose(self, face: Face, neutral: Face) -> Pose:
        pose = face.pose_from(neutral)
        return replace(pose, yaw=-pose.yaw) if self.mirrored else pose

    def _calibrate(self, time: float, face: Face) -> Reading:
        if self._first_seen_at is None:
            self._first_seen_at = time
        slack = min(2.5, 1 + (time - self._first_seen_at) / _PATIENCE_S)
        self._steadiness.add(time, face, slack)
        if face.turned_degrees > _FACING_DEGREES * slack:
            self._steadiness.reset()
        if self._steadiness.seconds >= CALIBRATION_S:
            self._neutral = self._player = self._steadiness.mean_face()
            self._noise_degrees = self._steadiness.noise_degrees()
        return Reading(Sight.CALIBRATING, steady=min(1.0, self._steadiness.seconds / CALIBRATION_S))

    def _not_the_player(self, time: float, face: Face, neutral: Face) -> Reading:
        familiar = face.pose_from(neutral).misfit < _SAME_SHAPE_MISFIT
        if self._bystander_since is None:
            self._bystander_since = time
        same_size = face.size_ratio(neutral) < _SAME_SIZE_RATIO
        returned = familiar and (same_size or time - self._bystander_since >= _LONE_FACE_S)
        if returned and self._steadiness.seconds >= _RETURN_S and not self.looking:
            self._take_neutral(self._steadiness.mean_face(), former=None)
        move = self._moves.update(time, None)
        return Reading(Sight.NO_FACE, move=move, bystander=True, familiar=familiar)

    def _follow(self, face: Face, neutral: Face, passed: float) -> None:
        steady_s = self._steadiness.seconds
        if self._moves.centred and steady_s >= _FOLLOW_AFTER_S:
            share = min(passed, 0.5) / _FOLLOW_S
            self._neutral = Face(neutral.points + share * (face.points - neutral.points))
        elif min(steady_s, self._time - self._centred_at) >= _NEW_POSTURE_S:
            self._take_neutral(self._steadiness.mean_face(), self._former_neutral or neutral)

    def _going_back(self, face: Face, neutral: Face, reach: Reach) -> bool:
        """A new posture may only have been a long look away, and coming back is no move."""
        if self._former_neutral is None or reach.distance < CENTRE:
            return False
        thresholds = self._moves.thresholds
        if thresholds.reach(self._pose(face, self._former_neutral)).distance < CENTRE:
            if self._steadiness.seconds >= _FOLLOW_AFTER_S / 2:
                self._take_neutral(self._former_neutral, former=None)
            return True
        way = reach.leading
        former = thresholds.reach(self._pose(self._former_neutral, neutral))
        return former.toward(way) > max(reach.toward(way), 0.6 * former.distance)

    def _take_neutral(self, neutral: Face, former: Face | None) -> None:
        self._neutral, self._former_neutral = neutral, former
        self._centred_at = self._neutral_at = self._time
        self._moves.disarm()


def _could_be(face: Face, known: Face) -> bool:
    near = face.widths_from(known) < _SAME_PLACE_WIDTHS
    return near and face.size_ratio(known) < _SAME_SIZE_RATIO
