"""A detector with no camera, thread or clock, for tests. See docs/architecture.md."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from shadowbox.camera.picture import Image
from shadowbox.game.rules import Direction
from shadowbox.vision.detector import Attention, Detector, Report
from shadowbox.vision.moves import MoveReader
from shadowbox.vision.pose import Pose
from shadowbox.vision.reader import Reading, Sight

_FRAME_S = 1 / 30
_CENTRE = Pose(0.0, 0.0)
# A turn lasts 0.6 s. Each number is one frame's fraction of the full turn.
_TURN = (0.1, 0.35, 0.7, 1, 1, 1, 1, 0.7, 0.35, 0.1, 0, 0, 0, 0, 0, 0, 0, 0)
_FULL_TURN = {
    Direction.LEFT: Pose(-30, 0),
    Direction.RIGHT: Pose(30, 0),
    Direction.UP: Pose(0, 22),
    Direction.DOWN: Pose(0, -22),
}


class MockDetector(Detector):
    """Plays poses through the real move reader at 30 frames a second of the time it is given.

    `moves` are made one after another, each when the game asks for a look. `poses` are played
    at once, one a frame, with None for no face.
    """

    def __init__(
        self, moves: Iterable[Direction | str] = (), poses: Iterable[Pose | None] = ()
    ) -> None:
        super().__init__()
        self.resting: Pose | None = _CENTRE  # The head holds this pose while nothing is played.
        self.unplugged = False
        self._script = iter(moves)
        self._poses = deque(poses)
        self._reader = MoveReader()
        self._time: float | None = None
        self._picture: Image = np.full((120, 160, 3), 96, np.uint8)

    def turn(self, direction: Direction | str) -> None:
        """Turn that way and back, whether or not the game is asking."""
        full = _FULL_TURN[Direction(direction)]
        self.play(Pose(full.yaw * share, full.pitch * share) for share in _TURN)

    def play(self, poses: Iterable[Pose | None]) -> None:
        self._poses.extend(poses)

    def poll(self, now: float) -> None:
        if self._time is None or self.unplugged:
            self._time = now - 2 * _FRAME_S
        if self.unplugged:
            self.report = Report(calibrated=True, stalled=True)
            return
        while self._time + _FRAME_S <= now:
            self._time += _FRAME_S
            self._frame(self._time)

    def picture(self) -> Image | None:
        return None if self.unplugged else self._picture

    def recalibrate(self) -> None:
        self._reader = MoveReader()

    def close(self) -> None:
        self.unplugged = True

    def _frame(self, time: float) -> None:
        asked = self.attention is Attention.LOOKING and not self._poses
        if asked and (direction := next(self._script, None)):
            self.play([_CENTRE] * 4)  # A real player takes a moment to react.
            self.turn(direction)
        pose = self._poses.popleft() if self._poses else self.resting
        if pose and self.mirrored:
            pose = replace(pose, yaw=-pose.yaw)
        self._reader.thresholds = self.thresholds
        if move := self._reader.update(time, pose):
            self._moves.append(move)
        sight = Sight.CENTRED if self._reader.centred else Sight.AWAY if pose else Sight.NO_FACE
        reach = self.thresholds.reach(pose) if pose else None
        self.report = Report(Reading(sight, pose, reach, move), calibrated=True)
        self._picture = self._picture.copy()
