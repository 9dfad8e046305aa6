"""Says where a face was last seen and how it was moving, and so where it should be now."""

import math
from dataclasses import dataclass, replace

from shadowbox.vision.tracker import Sighting

_SMOOTHING_S = 0.25
_WALKING = 1.0  # A face that moves this many widths a second is going somewhere.
_KEEPS_GOING_S = 1.0  # A face that is out of sight is expected to keep moving for this long.


@dataclass(frozen=True)
class Course:
    """A course never changes, so any thread may read it. Speeds are in pixels a second."""

    place: Sighting
    time: float
    speed_x: float = 0.0
    speed_y: float = 0.0

    @property
    def walking(self) -> bool:
        return math.hypot(self.speed_x, self.speed_y) > _WALKING * self.place.size

    def at(self, time: float) -> Sighting:
        place, seconds = self.place, min(max(0.0, time - self.time), _KEEPS_GOING_S)
        x, y = place.x + self.speed_x * seconds, place.y + self.speed_y * seconds
        return Sighting(x, y, place.size)

    def through(self, place: Sighting, time: float) -> "Course":
        seconds = time - self.time
        if seconds == 0:
            return replace(self, place=place)
        if not 0 < seconds < 2 * _KEEPS_GOING_S:
            return Course(place, time)
        span = max(seconds, _SMOOTHING_S)
        speed_x = self.speed_x + (place.x - self.place.x - self.speed_x * seconds) / span
        speed_y = self.speed_y + (place.y - self.place.y - self.speed_y * seconds) / span
        return Course(place, time, speed_x, speed_y)


def mismatch(face: Sighting, expected: Sighting) -> float:
    """Add the distance, in face widths, to the difference in size."""
    return face.sizes_from(expected) + abs(math.log(face.size / expected.size))
