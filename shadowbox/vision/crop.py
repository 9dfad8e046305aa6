"""Shows the tracker only the surroundings of a small face, since it would not find it otherwise.

MediaPipe expects the face to be where it was in the last picture, and smooths its landmarks over
time. So the crop stays still for as long as it can, and the tracker starts again when it moves.
"""

from functools import partial

from shadowbox.camera.picture import Image
from shadowbox.vision.pose import Points
from shadowbox.vision.region import Region, size_of
from shadowbox.vision.tracker import Sighting, Tracker

_SIDE = 4.0  # Distances are measured in face widths.
_DRIFT, _DRIFT_IN_LOOK = 0.8, 1.3
_RESIZE = 1.5


class CropTracker:
    def __init__(self, tracker: Tracker) -> None:
        self.tracker = tracker
        self._anchor: Sighting | None = None  # The crop is centred here. None is the whole picture.
        self._moved = False

    @property
    def cropping(self) -> bool:
        return self._anchor is not None

    def aim(self, face: Sighting | None, in_look: bool) -> None:
        """Keep `face` inside the crop. With None, the tracker is shown the whole picture."""
        if face and (anchor := self._anchor):
            inside = face.sizes_from(anchor) < (_DRIFT_IN_LOOK if in_look else _DRIFT)
            if inside and (in_look or 1 / _RESIZE < face.size / anchor.size < _RESIZE):
                return
        self._moved |= face is not self._anchor
        self._anchor = face

    def restart(self) -> None:
        """Make the tracker look for a face afresh in the next picture."""
        self._moved = True

    def landmarks(
        self, image: Image, time: float, player: Sighting | None, hidden: list[Sighting]
    ) -> Points | None:
        """Return landmarks in the whole picture's pixels. The `hidden` faces are painted out."""
        region, anchor = Region(0, 0, *size_of(image)), self._anchor
        if anchor:
            side = _SIDE * anchor.size
            region = Region.around(anchor.x, anchor.y, side, side, size_of(image))
        paint = partial(_hide, hidden, player, region) if hidden and player else None
        if self._moved:
            self._moved = False
            self.tracker.forget(time)
            # The first landmarks after a detection are rough, so they are not used.
            self.tracker.landmarks(region.of(image), time, paint)
        pixels = self.tracker.landmarks(region.of(image), time, paint)
        if pixels is not None and _is_upside_down(pixels):
            # MediaPipe would stay with this fit, in which up and down are reversed.
            self.tracker.forget(time)
            return None
        if pixels is not None and anchor:
            pixels += (region.left, region.top, 0)
        return pixels

    @property
    def starting(self) -> bool:
        """The next picture makes the tracker look for a face afresh."""
        return self._moved


def _is_upside_down(pixels: Points) -> bool:
    across, down, _ = (pixels[1] - pixels[0]).tolist()  # This runs from ear to ear.
    return bool(-across > abs(down))


def _hide(others: list[Sighting], player: Sighting, region: Region, rgb: Image) -> None:
    def area(face: Sighting, scale: float) -> tuple[slice, slice]:
        return Sighting(face.x - region.left, face.y - region.top, face.size).area(scale)

    kept = rgb[area(player, 1)].copy()
    for other in others:
        rgb[area(other, 1.3)] = 127
    rgb[area(player, 1)] = kept
