"""Lets two players on one camera each have a face, wherever in the picture they sit.

Each player's pipeline runs on its own thread, and posts a claim on the face that it follows. It
writes only its own claim, so no lock is needed. Of two claims on one face, the later one stands.
"""

import math
from dataclasses import dataclass

from shadowbox.camera.picture import Part
from shadowbox.vision.search import overlap
from shadowbox.vision.tracker import Sighting
from shadowbox.vision.whose_face import prominence


@dataclass(frozen=True)
class Claim:
    face: Sighting
    since: float
    chosen_at: float  # This is when somebody last chose by hand, or minus infinity.


Claims = dict[Part, Claim | None]


class Share:
    """Holds one player's side of the arrangement. With `Part.WHOLE` there is no neighbour."""

    def __init__(self, part: Part, claims: Claims) -> None:
        self.part = part
        self.shared = part is not Part.WHOLE
        self._claims = claims
        self._other_part = Part.RIGHT if part is Part.LEFT else Part.LEFT
        self._since = self._chosen_at = -math.inf

    @property
    def neighbour(self) -> list[Sighting]:
        """This holds the other player's face, if they have one."""
        return [claim.face] if (claim := self._theirs) else []

    @property
    def has_next_shake(self) -> bool:
        """The players take turns to be claimed by a shake, the left one first."""
        if (claim := self._theirs) is None:
            return True
        return (self._chosen_at, self.part is Part.RIGHT) < (
            claim.chosen_at,
            self.part is Part.LEFT,
        )

    def post(self, face: Sighting | None) -> None:
        self._claims[self.part] = Claim(face, self._since, self._chosen_at) if face else None

    def note_choice(self, time: float, by_hand: bool) -> None:
        self._since, self._chosen_at = time, time if by_hand else -math.inf

    def must_give_up(self, face: Sighting) -> bool:
        claim = self._theirs
        if claim is None or not overlap(claim.face, face):
            return False
        return (claim.since, self.part is Part.RIGHT) > (self._since, self.part is Part.LEFT)

    def free(self, faces: list[Sighting]) -> list[Sighting]:
        taken = self.neighbour
        return [face for face in faces if not any(overlap(face, each) for each in taken)]

    def first_choice(self, faces: list[Sighting], width: int) -> list[Sighting]:
        """Return the faces from which a player who has none may take one."""
        if not self.shared:
            return faces
        if (claim := self._theirs) and claim.chosen_at > -math.inf:
            return self.free(faces)
        pair = sorted(faces, key=lambda face: prominence(face, width))[-2:]
        if len(pair) == 2:
            # The camera faces the players, so the one on the left is on the right of its picture.
            return [(max if self.part is Part.LEFT else min)(pair, key=lambda face: face.x)]
        half = self.part.columns(width)
        return [face for face in self.free(pair) if half.start <= face.x < half.stop]

    @property
    def _theirs(self) -> Claim | None:
        return self._claims.get(self._other_part) if self.shared else None
