"""Works out which way up a camera is, from the faces that it sees.

The detector finds a face at any angle, and its confidence does not say which way is up: upside
down, a mask passes for hair and a forehead for a chin. So each way up is scored on tight views
of the eyes and brow, without the head's outline. A real forehead scores well there, unlike a mask.
"""

import math

import numpy as np

from shadowbox.camera.picture import Image
from shadowbox.vision.tracker import Sighting, Tracker

# Each view is this wide, and this far above the face's middle. Both are in face widths.
_TIGHT_VIEWS = ((1.2, 0.3), (1.35, 0.4), (1.7, 0.5))
_VIEW_PIXELS = 128
_NO_FACE = 0.5  # The detector reports nothing below this confidence.
_MOST_TILT_DEGREES = 50.0
# A face halfway between two ways up reads correctly in either, so it raises no doubt.
_MOST_RIVAL_TILT = 90 - _MOST_TILT_DEGREES
# A bare face scores about 0.87 upright, and leads by 0.11 or more. A covered face that is upside
# down has scored up to 0.78, and has led by up to 0.08, but never both at once.
_CLEAR, _CLEAR_LEAD = 0.78, 0.09
_TOO_CLOSE = 0.04  # A smaller lead than this does not show that the picture is upright.
_LASTING_S = 1.2
_CHECK_RIVAL_S, _CHECK_S, _CHECK_SETTLED_S = 0.29, 0.99, 5.0


class Orientation:
    def __init__(self, tracker: Tracker) -> None:
        self.quarter_turns = 0  # The camera's picture is upright after these clockwise turns.
        self.in_doubt = False  # Another way up fits as well, so directions could be reversed.
        self._tracker = tracker
        self._confirmed = False  # A face has been clearly upright this way up.
        self._rival: tuple[int, float] | None = None  # These turns have been clear since this time.
        self._checked_at, self._wait_s = -math.inf, _CHECK_S

    def check_is_due(self, time: float) -> bool:
        return not 0 <= time - self._checked_at < self._wait_s

    def face_was_lost(self) -> None:
        """Check again soon, since the camera may have been turned."""
        self._wait_s = min(self._wait_s, _CHECK_S)

    def check(self, image: Image, time: float) -> bool:
        """Judge a picture that has had `quarter_turns` applied, and say whether they changed."""
        self._checked_at, scores = time, [self._score(image)]
        if scores[0] >= _CLEAR:
            self._confirm()
            return False
        scores += [self._score(turned(image, turns), _MOST_RIVAL_TILT) for turns in (1, 2, 3)]
        second, best = sorted(scores)[-2:]
        turns, clear = scores.index(best), best >= _CLEAR and best - second >= _CLEAR_LEAD
        rivalled = max(scores[1:]) > max(_NO_FACE, scores[0] - _TOO_CLOSE)
        self.in_doubt = clear or (rivalled and not self._confirmed)
        if not clear:
            self._rival, self._wait_s = None, _CHECK_S if self.in_doubt else _CHECK_SETTLED_S
            return False
        self._wait_s = _CHECK_RIVAL_S
        if self._rival is None or self._rival[0] != turns:
            self._rival = turns, time
        elif time - self._rival[1] >= _LASTING_S:
            self.quarter_turns = (self.quarter_turns + turns) % 4
            self._confirm()
            return True
        return False

    def _confirm(self) -> None:
        self._confirmed, self.in_doubt, self._rival = True, False, None
        self._wait_s = _CHECK_SETTLED_S

    def _score(self, image: Image, most_tilt: float = _MOST_TILT_DEGREES) -> float:
        upright = [face for face in self._upright_faces(image) if face.tilt_degrees < most_tilt]
        face = max(upright, key=lambda face: face.confidence, default=None)
        if face is None:
            return _NO_FACE
        views = (self._upright_faces(_view(image, face, *view)) for view in _TIGHT_VIEWS)
        scores = [max((face.confidence for face in faces), default=_NO_FACE) for faces in views]
        return sum(scores) / len(scores)

    def _upright_faces(self, image: Image) -> list[Sighting]:
        return [f for f in self._tracker.survey(image) if f.tilt_degrees < _MOST_TILT_DEGREES]


def turned(image: Image, quarter_turns: int) -> Image:
    """Rotate `image` clockwise."""
    if not quarter_turns:
        return image
    import cv2

    return np.asarray(cv2.rotate(image, quarter_turns - 1), np.uint8)


def _view(image: Image, face: Sighting, widths: float, above: float) -> Image:
    import cv2

    zoom, half = _VIEW_PIXELS / (widths * face.size), _VIEW_PIXELS / 2
    x, y = face.x, face.y - above * face.size
    move = np.array([[zoom, 0, half - zoom * x], [0, zoom, half - zoom * y]])
    size = _VIEW_PIXELS, _VIEW_PIXELS
    return np.asarray(cv2.warpAffine(image, move, size, borderMode=cv2.BORDER_REPLICATE), np.uint8)
