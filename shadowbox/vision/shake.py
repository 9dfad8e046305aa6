"""Notices somebody shaking their head, which is how they ask to be the player.

The landmark tracker reads only one face, so the others are watched with the face detector, which
says roughly where each nose is. A shake is several quick swings of the nose from side to side. One
turn and its return are two swings, and a look to each side is three.
"""

from dataclasses import dataclass, field

from shadowbox.camera.picture import Image
from shadowbox.vision.faces import Faces
from shadowbox.vision.track import Track

_SAMPLE_S = 0.09
_SWING = 0.09  # The nose must cross this fraction of the face's width.
_SWINGS, _WITHIN_S = 4, 1.5
_LOOKS_A_FRAME = 2  # This bounds a frame's cost, however many people are watched.


@dataclass
class _Head:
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
    def __init__(self, faces: Faces) -> None:
        self._faces = faces
        self._heads: dict[Track, _Head] = {}

    def shaker(self, image: Image, time: float, tracks: list[Track]) -> Track | None:
        """Return the one of `tracks` that has just finished a shake, if any has."""
        heads = self._heads = {track: self._heads.get(track) or _Head() for track in tracks}
        due = [track for track in tracks if not 0 <= time - heads[track].sampled_at < _SAMPLE_S]
        for track in sorted(due, key=lambda track: heads[track].sampled_at)[:_LOOKS_A_FRAME]:
            heads[track].sampled_at, seen = time, self._faces.look_closely(image, track.place)
            if seen and heads[track].shakes(time, seen.nose):
                self._heads = {}
                return track
        return None
