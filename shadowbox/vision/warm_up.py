"""Asks for each direction once, to learn a player's range and whether their camera mirrors.

A turn starts when a centred head crosses a low threshold, and ends when it comes back. Its peak is
the player's comfortable range in that direction. A sideways turn the wrong way is kept apart: if
both left and right come out backwards, the camera mirrors its picture.
"""

from shadowbox.game.rules import Direction
from shadowbox.vision.pose import Pose
from shadowbox.vision.sensitivity import Sensitivity
from shadowbox.vision.thresholds import SIDEWAYS, Thresholds, degrees_toward

_SENSITIVE = Thresholds(Sensitivity.HIGH)


class WarmUp:
    def __init__(self) -> None:
        self.comfortable: dict[Direction, float] = {}
        self.mirrored = False  # Left and right are swapped in the poses that were given.
        self._backwards: dict[Direction, float] = {}
        self._turn: tuple[Direction, float] | None = None
        self._centred = False

    @property
    def asking(self) -> Direction | None:
        order = (*SIDEWAYS, Direction.UP, Direction.DOWN)
        return next((d for d in order if d not in self.comfortable | self._backwards), None)

    @property
    def turned(self) -> bool:
        """The player has turned far enough, and should now come back."""
        return self._turn is not None and self._counts_as_answer(self._turn[0])

    def update(self, pose: Pose | None) -> None:
        if pose is None or self.asking is None:
            return
        reach = _SENSITIVE.reach(pose)
        if self._turn is None:
            if self._centred and reach.toward(reach.leading) >= 1:
                self._turn = reach.leading, degrees_toward(pose, reach.leading)
            self._centred |= reach.distance < 0.7
            return
        way, peak = self._turn
        other_axis = (reach.leading in SIDEWAYS) != (way in SIDEWAYS)
        if other_axis and degrees_toward(pose, reach.leading) > peak:
            way, peak = reach.leading, 0.0  # The head only started out the other way.
        self._turn = way, max(peak, degrees_toward(pose, way))
        if reach.toward(way) < 0.6:
            self._finish(*self._turn)
            self._turn, self._centred = None, False

    def _counts_as_answer(self, way: Direction) -> bool:
        return way is self.asking or (way in SIDEWAYS and self.asking in SIDEWAYS)

    def _finish(self, way: Direction, peak: float) -> None:
        asked = self.asking
        if asked is None or not self._counts_as_answer(way):
            return
        (self.comfortable if way is asked else self._backwards)[asked] = peak
        if self.asking not in SIDEWAYS and self._backwards:
            # Two backwards turns mean a mirroring camera, and one means a mistake by the
            # player. Either way, those directions are asked for again.
            self.mirrored = len(self._backwards) == len(SIDEWAYS)
            self._backwards = {}
