"""Turns one picture into one reading of a duel player's head, a hint, and a view of the player.

Only the player's track is read. The camera's faces are surveyed about once a second, and more
often while the player's is lost or in doubt.
"""

import math
from dataclasses import replace

from shadowbox.camera.picture import Image
from shadowbox.vision.detector import FaceMark
from shadowbox.vision.faces import Faces
from shadowbox.vision.framing import Framing, reframed
from shadowbox.vision.hints import Hint, Hints
from shadowbox.vision.pose import Points
from shadowbox.vision.reader import HeadReader, Reading, Sight
from shadowbox.vision.region import Region, Size
from shadowbox.vision.search import Effort
from shadowbox.vision.shake import ShakeWatch
from shadowbox.vision.track import Track
from shadowbox.vision.whose_face import FaceChoice, Side

# A survey of the whole picture costs nearly as much as a frame.
_SURVEY_S, _URGENT_SURVEY_S = 0.99, 0.29
_LOST_IN_TURN_S = 0.7  # A full search sooner than this could delay the reading of a turn.
_REFRAME_S = 0.2
_OFFER_S = 0.5
_ZOOM_OUT_S = 3.0  # Once the player has been lost for this long, the whole picture is shown.


class HeadPipeline:
    def __init__(self, faces: Faces, reader: HeadReader, side: Side | None = None) -> None:
        """Two players at one camera are given the same `faces`."""
        self.hint: Hint | None = None
        self.points: Points | None = None  # These are the player's landmarks in the last frame.
        self.framing: Framing | None = None  # This is None while the feed is not zoomed.
        self.marks: tuple[FaceMark, ...] = ()
        self.takes_shakes = False
        self._faces, self._reader, self._side = faces, reader, side
        self._choice, self._shakes = FaceChoice(faces, reader, side), ShakeWatch(faces)
        self._view = Region(0, 0, 1, 1)
        self._afresh = False
        self._surveys = self._returns = 0
        self._time = self._reframed_at = self._offered_at = -math.inf

    @property
    def quarter_turns(self) -> int:
        return self._faces.quarter_turns

    def start_afresh(self) -> None:
        """Find again whose face to read, and their neutral."""
        self._afresh = True
        self._choice.let_go()
        self._reader.recalibrate()

    def close(self) -> None:
        """Free the player's face for the other player at this camera."""
        self._choice.let_go()

    def choose_face(self, x: float, y: float) -> None:
        view = self._view
        self._choice.choose(view.left + x * view.width, view.top + y * view.height, self._time)

    def offer_to_others(self, time: float) -> None:
        """For a moment, show everybody, and let a shake of the head claim the camera."""
        self._offered_at = time

    def see(self, picture: Image, time: float) -> Reading:
        self._time, choice, reader = time, self._choice, self._reader
        choosing = not reader.looking and abs(time - self._offered_at) < _OFFER_S
        self._survey(picture, time, choosing)
        self.takes_shakes = choosing and bool(choice.others) and choice.has_next_shake
        if self.takes_shakes:
            tracks = [*filter(None, [choice.track]), *choice.others]
            if shaker := self._shakes.shaker(self._faces.upright(picture), time, tracks):
                choice.choose(shaker.place.x, shaker.place.y, time)
        track = choice.track
        reading = self._read(track, picture, time) if track else reader.update(time, None)
        self.points = track.points if track else None
        self.hint = self._hint(track, picture)
        self._reframe(track, time, choosing)
        self._view = view_of(self._faces.size, self._side, self.framing, time)
        own = [track] if track and self.points is not None else []
        self.marks = tuple(self._mark(each, each is track) for each in (*own, *choice.others))
        # The cue waits for a centred Looker. So while two faces could be the player's, neither
        # counts as centred, and the choice is made before the look.
        waiting = choice.contested and reading.sight is Sight.CENTRED
        return (
            replace(reading, sight=Sight.CALIBRATING) if waiting and not reader.looking else reading
        )

    def _survey(self, picture: Image, time: float, choosing: bool) -> None:
        faces, choice, track = self._faces, self._choice, self._choice.track
        urgent = self.points is None or choice.contested
        if track is None or track.lost_s > _LOST_IN_TURN_S:
            effort = Effort.FULL
        elif urgent:
            effort = Effort.KNOWN_FACES
        elif not (track.cropping or self._side):
            effort = Effort.NO_TILES
        else:
            effort = Effort.BRISK if choosing else Effort.LIGHT
        every_s = 0.0 if self._afresh else _URGENT_SURVEY_S if urgent else _SURVEY_S
        in_look = any(player and player.in_look for player in (choice, choice.partner))
        faces.update(picture, time, effort, every_s, in_look)
        if faces.surveys != self._surveys:
            self._afresh, self._surveys = False, faces.surveys
            choice.review(time, choosing)

    def _read(self, track: Track, picture: Image, time: float) -> Reading:
        if track.returns != self._returns and not self._choice.in_look:
            # A face that came back somewhere else may be somebody else's.
            self._reader.recalibrate(new_person=True)
        self._returns = track.returns
        return self._faces.read(track, picture, time)

    def _hint(self, track: Track | None, picture: Image) -> Hint | None:
        if self._faces.upright_in_doubt:
            return Hint.COVERED
        hint = track.hint if track else Hints().for_no_face(picture, math.inf)
        lost = self.points is None and hint is not Hint.COVERED
        return Hint.BYSTANDER if lost and self._choice.others else hint

    def _reframe(self, track: Track | None, time: float, choosing: bool) -> None:
        if track is None or not (track.cropping or self._side) or track.lost_s > _ZOOM_OUT_S:
            self.framing = None
        elif self.framing is None or abs(time - self._reframed_at) >= _REFRAME_S:
            self._reframed_at, choice = time, self._choice
            places = [each.place for each in (track, *(choice.others if choosing else []))]
            self.framing = reframed(self.framing, places, self._faces.size, time, choice.in_look)

    def _mark(self, track: Track, read: bool) -> FaceMark:
        face, view = track.place, self._view
        x, y = (face.x - view.left) / view.width, (face.y - view.top) / view.height
        return FaceMark(1 - x if self._reader.mirrored else x, y, face.size / view.width, read)


def view_of(picture: Size, side: Side | None, framing: Framing | None, time: float) -> Region:
    """Return what people are shown of an upright picture. A side sees its half until found."""
    if framing:
        view = framing.at(time)
        return Region.around(*view.middle, view.width, view.height, picture)
    columns = side.half(picture[0]) if side else range(picture[0])
    return Region(columns.start, 0, max(1, len(columns)), picture[1])
