"""Keeps the tracker on the player's face, however small it is and whoever else is in view.

Every frame, MediaPipe follows one face. About once a second, a survey finds all the faces, so that
the player's can be told from a bystander's. Surveys come more often while the player's face is lost
or in doubt. A near face is surveyed and tracked in the whole picture. Any other needs a search of
tiles, and is tracked in a crop.
"""

import math

from shadowbox.camera.picture import Image
from shadowbox.vision.crop import CropTracker
from shadowbox.vision.pose import Points
from shadowbox.vision.region import Size, size_of
from shadowbox.vision.search import Effort, FaceSearch, is_near, overlap
from shadowbox.vision.shake import ShakeWatch
from shadowbox.vision.sharing import Share
from shadowbox.vision.tracker import Sighting, Tracker
from shadowbox.vision.whose_face import FaceChoice

# A survey of the whole picture costs nearly as much as a frame.
_SURVEY_S, _URGENT_SURVEY_S = 0.99, 0.29
_LOST_IN_TURN_S = 0.7  # A full search sooner than this could delay the reading of a turn.
_STAYS_CROPPED = 1.25  # A cropped face must be this much more than near to lose its crop.


class Follower:
    def __init__(self, tracker: Tracker, share: Share) -> None:
        self.choice = FaceChoice()
        self.changes = 0  # This counts the times that the player may have become somebody else.
        self.tracked = False
        self.in_look = False  # The player does not change while this is true.
        self.choosing = False  # People are being asked who will play.
        self._tracker, self._share = tracker, share
        self._search, self._crop = FaceSearch(tracker), CropTracker(tracker)
        self._shakes = ShakeWatch(tracker)
        self._afresh = False
        self._time = 0.0
        self._surveyed_at = self._tracked_at = -math.inf

    @property
    def cropping(self) -> bool:
        return self._crop.cropping

    @property
    def takes_shakes(self) -> bool:
        open_to_others = self.choosing and not self.in_look and bool(self.choice.others)
        return open_to_others and self._share.has_next_shake

    def lost_s(self, time: float) -> float:
        return abs(time - self._tracked_at)

    def start_afresh(self) -> None:
        """Choose the player again at the next survey, which is due at once."""
        self._afresh, self._surveyed_at = True, -math.inf

    def forget_places(self) -> None:
        """Start again after the picture has turned or changed its size."""
        self.choice, self.tracked = FaceChoice(), False
        self._surveyed_at = self._tracked_at = -math.inf
        self._search.forget()
        self.changes += 1

    def choose(self, x: float, y: float) -> None:
        if self.in_look:
            return
        before = self.choice.changes
        self.choice.choose(x, y)
        self._share.note_choice(self._time, by_hand=True)
        self._share.post(self.choice.player)
        if self.choice.changes != before:
            self.changes, self.tracked = self.changes + 1, False

    def survey_is_due(self, time: float) -> bool:
        urgent = self.choice.contested or not self.tracked
        return is_due(self._surveyed_at, time, _URGENT_SURVEY_S if urgent else _SURVEY_S)

    def survey(self, image: Image, time: float) -> list[Sighting]:
        """Find all the faces, decide which is the player's, and return them."""
        self._surveyed_at, before, width = time, self.choice.player, image.shape[1]
        if self._afresh:
            self._afresh, self.choice = False, FaceChoice()
        faces = self._all_faces(image, time)
        share, player = self._share, self.choice.player
        if player and not self.in_look and share.must_give_up(player):
            self.choice, self.tracked, player = FaceChoice(), False, None
            offered = share.free(faces)
        elif player:
            offered = [f for f in faces if overlap(f, player) or f in share.free(faces)]
        else:
            offered = share.first_choice(faces, width)
        choice, changes = self.choice, self.choice.changes
        choice.survey(time, offered, width, self.tracked, self.in_look, self.choosing)
        if choice.player and player is None:
            choice.others = [face for face in share.free(faces) if face is not choice.player]
        if choice.player and (player is None or choice.changes != changes):
            share.note_choice(time, by_hand=False)
        moved = before and choice.player and choice.player.sizes_from(before) > 1
        self.changes += bool(choice.changes != changes or (moved and player is None))
        return faces

    def landmarks(self, image: Image, time: float) -> Points | None:
        """Return the player's landmarks in this picture, in its pixels."""
        self._time, choice = time, self.choice
        if self.takes_shakes:
            faces = [*filter(None, [choice.player]), *self._share.free(choice.others)]
            if shaker := self._shakes.shaker(image, time, faces):
                self.choose(shaker.x, shaker.y)
        pixels = self._track(image, time) if choice.player or not self._share.shared else None
        self.tracked = pixels is not None
        if self.tracked:
            self._tracked_at = time
        self._share.post(choice.player)
        return pixels

    def _track(self, image: Image, time: float) -> Points | None:
        choice, player = self.choice, self.choice.player
        cropped = player is not None and self._needs_crop(player, size_of(image))
        self._crop.aim(player if cropped else None, self.in_look and self.tracked)
        # A tracker that is searching, or has the wrong face, is shown only the player's.
        searching = not self.tracked or self._crop.starting
        hidden = [*choice.others, *self._share.neighbour] if searching else []
        pixels = self._crop.landmarks(image, time, player, hidden)
        if pixels is None:
            return None
        left_ear, right_ear = pixels[:2].tolist()
        x, y = (left_ear[0] + right_ear[0]) / 2, (left_ear[1] + right_ear[1]) / 2
        return pixels if choice.follow(x, y, max(1.0, math.dist(left_ear, right_ear))) else None

    def _needs_crop(self, face: Sighting, picture: Size) -> bool:
        if self._share.shared:
            return True
        if self.in_look and self.tracked:
            return self.cropping
        size = face.size / _STAYS_CROPPED if self.cropping else face.size
        return not is_near(Sighting(face.x, face.y, size), picture)

    def _all_faces(self, image: Image, time: float) -> list[Sighting]:
        faces, player = self._tracker.survey(image), self.choice.player
        gone = player is None or (not self.tracked and self.lost_s(time) > _LOST_IN_TURN_S)
        near = any(is_near(face, size_of(image)) for face in faces) and not self._share.shared
        if (near and player is None) or not (gone or self.cropping):
            self._search.forget()
            return faces
        if gone:
            effort = Effort.FULL
        elif self.choice.contested or not self.tracked:
            effort = Effort.KNOWN_FACES
        else:
            effort = Effort.BRISK if self.choosing else Effort.LIGHT
        return self._search.search(image, faces, player, effort)


def is_due(last: float, time: float, every_s: float) -> bool:
    return not 0 <= time - last < every_s  # A file's clock may start again.
