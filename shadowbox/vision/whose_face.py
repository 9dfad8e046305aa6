"""Which of the faces in a picture is the player's. Pure: it is told where faces are, and when."""

from dataclasses import replace

from shadowbox.vision.tracker import Sighting

_SAME_PLACE = 0.8  # face sizes
_STILL = 0.35  # someone walking past moves further than this between surveys
_SAME_SIZE = 1.3
# A rival takes over by staying put with a claim this much better than the player's, or nearly as
# good if the player has gone.
_STAYS_S = 0.55
_OUTRANKS, _SUCCEEDS = 1.25, 0.75


class FaceChoice:
    def __init__(self) -> None:
        self.player: Sighting | None = None  # where they were last seen
        self.others: list[Sighting] = []
        self.changes = 0  # of player
        self._seat: Sighting | None = None  # where they sat when they were chosen
        self._claim = 0.0
        self._rival: tuple[Sighting, float] | None = None
        self._by_hand = False

    @property
    def contested(self) -> bool:
        return self._rival is not None

    def follow(self, x: float, y: float, size: float) -> bool:
        """The tracker has a face here. Whether it is the player's."""
        here = Sighting(x, y, size)
        if self.player is None:
            self._take(here)  # too small or dark for a survey, so there is nobody else
            return True
        gap = here.sizes_from(self.player)
        if gap > _SAME_PLACE or any(here.sizes_from(o) < min(gap, _STILL) for o in self.others):
            return False
        self.player = replace(self.player, x=x, y=y)
        return True

    def survey(
        self, time: float, faces: list[Sighting], width: int, tracked: bool, locked: bool
    ) -> None:
        """`faces` are all that there are. While `locked`, nothing changes hands."""

        def claim(face: Sighting) -> float:
            return face.size * (1 - abs(face.x / width - 0.5))

        if self.player is None and faces:
            self._take(max(faces, key=claim))
        own = self._own(faces)
        self.others = [face for face in faces if face is not own]
        if own:
            self.player, self._claim = own, claim(own)
        present = tracked or own is not None
        best = max(self.others, key=claim, default=None)
        needed = self._claim * (_OUTRANKS if present else _SUCCEEDS)
        if best is None or claim(best) < needed or (present and self._by_hand):
            self._rival = None
        elif self._rival is None or best.sizes_from(self._rival[0]) > _STILL:
            self._rival = best, time
        elif time - self._rival[1] >= _STAYS_S and not locked:
            self._hand_over(best, own)
            self._claim = claim(best)

    def choose(self, x: float, y: float) -> None:
        """By hand, which no bigger face overrules."""
        point = Sighting(x, y, 1.0)
        faces = [*filter(None, [self.player]), *self.others]
        nearest = min(faces, key=lambda face: face.sizes_from(point), default=None)
        if nearest and nearest is not self.player:
            self._hand_over(nearest, self.player)
        self._by_hand = nearest is not None

    def _own(self, faces: list[Sighting]) -> Sighting | None:
        if self.player is None or self._seat is None:
            return None
        player, seat = self.player, self._seat
        # A face that stood beside the player's does not become theirs by being left alone.
        faces = [
            f for f in faces if not any(_same(f, other) for other in self.others) or _same(f, seat)
        ]
        followed = min(faces, key=lambda face: face.sizes_from(player), default=None)
        if followed and followed.sizes_from(player) > _SAME_PLACE:
            followed = None
        # The seat comes first, in case the tracker has left with someone who crossed in front.
        seated = next((face for face in faces if _same(face, seat)), None)
        return seated or followed

    def _hand_over(self, face: Sighting, former: Sighting | None) -> None:
        self.others = [other for other in (*self.others, former) if other and other is not face]
        self._take(face)
        self.changes += 1

    def _take(self, face: Sighting) -> None:
        self.player = self._seat = face
        self._rival, self._by_hand = None, False


def _same(a: Sighting, b: Sighting) -> bool:
    return a.sizes_from(b) < _STILL and 1 / _SAME_SIZE < a.size / b.size < _SAME_SIZE
