"""Chooses which of a crowd's faces to read in a frame, and reads them. It has no thread or clock.

A beat's undecided faces come first. Between beats, so do watched faces and those that have no
neutral pose yet. Every other face gets a glance a few times a second, which keeps its track.
"""

from collections.abc import Callable, Collection, Iterable
from weakref import WeakKeyDictionary

import numpy as np

from shadowbox.camera.picture import Frame, Image
from shadowbox.vision.beat import BeatReader, Stillness
from shadowbox.vision.crowd_detector import CrowdFace, FaceNumber
from shadowbox.vision.faces import Faces
from shadowbox.vision.moves import Move
from shadowbox.vision.reader import Reading, Sight
from shadowbox.vision.search import Effort
from shadowbox.vision.thresholds import Thresholds
from shadowbox.vision.track import Track
from shadowbox.vision.upright import turned

_GLANCE_S = 0.19
_MOST_READ = 8  # Each face that is read holds a tracker, and there are only this many.

ReadEach = Callable[[Callable[[Track], Reading], list[Track]], Iterable[Reading]]


class CrowdReader:
    def __init__(self, faces: Faces, read_each: ReadEach = map) -> None:
        """`read_each` works like `map`, and may use threads."""
        self.thresholds = Thresholds()
        self.mirrored = False
        self.watched: Collection[FaceNumber] = ()
        self.reads = 0
        self._faces, self._read_each = faces, read_each
        self._stillness: WeakKeyDictionary[Track, Stillness] = WeakKeyDictionary()
        self._players: set[FaceNumber] = set()

    @property
    def faces(self) -> dict[FaceNumber, CrowdFace]:
        """A face that has never stayed still is left out, since its number may yet change."""
        return {track.number: self._face(track) for track in self._faces.tracks if track.seat}

    @property
    def quarter_turns(self) -> int:
        return self._faces.quarter_turns

    def recalibrate(self) -> None:
        for track in self._faces.tracks:
            track.reader.recalibrate()

    def see(self, frame: Frame, beat: BeatReader | None = None) -> list[tuple[FaceNumber, Move]]:
        """Read a frame, which is `beat`'s next if that is given. Return watched faces' moves."""
        time, undecided = frame.time, beat.undecided if beat else []
        self._players.update(undecided)
        lost = any(track.lost_s for track in self._faces.tracks if track.number in undecided)
        effort = Effort.LIGHT if beat and not lost else Effort.BRISK
        self._faces.update(frame.image, time, effort, in_look=beat is not None)
        due = beat.due(time) if beat else []
        tracks = [
            track
            for track in self._readable()
            if track.number in due
            or (track.number not in undecided and time >= self._due_at(track, beat is None))
        ]
        for track in tracks:
            track.reader.thresholds, track.reader.mirrored = self.thresholds, self.mirrored
            track.reader.looking = track.number in undecided
        readings = self._read_each(lambda track: self._faces.read(track, frame.image, time), tracks)
        self.reads += len(tracks)
        moves = []
        for track, reading in zip(tracks, readings, strict=True):
            self._stillness.setdefault(track, Stillness()).note(time, reading)
            if beat and track.number in due:
                due.remove(track.number)
                beat.turns[track.number].note(time, reading, self._face(track))
            elif reading.move and track.number in self.watched:
                moves.append((track.number, reading.move))
        if beat:
            for number in due:  # These faces are no longer on the list.
                beat.turns[number].note(time, Reading(Sight.NO_FACE), None)
        return moves

    def _readable(self) -> list[Track]:
        def priority(track: Track) -> tuple[bool, bool, bool]:
            return not track.in_sight, track.number not in self._players, not track.steady

        tracks = sorted(self._faces.tracks, key=priority)
        for track in tracks[_MOST_READ:]:
            track.release()
        return tracks[:_MOST_READ]

    def _due_at(self, track: Track, between_beats: bool) -> float:
        wanted = track.number in self.watched or not track.steady
        if between_beats and wanted and track.in_sight and track in self._stillness:
            return self._stillness[track].due_at
        return track.read_at + _GLANCE_S

    def _face(self, track: Track) -> CrowdFace:
        (width, height), place = self._faces.size, track.place
        x = 1 - place.x / width if self.mirrored else place.x / width
        y, size = place.y / height, place.size / width
        return CrowdFace(x, y, size, track.in_sight, track.steady, track.hint)


def shown(picture: Image, quarter_turns: int, mirrored: bool) -> Image:
    """Return a camera's picture upright and unmirrored."""
    import cv2

    upright = turned(picture, quarter_turns)
    return np.asarray(cv2.flip(upright, 1), np.uint8) if mirrored else upright
