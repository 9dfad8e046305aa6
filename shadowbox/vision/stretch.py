"""Undoes the stretch of a video that was converted between 4:3 and 16:9 with no aspect tag.

MediaPipe can lose a stretched face in a nod. Faces have much the same proportions, so the first
ones that are read tell how far the picture is stretched. The correction changes the picture's size,
which makes `Faces` start again.
"""

import math
import statistics
from collections.abc import Iterator

from shadowbox.camera.picture import Frame, widened
from shadowbox.vision.faces import Faces
from shadowbox.vision.pose import LANDMARKS, Face

_FOREHEAD, _NOSE_TIP = LANDMARKS.index(10), LANDMARKS.index(1)
_USUAL_WIDTH = 1.42  # The unit is the distance from the forehead to the tip of the nose.
_NARROWEST, _WIDEST = 0.89, 1.15  # Unstretched faces measure 0.92 to 1.10 of the usual width.
_STRETCH_POWER = 1.5  # MediaPipe's landmarks show only part of a stretch.
_FACING_DEGREES = 20.0
_MEASURED_FRAMES = 5


def unstretched(frames: Iterator[Frame], faces: Faces) -> Iterator[Frame]:
    """The caller reads each frame with `faces` before it asks for the next."""
    widths: list[float] = []
    for frame in frames:
        yield frame
        seen = [Face(track.points) for track in faces.tracks if track.points is not None]
        if facing := [_width(face) for face in seen if face.turned_degrees < _FACING_DEGREES]:
            widths.append(statistics.median(facing))
        if len(widths) == _MEASURED_FRAMES:
            ratio = statistics.median(widths) / _USUAL_WIDTH
            if not _NARROWEST < ratio < _WIDEST:
                factor, sideways = ratio**-_STRETCH_POWER, bool(faces.quarter_turns % 2)
                frames = (Frame(widened(f.image, factor, sideways), f.time) for f in frames)
            break
    yield from frames


def _width(face: Face) -> float:
    return face.width / math.dist(face.points[_FOREHEAD], face.points[_NOSE_TIP])
