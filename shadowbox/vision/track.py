"""One person's face: where it is, and the crop, tracker and reader that turn it into moves."""

import math
import threading
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from shadowbox.camera.picture import Image
from shadowbox.vision.course import Course, mismatch
from shadowbox.vision.crop import CropTracker
from shadowbox.vision.hints import Hint, Hints
from shadowbox.vision.pose import Points
from shadowbox.vision.reader import HeadReader, Reading
from shadowbox.vision.region import Region, Size, size_of
from shadowbox.vision.search import is_near, overlap
from shadowbox.vision.tracker import Sighting
from shadowbox.vision.tracker_pool import TrackerPool

SAME_PLACE = 0.8  # Distances are measured in face widths.
STILL = 0.35  # Someone who is walking past moves further than this between surveys.
_TOO_CLOSE_TO_CALL = 0.15
_CHEST_BELOW = 1.4
_PAST_SEAT = 1.0
_SEATED_S = 0.45
_IN_SIGHT_S = 1.0  # A face is often lost for less than this in a big turn.
_KEEPS_TRACKER_S = 3.0
_PASSING = 1.5  # Two faces that pass this close may cover part of each other.
_STAYS_CROPPED = 1.25  # A cropped face must be this much more than near to lose its crop.
_HINT_S = 0.2
_RESIZING_S = 0.4

Colour = tuple[float, ...]


class Neighbour(NamedTuple):
    course: Course
    course_alone: Course


class Track:
    """Places are in the pixels of the upright picture. `Faces` makes tracks and reads them."""

    def __init__(self, number: int, face: Sighting, time: float, trackers: TrackerPool) -> None:
        self.number = number
        self.reader = HeadReader()
        self.points: Points | None = None  # These are the landmarks in the last frame read.
        self.hint: Hint | None = None
        # The second is the course from before any other face came close enough to confuse it.
        self.course = self.course_alone = Course(face, time)
        self.seat: Sighting | None = None  # The face last stayed still here.
        self.clothes: Colour = ()
        self.neighbours: tuple[Neighbour, ...] = ()  # The last survey found these other faces.
        self.first_seen_at = self.looked_for_at = time
        self.read_at = -math.inf
        self.returns = 0  # This counts the times that the face came back somewhere else.
        self.player: object = None  # In a duel, a player's `FaceChoice` may have taken the face.
        self._trackers = trackers
        self._crop: CropTracker | None = None
        self._still = self.course
        self._lost_course: Course | None = None  # It is kept until a face that is back has stayed.
        self._size_per_ear_width: float | None = None
        self._hints, self._hinted_at = Hints(), -math.inf
        self._lock = threading.RLock()

    @property
    def place(self) -> Sighting:
        return self.course.place

    @property
    def lost_s(self) -> float:
        """This is 0 if the face was there when it was last looked for."""
        return abs(self.looked_for_at - self.course.time)

    @property
    def in_sight(self) -> bool:
        return self.lost_s < _IN_SIGHT_S

    @property
    def steady(self) -> bool:
        """The face has held still for long enough to have its turns read."""
        return self.reader.calibrated

    @property
    def still_s(self) -> float:
        return abs(self.course.time - self._still.time)

    @property
    def cropping(self) -> bool:
        crop = self._crop
        return crop is not None and crop.cropping

    def is_followed(self, time: float) -> bool:
        """Its tracker has just had the face, and knows its place better than a survey does."""
        return self.points is not None and abs(time - self.read_at) < _SEATED_S

    def found_at(self, face: Sighting, time: float) -> None:
        """Take the place at which a survey found the face."""
        with self._lock:
            self._size_per_ear_width = None
            self._move(face, time)

    def take_seat(self) -> bool:
        """Remember this place if the face has stayed in it, and say whether it has."""
        if seated := self.still_s >= _SEATED_S or (self.steady and self.seat is None):
            self.seat = self.place
        return seated

    def take_over(self, other: "Track") -> None:
        """Carry on from another track, which turned out to be of the same person."""
        with self._lock:
            self.release()
            self.course = self.course_alone = other.course
            self._still, self.looked_for_at = other._still, other.looked_for_at
            self._lost_course, self.returns = None, self.returns + 1

    def give_up_face(self, time: float) -> None:
        """The face was a neighbour's, so this one was lost when the two met."""
        with self._lock:
            self.release()
            self.course, self.looked_for_at = self.course_alone, time

    def release(self) -> None:
        """Hand the tracker back. The next read takes one again."""
        with self._lock:
            if self._crop:
                self._trackers.give_back(self._crop.tracker)
            self._crop = self.points = self._size_per_ear_width = None

    def read(self, image: Image, time: float, upright: bool) -> Reading:
        with self._lock:
            had_face, pixels = self.points is not None, self._landmarks(image, time)
            self.read_at = self.looked_for_at = time
            pixels = pixels if upright else None
            self.points = None if pixels is None else _centred(pixels, image)
            if (pixels is not None) != had_face or abs(time - self._hinted_at) >= _HINT_S:
                self._hinted_at = time
                self.hint = self._hint(image, pixels) if upright else Hint.COVERED
                if pixels is not None and self.still_s >= _SEATED_S:
                    self.clothes = clothes_of(self.place, image)
            reading = self.reader.update(time, self.points)
            return replace(reading, move=None) if reading.move and self._passing(time) else reading

    def _hint(self, image: Image, pixels: Points | None) -> Hint | None:
        if pixels is None:
            return self._hints.for_no_face(image, self.lost_s)
        return self._hints.for_face(image, pixels)

    def _passing(self, time: float) -> bool:
        """A face seems to turn as it goes behind another, and so may a passer-by's."""
        if self._lost_course:
            return self.course.walking
        got_up = self.seat is not None and self.place.sizes_from(self.seat) > SAME_PLACE
        gaps = (self.place.sizes_from(other.course.at(time)) for other in self.neighbours)
        return got_up and any(gap < _PASSING for gap in gaps)

    def _landmarks(self, image: Image, time: float) -> Points | None:
        if self.lost_s > _KEEPS_TRACKER_S:
            self.release()
            return None
        if self._crop is None:
            if (tracker := self._trackers.take()) is None:
                return None
            self._crop = CropTracker(tracker)
            self._crop.restart()  # The tracker may still have another face.
        crop, tracking = self._crop, self.points is not None
        walking = self.course.walking and self.in_sight
        expected = self.course.at(time) if walking and self.neighbours else self.place
        in_look = tracking and self.reader.looking and self.steady
        crop.aim(expected if self._needs_crop(size_of(image), in_look) else None, in_look)
        others = [other.course.at(time) for other in self.neighbours]
        # A tracker that is searching is shown only its own face.
        searching = crop.starting or not tracking
        hidden = [other for other in others if searching and not overlap(other, expected)]
        if (pixels := crop.landmarks(image, time, expected, hidden)) is None:
            return None
        left_ear, right_ear = pixels[:2].tolist()
        x, y = (left_ear[0] + right_ear[0]) / 2, (left_ear[1] + right_ear[1]) / 2
        ear_width = max(1.0, math.dist(left_ear, right_ear))
        # The detector and the tracker measure a face differently, and sizes are the detector's.
        scale = self._size_per_ear_width or self.place.size / ear_width
        # A face that is half hidden seems to shrink at once, which a real one never does.
        share = min(1.0, abs(time - self.course.time) / _RESIZING_S)
        face = Sighting(x, y, self.place.size + share * (scale * ear_width - self.place.size))
        if not self._is_own(face, expected, time, tracking):
            crop.restart()
            return None
        self._size_per_ear_width = scale
        self._move(face, time)
        return pixels if self.in_sight else None

    def _is_own(self, face: Sighting, expected: Sighting, time: float, tracking: bool) -> bool:
        """Of two tracks that meet, the one that was heading for this place has the face."""
        if min(face.sizes_from(expected), face.sizes_from(self.place)) > SAME_PLACE:
            return False
        rivals = [
            mismatch(face, other.course_alone.at(time))
            for other in self.neighbours
            if overlap(face, other.course.at(time))
        ]
        margin = _TOO_CLOSE_TO_CALL if tracking else -_TOO_CLOSE_TO_CALL
        return not rivals or mismatch(face, self.course_alone.at(time)) < min(rivals) + margin

    def _needs_crop(self, picture: Size, in_look: bool) -> bool:
        if in_look:
            return self.cropping
        size = self.place.size / _STAYS_CROPPED if self.cropping else self.place.size
        return not is_near(Sighting(0, 0, size), picture)

    def _move(self, face: Sighting, time: float) -> None:
        if not self.in_sight:
            self._lost_course, self._still = self.course, Course(face, time)
        self.course, self.looked_for_at = self.course.through(face, time), time
        if face.sizes_from(self._still.place) > STILL:
            self._still = self.course
        if self.still_s >= _SEATED_S:
            self._lost_course = None
        elif self._lost_course and self.seat and face.sizes_from(self.seat) > _PAST_SEAT:
            # The face was of somebody who walked past the empty seat.
            self.course, self._lost_course = self._lost_course, None


def clothes_of(face: Sighting, image: Image) -> Colour:
    import cv2

    y = face.y + _CHEST_BELOW * face.size
    chest = Region.around(face.x, y, 1.5 * face.size, face.size / 2, size_of(image))
    return tuple(cv2.mean(chest.of(image)))


def _centred(pixels: Points, whole: Image) -> Points:
    """Viewing angles belong to the whole picture, even when the face is tracked in a crop."""
    height, width = whole.shape[:2]
    return np.asarray((pixels - (width / 2, height / 2, 0)) / max(width, height), np.float64)
