"""Finds faces that are too small for a survey of the whole picture.

MediaPipe's detector misses a face narrower than about a ninth of what it is shown. So it is shown
overlapping tiles. A face in a tile may be cut by the tile's edge, or be no face at all, so each is
confirmed and measured by a close look. All the tiles cost as much as a dozen frames. While
somebody is in sight, a search therefore takes only the next few tiles.
"""

import math
from dataclasses import replace
from enum import Enum
from functools import lru_cache

import numpy as np

from shadowbox.camera.picture import Image
from shadowbox.vision.region import Region, Size, size_of
from shadowbox.vision.tracker import Sighting, Tracker

_NEAR = 0.15  # A face this wide, as a fraction of the picture's longer side, needs no tiles.
_TILE_SIDES = (0.5625, 0.28)  # These are fractions of the picture's longer side.
_OVERLAP = 0.3
_CLOSE_LOOK = 3.5  # A close look is this many face widths across.
_CONFIRMED = 0.7
_SAME_FACE = 0.7  # Two sightings within this many face widths are of one face.


class Effort(Enum):
    """Each value is the most tiles, and the most known faces, that a search looks at."""

    NO_TILES = (0, 1)
    LIGHT = (1, 1)
    KNOWN_FACES = (0, 12)
    BRISK = (5, 2)
    FULL = (99, 12)

    def __init__(self, tiles: int, known_faces: int) -> None:
        self.tiles, self.known_faces = tiles, known_faces


def is_near(face: Sighting, picture: Size) -> bool:
    return face.size >= _NEAR * max(picture)


def overlap(a: Sighting, b: Sighting) -> bool:
    return min(a.sizes_from(b), b.sizes_from(a)) < _SAME_FACE


def surroundings(face: Sighting, picture: Size) -> Region:
    side = _CLOSE_LOOK * face.size
    return Region.around(face.x, face.y, side, side, picture)


@lru_cache(maxsize=8)
def tiles(picture: Size) -> tuple[Region, ...]:
    def starts(length: int, side: int) -> list[int]:
        count = 1 + math.ceil((length - side) / (side * (1 - _OVERLAP)))
        return [round(start) for start in np.linspace(0, length - side, count).tolist()]

    sides = [max(1, min(*picture, round(share * max(picture)))) for share in _TILE_SIDES]
    return tuple(
        Region(left, top, side, side)
        for side in sides
        for top in starts(picture[1], side)
        for left in starts(picture[0], side)
    )


class Search:
    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker
        self._tiles_searched = 0

    def find(
        self, image: Image, followed: list[Sighting], likely: list[Sighting], most_tiles: int
    ) -> list[Sighting]:
        """Return the faces that are not among `followed`. Each `likely` place is looked at."""
        picture, in_whole = size_of(image), self._tracker.survey(image)
        found = [face for face in in_whole if is_near(face, picture) and not _among(face, followed)]
        candidates = [*likely, *in_whole]
        for tile in self._next_tiles(picture, most_tiles):
            candidates += _survey(self._tracker, image, tile)
        for candidate in candidates:
            if not _among(candidate, followed + found):
                face = self.look_closely(image, candidate)
                found += [face] if face and not _among(face, followed + found) else []
        return found

    def look_closely(self, image: Image, face: Sighting) -> Sighting | None:
        """Return the face that is at about this place now, if there is one."""
        seen = _survey(self._tracker, image, surroundings(face, size_of(image)))
        sure = (each for each in seen if each.confidence >= _CONFIRMED and overlap(each, face))
        return min(sure, key=face.sizes_from, default=None)

    def _next_tiles(self, picture: Size, most: int) -> list[Region]:
        every, first = tiles(picture), self._tiles_searched
        self._tiles_searched += min(most, len(every))
        return [every[index % len(every)] for index in range(first, self._tiles_searched)]


def _among(face: Sighting, faces: list[Sighting]) -> bool:
    return any(overlap(face, other) for other in faces)


def _survey(tracker: Tracker, image: Image, region: Region) -> list[Sighting]:
    faces = tracker.survey(region.of(image))
    return [replace(face, x=face.x + region.left, y=face.y + region.top) for face in faces]
