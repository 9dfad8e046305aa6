"""Chooses the part of the picture that people are shown, so that a far face fills the feed.

The view stays still while the face moves about inside it, and glides when the face has really gone
elsewhere. It is apart from the tracker's crop, so a glide cannot disturb a reading.
"""

from dataclasses import dataclass

from shadowbox.vision.region import Region, Size
from shadowbox.vision.tracker import Sighting

ZOOMED_SIZE = (480, 360)
_SHAPE = ZOOMED_SIZE[0] / ZOOMED_SIZE[1]
_HEIGHT = 2.5  # The view is this many face widths high.
_SLACK = 0.22  # The view stays until it is wrong by this fraction of its height.
_GLIDE_S = 0.6


@dataclass(frozen=True)
class Framing:
    """A framing never changes, so any thread may read it."""

    start: Region
    end: Region
    since: float

    def at(self, time: float) -> Region:
        share = (time - self.since) / _GLIDE_S
        if not 0 <= share < 1:
            return self.end
        eased = share * share * (3 - 2 * share)
        sides = zip(self.start, self.end, strict=True)
        return Region(*(int(a + eased * (b - a)) for a, b in sides))


def reframed(
    framing: Framing | None, faces: list[Sighting], picture: Size, time: float, hold: bool
) -> Framing:
    """Frame `faces`, of which the first matters most. While `hold` is true, no glide begins."""
    wanted = _view_of(faces, picture)
    if framing is None:
        widest = _view(picture[0] / 2, picture[1] / 2, picture[1], picture)
        return Framing(widest, wanted, time)
    (x, y), (to_x, to_y) = framing.end.middle, wanted.middle
    error = max(abs(to_x - x), abs(to_y - y), abs(wanted.height - framing.end.height))
    if hold or error < _SLACK * framing.end.height:
        return framing
    return Framing(framing.at(time), wanted, time)


def _view_of(faces: list[Sighting], picture: Size) -> Region:
    first = faces[0]
    margin = _HEIGHT * first.size
    xs, ys = [face.x for face in faces], [face.y for face in faces]
    height = margin + max(max(ys) - min(ys), (max(xs) - min(xs)) / _SHAPE)
    # If they do not all fit, the first face still does.
    reach = max(0.0, min(picture[0], _SHAPE * picture[1]) / 2 - first.size)
    x = min(max((min(xs) + max(xs)) / 2, first.x - reach), first.x + reach)
    return _view(x, (min(ys) + max(ys)) / 2, height, picture)


def _view(x: float, y: float, height: float, picture: Size) -> Region:
    height = min(height, picture[1], picture[0] / _SHAPE)
    return Region.around(x, y, _SHAPE * height, height, picture)
