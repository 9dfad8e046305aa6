"""Notices somebody shaking their head, which is how they ask to be the player.

The landmark tracker reads only one face, so the others are watched with the face detector, which
says roughly where each nose is. A shake is several quick swings of the nose from side to side. One
turn and its return are two swings, and a look to each side is three.
"""

from dataclasses import dataclass, field

from shadowbox.camera.picture import Image
from shadowbox.vision.search import look_closely, overlap
from shadowbox.vision.tracker import Sighting, Tracker

_SAMPLE_S = 0.09
_SWING = 0.09  # The nose must cross this fraction of the face's width.
_SWINGS, _WITHIN_S = 4, 1.5
_LOOKS_A_FRAME = 2  # This bounds a frame's cost, however many people are watched.


@dataclass
class _Head:
    face: Sighting
    lowest: float = float("inf")  # The nose's extremes are reset at each swing.
    highest: float = float("-inf")
    heading: int = 0
    sampled_at: float = float("-inf")
    swung_at: list[float] = field(default_factory=list)

    def shakes(self, time: float, nose: float) -> bool:
        self.lowest, self.highest = min(self.lowest, nose), max(self.highest, nose)
        rose = self.heading <= 0 and nose - self.lowest > _SWING
        fell = self.heading >= 0 and self.highest - nose > _SWING
        if rose or fell:
            self.heading, self.lowest, self.highest = 1 if rose else -1, nose, nose
            self.swung_at.append(time)
        self.swung_at = [at for at in self.swung_at if 0 <= time - at <= _WITHIN_S]
        return len(self.swung_at) >= _SWINGS


class ShakeWatch:
    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker
        self._heads: list[_Head] = []

    def shaker(self, image: Image, time: float, faces: list[Sighting]) -> Sighting | None:
        """Return the one of `faces` that has just finished a shake, if any has."""
        before, self._heads = self._heads, []
        for face in faces:
            head = next((head for head in before if overlap(head.face, face)), _Head(face))
            head.face = face
            self._heads.append(head)
        due = [head for head in self._heads if not 0 <= time - head.sampled_at < _SAMPLE_S]
        for head in sorted(due, key=lambda head: head.sampled_at)[:_LOOKS_A_FRAME]:
            head.sampled_at, seen = time, look_closely(self._tracker, image, head.face)
            if seen and head.shakes(time, seen.nose):
                self._heads = []
                return head.face
        return None
