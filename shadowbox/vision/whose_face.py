"""Decides which of the faces in a picture is the player's. It reads no camera and no clock.

The tracker follows one face in every frame, and `follow` checks that it is still the player's. Now
and then `survey` is given all the faces, and scores each by how large and how central it is. The
best face in the first survey becomes the player. Another face, the rival, takes over only if it
scores well enough and stays still for a while, so a poster or a passer-by does not.
"""

from dataclasses import replace

from shadowbox.vision.tracker import Sighting

_SAME_PLACE = 0.8  # Distances are measured in face widths.
_STILL = 0.35  # Someone who is walking past moves further than this between surveys.
_SAME_SIZE = 1.3
_STAYS_S = 0.55  # A rival must stay still for this long to take over.
# A rival's score must be at least this many times the player's.
_RATIO_IF_PLAYER_PRESENT, _RATIO_IF_PLAYER_GONE = 1.25, 0.75
# Somebody who was sitting beside the player must wait this long after the player vanishes, since
# a big turn can hide a face. While people are choosing, a face of any size takes over after it.
_REALLY_GONE_S = 2.5
_SHRUNK = 1.6  # A tracked face that is this many times smaller than its sighting has moved away.


def prominence(face: Sighting, width: int) -> float:
    return face.size * (1 - abs(face.x / width - 0.5))


class FaceChoice:
    def __init__(self) -> None:
        self.player: Sighting | None = None  # This is where the player was last seen.
        self.others: list[Sighting] = []
        self.changes = 0  # This counts the times that another face has become the player.
        self._original_place: Sighting | None = None  # This is where the player was when chosen.
        self._player_score = 0.0
        self._rival: tuple[Sighting, float] | None = None
        self._chosen_by_hand = False
        self._present_at = 0.0
        self._company: list[Sighting] = []  # These were in view when the player last was.

    @property
    def contested(self) -> bool:
        return self._rival is not None

    def follow(self, x: float, y: float, size: float) -> bool:
        """Return whether the face that the tracker has found here is the player's."""
        here = Sighting(x, y, size)
        if self.player is None:
            # No survey has found a face, so this one is small or dark and has no rival.
            self._set_player(here)
            return True
        gap = here.sizes_from(self.player)
        on_another_face = any(here.sizes_from(other) < min(gap, _STILL) for other in self.others)
        if gap > _SAME_PLACE or on_another_face:
            return False
        shrunk = self.player.size > _SHRUNK * size
        self.player = replace(self.player, x=x, y=y, size=size if shrunk else self.player.size)
        return True

    def survey(
        self,
        time: float,
        faces: list[Sighting],
        width: int,
        tracked: bool,
        locked: bool,
        choosing: bool = False,
    ) -> None:
        """Take in all the faces in a picture. No rival takes over while `locked` is true."""

        def score(face: Sighting) -> float:
            return prominence(face, width)

        if self.player is None and faces:
            self._set_player(max(faces, key=score))
        own = self._find_player(faces)
        self.others = [face for face in faces if face is not own]
        if own:
            self.player, self._player_score = own, score(own)
        present = tracked or own is not None
        if present:
            self._present_at, self._company = time, self.others
        really_gone = abs(time - self._present_at) >= _REALLY_GONE_S

        def needed(face: Sighting) -> float:
            if really_gone and choosing:
                return 0.0
            waits = not really_gone and any(_same_face(face, each) for each in self._company)
            ratio = _RATIO_IF_PLAYER_PRESENT if present or waits else _RATIO_IF_PLAYER_GONE
            return ratio * self._player_score

        best = max(self.others, key=score, default=None)
        if best is None or score(best) < needed(best) or (present and self._chosen_by_hand):
            self._rival = None
        elif self._rival is None or best.sizes_from(self._rival[0]) > _STILL:
            self._rival = best, time
        elif time - self._rival[1] >= _STAYS_S and not locked:
            self._change_player(best, own)
            self._player_score = score(best)

    def choose(self, x: float, y: float) -> None:
        """Make the face nearest this point the player. No rival takes over while it is in view."""
        point = Sighting(x, y, 1.0)
        faces = [*filter(None, [self.player]), *self.others]
        nearest = min(faces, key=lambda face: face.sizes_from(point), default=None)
        if nearest and nearest is not self.player:
            self._change_player(nearest, self.player)
            self._player_score = nearest.size
        self._chosen_by_hand = nearest is not None

    def _find_player(self, faces: list[Sighting]) -> Sighting | None:
        if self.player is None or self._original_place is None:
            return None
        player, original_place = self.player, self._original_place
        # A bystander's face must not be taken for the player's just because the player has left.
        faces = [
            f
            for f in faces
            if not any(_same_face(f, other) for other in self.others)
            or _same_face(f, original_place)
        ]
        followed = min(faces, key=lambda face: face.sizes_from(player), default=None)
        if followed and followed.sizes_from(player) > _SAME_PLACE:
            followed = None
        # A face in the player's original place is preferred, because the tracker may have followed
        # someone who crossed in front.
        seated = next((face for face in faces if _same_face(face, original_place)), None)
        return seated or followed

    def _change_player(self, face: Sighting, former: Sighting | None) -> None:
        self.others = [other for other in (*self.others, former) if other and other is not face]
        self._set_player(face)
        self.changes += 1

    def _set_player(self, face: Sighting) -> None:
        self.player = self._original_place = face
        self._rival, self._chosen_by_hand = None, False


def _same_face(a: Sighting, b: Sighting) -> bool:
    return a.sizes_from(b) < _STILL and 1 / _SAME_SIZE < a.size / b.size < _SAME_SIZE
