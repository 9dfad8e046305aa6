"""Judges whether a face could be a track's. A cost is lower for a better fit, and None for no fit.

Place, motion and size decide. Only when two people are out of sight at once, as when both stand up
to change places, does the colour of their clothes break the tie. It is held in memory alone.
"""

import math
from collections.abc import Sequence

from shadowbox.camera.picture import Image
from shadowbox.vision.course import mismatch
from shadowbox.vision.search import overlap
from shadowbox.vision.track import SAME_PLACE, STILL, Track, clothes_of
from shadowbox.vision.tracker import Sighting

_NEAR_SEAT = 1.5  # Distances are measured in face widths.
_SAME_SIZE, _SAME_SIZE_ELSEWHERE = 1.8, 1.45
_MOVES_SEAT_S = 10.0  # Somebody who got up may sit down anywhere for this long.
_OTHER_CLOTHES = 30.0  # Colours run from 0 to 255.


def cost_of_following(track: Track, face: Sighting, time: float) -> float | None:
    """Judge a face that a survey has just found."""
    place, ahead = track.place, track.course.at(time)
    if not _within(_SAME_SIZE, face, place if track.in_sight else track.seat or place):
        return None
    if track.in_sight:
        # The further a face should have gone, the less sure its place is.
        on_course = face.sizes_from(ahead) < SAME_PLACE + ahead.sizes_from(place) / 2
        near = on_course or face.sizes_from(place) < SAME_PLACE
        return mismatch(face, ahead) if near else None
    seat = track.seat or place
    went_sideways = abs(place.x - seat.x) > SAME_PLACE * seat.size
    back = face.sizes_from(seat) < SAME_PLACE and not went_sideways
    return mismatch(face, seat) if back else None


def cost_of_return(old: Track, new: Track, tracks: Sequence[Track], time: float) -> float | None:
    """Judge a new track that has stayed still, and so is not of a passer-by."""
    face, seat = new.place, old.seat or old.place
    if not _within(_SAME_SIZE_ELSEWHERE, face, seat):
        return None
    got_up = old.place.sizes_from(seat) > SAME_PLACE
    if not old.lost_s:
        # The track may have left with somebody who crossed in front.
        return 0.0 if got_up and face.sizes_from(seat) < STILL else None
    if new.first_seen_at < old.course.time and not got_up:
        return None  # The two were in sight together.
    ousted = any(overlap(each.place, seat) for each in tracks if each.seat and not each.lost_s)
    if ousted or (got_up and old.lost_s < _MOVES_SEAT_S):
        return mismatch(face, old.course.at(time))
    return mismatch(face, seat) if face.sizes_from(seat) < _NEAR_SEAT else None


def known_by_clothes(face: Sighting, image: Image, tracks: Sequence[Track]) -> Track | None:
    """Return the one of several missing people who is clearly dressed like this face, if any."""
    missing = [track for track in tracks if track.clothes and track.lost_s]
    if len(missing) < 2 or not any(overlap(face, track.seat or track.place) for track in missing):
        return None
    clothes = clothes_of(face, image)
    gaps = {track: math.dist(clothes, track.clothes) for track in missing}
    best = min(gaps, key=gaps.__getitem__)
    sat_here = min(missing, key=lambda track: face.sizes_from(track.seat or track.place))
    return best if gaps[sat_here] > _OTHER_CLOTHES + 2 * gaps[best] else None


def _within(ratio: float, a: Sighting, b: Sighting) -> bool:
    return 1 / ratio < a.size / b.size < ratio
