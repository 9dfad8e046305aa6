"""People on a sofa, as a crowd's detector would report them, with no camera or thread."""

from dataclasses import replace

import numpy as np

from shadowbox.game.crowd import NoTurn
from shadowbox.game.rules import Direction
from shadowbox.vision.crowd_detector import Beat, CaughtTurn, CrowdDetector, CrowdFace
from shadowbox.vision.detector import Report
from shadowbox.vision.moves import Move


class Sofa(CrowdDetector):
    """Face 0 is on the left of the screen. `turns` says what each does on the next beat."""

    def __init__(self, people=3):
        super().__init__()
        self.faces = {n: CrowdFace(1 - (n + 1) / (people + 1), 0.5, 0.06) for n in range(people)}
        self.image = np.full((720, 1280, 3), 90, np.uint8)
        self.turns, self.unplugged, self.reading_s = {}, False, 0.0
        self._face_moves, self._expected, self._now = [], None, 0.0

    def turn(self, face, direction="left"):
        if face in self.watched:
            self._face_moves.append((face, Move(Direction(direction), self._now, self._now)))

    def change(self, face, **changes):
        self.faces = {**self.faces, face: replace(self.faces[face], **changes)}

    def poll(self, now):
        self._now, self.report = now, Report(calibrated=True, stalled=self.unplugged)

    def picture(self):
        return self.image

    def recalibrate(self):
        pass

    def close(self):
        pass

    def take_face_moves(self):
        moves, self._face_moves = self._face_moves, []
        return moves

    def expect_beat(self, faces, opens, closes):
        self._expected = faces, closes

    def take_beat(self):
        if self._expected is None or self._now < self._expected[1] + self.reading_s:
            return None
        (faces, closes), self._expected = self._expected, None
        return Beat({face: self._caught(face) for face in faces}, ((closes, self.image),))

    def _caught(self, face):
        turn = Direction(self.turns[face]) if face in self.turns else NoTurn.NONE
        seen = self.faces[face]
        return CaughtTurn(turn if seen.in_sight else NoTurn.UNSEEN, seen, self.image)
