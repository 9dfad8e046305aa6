"""Decides which of a camera's tracks is a duel player's. It reads no camera and no clock.

Each face is scored by how large and how central it is, and the best becomes the player's. Another
face, the rival, takes over only if it scores well enough and stays still for a while, so a poster
or a passer-by does not. Two players at one camera choose from one list, each on their own thread.
"""

import math
import threading
from enum import StrEnum

from shadowbox.vision.faces import Faces
from shadowbox.vision.reader import HeadReader
from shadowbox.vision.track import STILL, Track
from shadowbox.vision.tracker import Sighting

_STAYS_S = 0.55  # A rival must stay still for this long to take over.
# A rival's score must be at least this many times the player's.
_RATIO_IF_PLAYER_PRESENT, _RATIO_IF_PLAYER_GONE = 1.25, 0.75
# Somebody who was sitting beside the player must wait this long after the player vanishes, since
# a big turn can hide a face. While people are choosing, a face of any size takes over after it.
_REALLY_GONE_S = 2.5

_taking = threading.Lock()


class Side(StrEnum):
    """Says which of two players at one camera this is, as they see left and right."""

    LEFT = "left"
    RIGHT = "right"

    def half(self, width: int) -> range:
        """The camera faces the players, so the one on the left is on the right of its picture."""
        return range(width // 2, width) if self is Side.LEFT else range(width // 2)


class FaceChoice:
    def __init__(self, faces: Faces, reader: HeadReader, side: Side | None = None) -> None:
        """`reader` reads whichever track is chosen."""
        self.chosen_by_hand_at = -math.inf
        self._faces, self._reader, self._side = faces, reader, side
        self._last: Track | None = None
        self._rival: tuple[Track, Sighting, float] | None = None

    @property
    def track(self) -> Track | None:
        last = self._last
        return last if last and last.player is self and last in self._faces.tracks else None

    @property
    def others(self) -> list[Track]:
        """These faces are in the picture, and are no player's."""
        return [track for track in self._faces.tracks if not (track.player or track.lost_s)]

    @property
    def contested(self) -> bool:
        return self._rival is not None

    @property
    def in_look(self) -> bool:
        """The player keeps their track while this is true."""
        return self._reader.looking and self._reader.calibrated

    @property
    def partner(self) -> "FaceChoice | None":
        """This is the other player at the camera, if they have a track."""
        players = (track.player for track in self._faces.tracks)
        return next((p for p in players if isinstance(p, FaceChoice) and p is not self), None)

    @property
    def has_next_shake(self) -> bool:
        """The players take turns to be claimed by a shake, the left one first."""
        if (partner := self.partner) is None:
            return True
        mine, theirs = self.chosen_by_hand_at, partner.chosen_by_hand_at
        return mine < theirs or (mine == theirs and self._side is Side.LEFT)

    def review(self, time: float, choosing: bool = False) -> None:
        """Call this after each survey. `choosing` means that people are asked who will play."""
        with _taking:
            if track := self.track:
                self._weigh_rival(track, time, choosing)
            elif first := self._first_choice():
                self._take(first)

    def choose(self, x: float, y: float, time: float) -> None:
        """Take the face nearest this point. No rival takes over while it is in view."""
        with _taking:
            tracks = [*filter(None, [self.track]), *self.others]
            if tracks and not self.in_look:
                self._take(min(tracks, key=lambda t: math.hypot(t.place.x - x, t.place.y - y)))
                self.chosen_by_hand_at = time

    def let_go(self) -> None:
        self._rival = None
        if track := self.track:
            track.player, track.reader = None, HeadReader()
            track.release()

    def _take(self, track: Track) -> None:
        if track is not self.track:
            self.let_go()
        if self._last not in (None, track):
            self._reader.recalibrate(new_person=True)
        track.player, track.reader = self, self._reader
        self._last, self._rival, self.chosen_by_hand_at = track, None, -math.inf

    def _score(self, track: Track) -> float:
        return track.place.size * (1 - abs(track.place.x / self._faces.size[0] - 0.5))

    def _first_choice(self) -> Track | None:
        side, partner, free = self._side, self.partner, self.others
        if side is None or (partner and (partner.in_look or partner.chosen_by_hand_at > -math.inf)):
            return max(free, key=self._score, default=None)
        # Both players may sit in one half, and the first to sit down may have taken the wrong side.
        pair = sorted((t for t in self._faces.tracks if not t.lost_s), key=self._score)[-2:]
        if len(pair) == 2:
            return (max if side is Side.LEFT else min)(pair, key=lambda track: track.place.x)
        half = side.half(self._faces.size[0])
        return next((track for track in free if round(track.place.x) in half), None)

    def _weigh_rival(self, own: Track, time: float, choosing: bool) -> None:
        best, rival = max(self.others, key=self._score, default=None), self._rival
        if best is None or self._score(best) < self._score(own) * self._ratio(own, best, choosing):
            self._rival = None
        elif rival is None or rival[0] is not best or best.place.sizes_from(rival[1]) > STILL:
            self._rival = best, best.place, time
        elif time - rival[2] >= _STAYS_S and not self.in_look:
            self._take(best)

    def _ratio(self, own: Track, rival: Track, choosing: bool) -> float:
        if not own.lost_s:
            return math.inf if self.chosen_by_hand_at > -math.inf else _RATIO_IF_PLAYER_PRESENT
        if own.lost_s >= _REALLY_GONE_S:
            return 0.0 if choosing else _RATIO_IF_PLAYER_GONE
        sat_beside = rival.first_seen_at <= own.course.time
        return _RATIO_IF_PLAYER_PRESENT if sat_beside else _RATIO_IF_PLAYER_GONE
