"""Turns one picture into one reading of the player's head.

Every frame, MediaPipe follows one face and the reader judges its landmarks. About once a second, a
survey finds all the faces, so that the player's can be told from a bystander's. Surveys come more
often while the player's face is lost or in doubt.
"""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from shadowbox.camera.picture import Image, Part
from shadowbox.vision.detector import FaceMark
from shadowbox.vision.hints import Hint, hint_for
from shadowbox.vision.pose import Points
from shadowbox.vision.reader import HeadReader, Reading, Sight
from shadowbox.vision.tracker import Sighting, Tracker
from shadowbox.vision.upright import find_upright, looks_upright, turned
from shadowbox.vision.whose_face import FaceChoice

# A survey costs nearly as much as a frame.
_SURVEY_S, _URGENT_SURVEY_S = 0.99, 0.29
_UPRIGHT_S = 1.0
_HINT_S = 0.2


class HeadPipeline:
    def __init__(self, tracker: Tracker, reader: HeadReader, part: Part = Part.WHOLE) -> None:
        self.hint: Hint | None = None
        self.points: Points | None = None  # the player's landmarks in the last frame
        self.quarter_turns = 0  # clockwise, to make the camera's picture upright
        self._tracker, self._reader, self._part = tracker, reader, part
        self._choice = FaceChoice()
        self._size = (1, 1)
        self._upright_known = self._afresh = False
        self._surveyed_at = self._upright_tried_at = self._hinted_at = -math.inf

    @property
    def marks(self) -> tuple[FaceMark, ...]:
        """These mark the player's face, if it is being read, and all the others."""
        choice, (height, width) = self._choice, self._size
        own = [choice.player] if choice.player and self.points is not None else []
        return tuple(
            FaceMark(
                1 - face.x / width if self._reader.mirrored else face.x / width,
                face.y / height,
                face.size / width,
                face is choice.player,
            )
            for face in (*own, *choice.others)
        )

    def start_afresh(self) -> None:
        """Find again which way is up, whose face to read, and their neutral."""
        self._afresh, self._upright_known = True, False
        self._surveyed_at = self._upright_tried_at = -math.inf
        self._reader.recalibrate()

    def choose_face(self, x: float, y: float) -> None:
        changes = self._choice.changes
        self._choice.choose(x * self._size[1], y * self._size[0])
        if self._choice.changes != changes:
            self._reader.recalibrate(new_person=True)

    def see(self, picture: Image, time: float) -> Reading:
        tracked = self.points is not None
        urgent = self._choice.contested or not tracked
        due = _due(self._surveyed_at, time, _URGENT_SURVEY_S if urgent else _SURVEY_S)
        if due and not self._upright_known:
            self._find_upright(picture, time)
        whole = turned(picture, self.quarter_turns)
        columns = self._part.columns(whole.shape[1])
        image = whole[:, columns]
        self._size = image.shape[0], image.shape[1]
        if due:
            self._survey(image, time, tracked)
        pixels = self._players_landmarks(image, time)
        self.points = None if pixels is None else centred(pixels, whole, columns.start)
        if (pixels is not None) != tracked or _due(self._hinted_at, time, _HINT_S):
            self._hinted_at, crowded = time, pixels is None and self._choice.others
            self.hint = Hint.BYSTANDER if crowded else hint_for(image, pixels, whole.shape[1])
        reading = self._reader.update(time, self.points)
        # The cue waits for a centred Looker. So while two faces could be the player's, neither
        # counts as centred, and the choice is made before the look.
        waiting = self._choice.contested and reading.sight is Sight.CENTRED
        return (
            replace(reading, sight=Sight.CALIBRATING)
            if waiting and not self._reader.looking
            else reading
        )

    def _find_upright(self, picture: Image, time: float) -> None:
        in_look = self._reader.looking and self._reader.calibrated
        if in_look or not _due(self._upright_tried_at, time, _UPRIGHT_S):
            return
        self._upright_tried_at = time
        turns = find_upright(self._tracker, picture, self.quarter_turns)
        self._upright_known = turns is not None
        if turns not in (None, self.quarter_turns):
            self.quarter_turns, self._choice = turns or 0, FaceChoice()
            self._reader.recalibrate(new_person=True)

    def _survey(self, image: Image, time: float, tracked: bool) -> None:
        self._surveyed_at, faces = time, self._tracker.survey(image)
        before, changes = self._choice.player, self._choice.changes
        if self._afresh:
            self._afresh, self._choice, changes = False, FaceChoice(), 0
        choice, reader = self._choice, self._reader
        choice.survey(time, faces, image.shape[1], tracked, reader.looking and reader.calibrated)
        moved = before and choice.player and choice.player.sizes_from(before) > 1
        if choice.changes != changes or (moved and not reader.calibrated):
            reader.recalibrate(new_person=True)
        # The camera may have been turned since.
        self._upright_known &= looks_upright(faces)

    def _players_landmarks(self, image: Image, time: float) -> Points | None:
        choice = self._choice
        # A tracker that is searching, or has the wrong face, is shown only the player's.
        searching = self.points is None and choice.others
        paint = (
            partial(_hide, choice.others, choice.player) if searching and choice.player else None
        )
        pixels = self._tracker.landmarks(image, time, paint)
        if pixels is None:
            return None
        (x1, y1, _), (x2, y2, _) = pixels[:2].tolist()  # the ears
        own = choice.follow((x1 + x2) / 2, (y1 + y2) / 2, max(1.0, math.hypot(x2 - x1, y2 - y1)))
        return pixels if own else None


def centred(pixels: Points, whole: Image, first_column: int = 0) -> Points:
    """Viewing angles belong to the whole picture, even when a player has half of it."""
    height, width = whole.shape[:2]
    centre = (width / 2 - first_column, height / 2, 0)
    return np.asarray((pixels - centre) / max(width, height), np.float64)


def _hide(others: list[Sighting], player: Sighting, rgb: Image) -> None:
    kept = rgb[player.area()].copy()
    for other in others:
        rgb[other.area(1.3)] = 127
    rgb[player.area()] = kept


def _due(last: float, time: float, every_s: float) -> bool:
    return not 0 <= time - last < every_s  # a file's clock may start again
