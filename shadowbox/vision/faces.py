"""The one list of faces that a camera has. It has no clock and starts no thread.

`update` surveys a picture and gives every face a `Track`. `read` follows one track into a picture
and reads its head. A track that is being read knows its own place, and the others are moved by the
surveys. Nobody is recognised: a track stays with its person as `matching` describes.

- A face on a track's course is that track's. Faces in sight are matched before lost ones.
- Any other face gets a new track. Once it stays still, it is either a lost person who has come
  back, and takes their number, or a newcomer. One that never stays is dropped when it is lost.
- When two tracks meet on one face, the one that was heading there keeps it, and the other is lost.

Any threads may call `update` and `read` at once. Give each track its frames in order of time. What
a read finds depends on the last update, but never on how far the other tracks have been read.
"""

import itertools
import math
import threading
from collections.abc import Callable

from shadowbox.camera.picture import Image
from shadowbox.vision.course import mismatch
from shadowbox.vision.matching import cost_of_following, cost_of_return, known_by_clothes
from shadowbox.vision.reader import Reading, Sight
from shadowbox.vision.region import Size, size_of
from shadowbox.vision.search import Effort, Search, surroundings
from shadowbox.vision.track import Neighbour, Track
from shadowbox.vision.tracker import Sighting, Tracker
from shadowbox.vision.tracker_pool import TrackerPool
from shadowbox.vision.upright import Orientation, turned

_SURVEY_S = 0.19
_MOST_TRACKS, _MOST_SOUGHT = 16, 2
_ONE_FACE, _CLEAR_OF_OTHERS = 0.45, 1.2  # Distances are measured in face widths.


class Faces:
    def __init__(self, tracker: Tracker, another: Callable[[], Tracker] | None = None) -> None:
        """`another` makes the trackers for reading more than one face. `close` closes them all."""
        self.tracks: tuple[Track, ...] = ()  # A track's number is never used again.
        self.size: Size = (1, 1)  # This is the size of the upright picture.
        self.surveys = 0
        self._search, self._orientation = Search(tracker), Orientation(tracker)
        self._trackers = TrackerPool(tracker, another)
        self._numbers = itertools.count(1)
        self._surveyed_at = -math.inf
        self._detecting = threading.RLock()

    @property
    def quarter_turns(self) -> int:
        return self._orientation.quarter_turns

    @property
    def upright_in_doubt(self) -> bool:
        """Directions could be reversed, so nothing is read."""
        return self._orientation.in_doubt

    def upright(self, picture: Image) -> Image:
        return turned(picture, self.quarter_turns)

    def update(
        self,
        picture: Image,
        time: float,
        effort: Effort = Effort.BRISK,
        every_s: float = _SURVEY_S,
        in_look: bool = False,
    ) -> None:
        """Bring the list up to date, if `every_s` has passed. Call it at least 3 times a second.

        A picture that turns or changes its size empties the list.
        """
        if not self._detecting.acquire(blocking=False):
            return  # Waiting for another thread's survey would delay a read.
        try:
            image = self.upright(picture)
            if size_of(image) != self.size:
                self._start_again(size_of(image))
            if abs(time - self._surveyed_at) >= every_s:
                self._survey(image, time, effort)
            if self._turns_over(image, time, in_look):
                self._start_again(self.size)
                self.update(picture, time, effort, every_s, in_look)
        finally:
            self._detecting.release()

    def read(self, track: Track, picture: Image, time: float) -> Reading:
        """Read one track's head in one of the camera's pictures."""
        image = self.upright(picture)
        if track not in self.tracks or size_of(image) != self.size:
            track.release()
            return Reading(Sight.NO_FACE)
        return track.read(image, time, upright=not self.upright_in_doubt)

    def look_closely(self, image: Image, face: Sighting) -> Sighting | None:
        """Return the detector's view of the face at about this place in an upright picture."""
        with self._detecting:
            return self._search.look_closely(image, face)

    def close(self) -> None:
        self._trackers.close()

    def _start_again(self, size: Size) -> None:
        self.size, self._surveyed_at = size, -math.inf
        self._drop(*self.tracks)

    def _drop(self, *tracks: Track) -> None:
        self.tracks = tuple(track for track in self.tracks if track not in tracks)
        for track in tracks:
            track.release()

    def _turns_over(self, image: Image, time: float, in_look: bool) -> bool:
        orientation = self._orientation
        if not any(track.is_followed(time) for track in self.tracks):
            orientation.face_was_lost()
        due = orientation.check_is_due(time) and (orientation.in_doubt or not in_look)
        return due and orientation.check(self._clearest_face(image, time), time)

    def _clearest_face(self, image: Image, time: float) -> Image:
        def clarity(track: Track) -> tuple[bool, bool, float]:
            return track.is_followed(time), not track.lost_s, track.place.size

        best = max((track for track in self.tracks if track.in_sight), key=clarity, default=None)
        return surroundings(best.place, self.size).of(image) if best else image

    def _survey(self, image: Image, time: float, effort: Effort) -> None:
        self._surveyed_at = time
        followed = [track for track in self.tracks if track.is_followed(time)]
        others = [track for track in self.tracks if track not in followed]
        in_sight = sorted((t for t in others if t.in_sight), key=lambda track: track.looked_for_at)
        missing = sorted((t for t in others if not t.in_sight), key=lambda track: track.lost_s)
        if effort is Effort.BRISK and not (followed or in_sight):
            effort = Effort.FULL
        # The tiles will find those who have been missing for longer.
        looked_for = in_sight[: effort.known_faces] + missing[: min(_MOST_SOUGHT, effort.tiles)]
        faces = self._search.find(
            image,
            [track.course.at(time) for track in followed],
            [_expected(track, time) for track in looked_for],
            effort.tiles,
        )
        newcomers = self._match(faces, others, image, time)
        for track in looked_for + missing:
            track.looked_for_at = time
        self.tracks += tuple(Track(next(self._numbers), f, time, self._trackers) for f in newcomers)
        self._part_tracks_on_one_face(time)
        self._seat_tracks(image, time)
        self._forget_the_gone()
        self._tell_neighbours(time)
        self.surveys += 1

    def _match(
        self, faces: list[Sighting], tracks: list[Track], image: Image, time: float
    ) -> list[Sighting]:
        """Move each track to its face, and return the faces that are left."""
        pairs = [
            (not track.in_sight, cost, track, face)
            for track, face in itertools.product(tracks, faces)
            if (cost := cost_of_following(track, face, time)) is not None
            and (not track.lost_s or known_by_clothes(face, image, tracks) is None)
        ]
        faces, tracks = list(faces), list(tracks)
        for _, _, track, face in sorted(pairs, key=lambda pair: pair[:2]):
            if track in tracks and face in faces:
                track.found_at(face, time)
                tracks.remove(track)
                faces.remove(face)
        return faces

    def _part_tracks_on_one_face(self, time: float) -> None:
        def claim(track: Track) -> tuple[bool, float]:
            return track.seat is not None, -mismatch(track.place, track.course_alone.at(time))

        for pair in itertools.combinations((t for t in self.tracks if not t.lost_s), 2):
            one, other = (track.course for track in pair)
            # Two tracks that are only crossing will soon be apart.
            gaps = (one.at(t).sizes_from(other.at(t)) for t in (time, time + _SURVEY_S))
            if max(gaps) < _ONE_FACE:
                loser = min(pair, key=claim)
                loser.give_up_face(time)
                if loser.seat is None or not loser.lost_s:
                    self._drop(loser)

    def _seat_tracks(self, image: Image, time: float) -> None:
        """Give each new face that has stayed still its old number, if it had one."""
        known = [track for track in self.tracks if track.seat]
        new = [track for track in self.tracks if track.seat is None and track.take_seat()]
        pairs = [
            (not old.lost_s, cost, old, track)
            for old, track in itertools.product(known, new)
            if (cost := cost_of_return(old, track, self.tracks, time)) is not None
        ]
        for track in new:
            if dressed_alike := known_by_clothes(track.place, image, known):
                pairs.append((False, -1.0, dressed_alike, track))
        returned = []
        for _, _, old, track in sorted(pairs, key=lambda pair: pair[:2]):
            if old not in returned and track in self.tracks:
                old.take_over(track)
                returned.append(old)
                self._drop(track)
        for track in known:
            track.take_seat()

    def _forget_the_gone(self) -> None:
        self._drop(*(track for track in self.tracks if track.seat is None and not track.in_sight))
        self._drop(*sorted(self.tracks, key=lambda track: track.lost_s)[_MOST_TRACKS:])
        for track in self.tracks:
            if not (track.in_sight or abs(track.looked_for_at - track.read_at) < 1):
                track.release()

    def _tell_neighbours(self, time: float) -> None:
        present = [t for t in self.tracks if not t.lost_s or (t.in_sight and t.course.walking)]
        for track in self.tracks:
            others = (other.course.at(time) for other in present if other is not track)
            if all(other.sizes_from(track.place) > _CLEAR_OF_OTHERS for other in others):
                track.course_alone = track.course
        for track in self.tracks:
            track.neighbours = tuple(
                Neighbour(other.course, other.course_alone)
                for other in present
                if other is not track
            )


def _expected(track: Track, time: float) -> Sighting:
    if not track.in_sight:
        return track.seat or track.place
    return track.course.at(time) if track.course.walking else track.place
