"""Which of several faces is being read, marked on the player's own feed."""

from pygame import FRect

from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.marks import READABLE, tag
from shadowbox.ui.draw.pictures import placement
from shadowbox.ui.draw.theme import CREAM, GREEN, INK
from shadowbox.vision.detector import Detector, FaceMark

_MARGIN = (1.25, 1.5)  # The outline is this many face widths wide and tall, to clear the face.
_TAG = (146, 44)
_GAUGE_WIDTH = 160  # The gauge covers the bottom left of a feed.


def has_others(detector: Detector) -> bool:
    return any(not face.read for face in detector.report.faces)


def face_boxes(canvas: Canvas, box: FRect, detector: Detector) -> list[tuple[FaceMark, FRect]]:
    """Return where each face is, on a feed drawn in `box`. The player alone needs no mark."""
    faces = detector.report.faces
    if not has_others(detector) or (picture := detector.picture()) is None:
        return []
    whole = placement(canvas, picture, box)
    boxes = []
    for face in faces:
        centre = whole.right - face.x * whole.width, whole.top + face.y * whole.height
        wide, tall = (share * face.size * whole.width for share in _MARGIN)
        if shown := around(centre, wide, tall).clip(whole.clip(box).inflate(-10, -10)):
            boxes.append((face, shown))
    return [] if all(face.read for face, _ in boxes) else boxes


def draw_faces(canvas: Canvas, box: FRect, detector: Detector, choosing: bool = False) -> None:
    """While `choosing`, the faces that could be read instead are outlined too."""
    for face, place in face_boxes(canvas, box, detector):
        if face.read or choosing:
            canvas.frame(place, INK, 5 if face.read else 3)
            canvas.frame(place, GREEN if face.read else CREAM, 3 if face.read else 1)
        if face.read:
            by_gauge = place.centerx - _TAG[0] / 2 < box.left + _GAUGE_WIDTH
            label = around(place.midtop if by_gauge else place.midbottom, *_TAG).clamp(box)
            tag(canvas, label.center, label.width, "Playing", GREEN, size=READABLE)
    if choosing and detector.report.takes_shakes and not detector.report.hint:
        at = box.centerx, box.top + 46
        tag(canvas, at, min(480, box.width), "Not you? Shake your head, or F", INK, CREAM, READABLE)


def choose_next_face(detector: Detector) -> None:
    """Read the next face to the right on the screen, or the leftmost after the last."""
    faces = sorted(detector.report.faces, key=lambda face: -face.x)
    if has_others(detector):
        at = next((index for index, face in enumerate(faces) if face.read), -1)
        chosen = faces[(at + 1) % len(faces)]
        detector.choose_face(chosen.x, chosen.y)


def choose_on_focused_side(detectors: dict[int, Detector], focus: str) -> bool:
    """Read the next face on a feed that has several, and return whether there was such a feed.

    If both sides have several, the focused widget decides, since its id ends in its side's number.
    """
    crowded = [side for side, detector in detectors.items() if has_others(detector)]
    focused = [side for side in crowded if focus.endswith(str(side))]
    if crowded:
        choose_next_face(detectors[(focused or crowded)[0]])
    return bool(crowded)
