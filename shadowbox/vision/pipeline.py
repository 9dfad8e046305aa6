"""Turns one picture into one reading of the player's head, a hint, and a view of the player."""

import math
from dataclasses import replace

import numpy as np

from shadowbox.camera.picture import Image, Part
from shadowbox.vision.detector import FaceMark
from shadowbox.vision.follower import Follower, is_due
from shadowbox.vision.framing import Framing, reframed
from shadowbox.vision.hints import Hint, Hints
from shadowbox.vision.pose import Points
from shadowbox.vision.reader import HeadReader, Reading, Sight
from shadowbox.vision.region import Region, size_of
from shadowbox.vision.search import surroundings
from shadowbox.vision.sharing import Claims, Share
from shadowbox.vision.tracker import Tracker
from shadowbox.vision.upright import Orientation, turned

_HINT_S = 0.2
_OFFER_S = 0.5
_ZOOM_OUT_S = 3.0  # Once the player has been lost for this long, the whole picture is shown.


class HeadPipeline:
    def __init__(
        self,
        tracker: Tracker,
        reader: HeadReader,
        part: Part = Part.WHOLE,
        claims: Claims | None = None,
    ) -> None:
        """Two pipelines that share a camera are given the same `claims`."""
        self.hint: Hint | None = None
        self.points: Points | None = None  # These are the player's landmarks in the last frame.
        self.framing: Framing | None = None  # This is None while the feed is not zoomed.
        self._reader, self._part = reader, part
        self._orientation = Orientation(tracker)
        self._follower = Follower(tracker, Share(part, {} if claims is None else claims))
        self._hints = Hints()
        self._view = Region(0, 0, 1, 1)
        self._size: tuple[int, int] | None = None
        self._changes = 0
        self._hinted_at = self._offered_at = -math.inf

    @property
    def quarter_turns(self) -> int:
        return self._orientation.quarter_turns

    @property
    def marks(self) -> tuple[FaceMark, ...]:
        """These mark the player's face, if it is being read, and all the others."""
        choice, view = self._follower.choice, self._view
        own = [choice.player] if choice.player and self.points is not None else []
        marks = []
        for face in (*own, *choice.others):
            x, y = (face.x - view.left) / view.width, (face.y - view.top) / view.height
            x = 1 - x if self._reader.mirrored else x
            marks.append(FaceMark(x, y, face.size / view.width, face is choice.player))
        return tuple(marks)

    @property
    def takes_shakes(self) -> bool:
        return self._follower.takes_shakes

    def start_afresh(self) -> None:
        """Find again whose face to read, and their neutral."""
        self._follower.start_afresh()
        self._reader.recalibrate()

    def choose_face(self, x: float, y: float) -> None:
        view = self._view
        self._follower.in_look = self._in_look
        self._follower.choose(view.left + x * view.width, view.top + y * view.height)

    def offer_to_others(self, time: float) -> None:
        """For a moment, show everybody, and let a shake of the head claim the camera."""
        self._offered_at = time

    def see(self, picture: Image, time: float) -> Reading:
        follower, reader = self._follower, self._reader
        follower.in_look = self._in_look
        follower.choosing = not (reader.looking or is_due(self._offered_at, time, _OFFER_S))
        image = self._surveyed(picture, time)
        was_tracked, pixels = self.points is not None, follower.landmarks(image, time)
        if follower.changes != self._changes:
            self._changes = follower.changes
            reader.recalibrate(new_person=True)
        if pixels is None or self._orientation.in_doubt:
            pixels = None
            self._orientation.face_was_lost()
        self.points = None if pixels is None else centred(pixels, image)
        if (pixels is not None) != was_tracked or is_due(self._hinted_at, time, _HINT_S):
            self._hinted_at, self.hint = time, self._hint(image, pixels, time)
            self._reframe(size_of(image), time)
        self._view = view_of(image, self._part, self.framing, time)
        reading = reader.update(time, self.points)
        # The cue waits for a centred Looker. So while two faces could be the player's, neither
        # counts as centred, and the choice is made before the look.
        waiting = follower.choice.contested and reading.sight is Sight.CENTRED
        return (
            replace(reading, sight=Sight.CALIBRATING) if waiting and not reader.looking else reading
        )

    @property
    def _in_look(self) -> bool:
        return self._reader.looking and self._reader.calibrated

    def _surveyed(self, picture: Image, time: float) -> Image:
        """Return the picture upright, having surveyed its faces if that was due."""
        if self._size not in (None, size_of(picture)):
            self._forget_places()
        self._size, follower, orientation = size_of(picture), self._follower, self._orientation
        image = turned(picture, self.quarter_turns)
        if follower.survey_is_due(time):
            follower.survey(image, time)
        if orientation.check_is_due(time) and (orientation.in_doubt or not self._in_look):
            player = follower.choice.player
            around = surroundings(player, size_of(image)).of(image) if player else image
            if orientation.check(around, time):
                self._forget_places()
                return self._surveyed(picture, time)
        return image

    def _forget_places(self) -> None:
        self.framing = None
        self._follower.forget_places()

    def _hint(self, image: Image, pixels: Points | None, time: float) -> Hint | None:
        if pixels is not None:
            return self._hints.for_face(image, pixels)
        if self._orientation.in_doubt:
            return Hint.COVERED
        follower = self._follower
        return self._hints.for_no_face(image, follower.lost_s(time), bool(follower.choice.others))

    def _reframe(self, size: tuple[int, int], time: float) -> None:
        follower, player = self._follower, self._follower.choice.player
        if player is None or not follower.cropping or follower.lost_s(time) > _ZOOM_OUT_S:
            self.framing = None
            return
        faces = [player, *(follower.choice.others if follower.choosing else [])]
        self.framing = reframed(self.framing, faces, size, time, hold=follower.in_look)


def view_of(image: Image, part: Part, framing: Framing | None, time: float) -> Region:
    """Return the part of an upright picture that people are shown."""
    if framing:
        view = framing.at(time)
        return Region.around(*view.middle, view.width, view.height, size_of(image))
    columns = part.columns(image.shape[1])
    return Region(columns.start, 0, max(1, columns.stop - columns.start), image.shape[0])


def centred(pixels: Points, whole: Image) -> Points:
    """Viewing angles belong to the whole picture, even when the face is tracked in a crop."""
    height, width = whole.shape[:2]
    return np.asarray((pixels - (width / 2, height / 2, 0)) / max(width, height), np.float64)
