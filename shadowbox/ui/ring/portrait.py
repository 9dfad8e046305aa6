"""A player's box on the screen: their video or their boxer, and the gauge of their head."""

import math

from pygame import FRect

from shadowbox.camera.picture import Image
from shadowbox.game.rules import Control, Direction, Head
from shadowbox.game.view import PlayerView
from shadowbox.ui.context import Context
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.marks import READABLE, tag
from shadowbox.ui.draw.shapes import VECTORS
from shadowbox.ui.draw.theme import ALARM, CREAM, EDGE, GOLD, GREEN, INK, MUTED, PLAYER
from shadowbox.ui.ring.boxer import Boxer, Stance
from shadowbox.vision.detector import Detector
from shadowbox.vision.moves import CENTRE
from shadowbox.vision.reader import Sight

_LINE = 33  # Each threshold is drawn this far from the gauge's centre.
_SIGHTS = {
    Sight.CENTRED: ("Centred", GREEN),
    Sight.AWAY: ("Re-centre", GOLD),
    Sight.NO_FACE: ("No face", ALARM),
    Sight.CALIBRATING: ("Hold still", CREAM),
}


def draw_portrait(
    canvas: Canvas,
    context: Context,
    box: FRect,
    boxer: Boxer,
    picture: Image | None,
    stance: Stance = "centre",
) -> None:
    if picture is None:
        boxer.draw_in_corner(canvas, box, context.now, stance)
    else:
        context.pictures.draw(canvas, boxer.seat, picture, box)
    canvas.frame(box, PLAYER[boxer.seat], 4)


def draw_badge(canvas: Canvas, box: FRect, player: PlayerView, has_picture: bool) -> None:
    """Anyone who is not looking by head is marked as such."""
    labels = {Control.KEYS: "Looks by keys", Control.BOT: "Bot"}
    no_picture = None if has_picture else "No picture"
    # A camera that has died leaves its last picture on the screen.
    lacks = "No camera" if player.head is Head.NO_CAMERA else no_picture
    if label := labels.get(player.control, lacks):
        width = min(44 + 15 * len(label), box.width - 20)
        tag(
            canvas,
            (box.right - 10 - width / 2, box.bottom - 28),
            width,
            label,
            INK,
            CREAM,
            READABLE,
        )


def draw_camera_problem(canvas: Canvas, box: FRect, detector: Detector) -> None:
    if problem := detector.report.problem:
        canvas.veil(box, INK, 0.86)
        words = FRect(box.x + 12, box.y + 24, box.width - 24, box.height - 68)
        canvas.paragraph(problem, words, READABLE, ALARM)


def draw_gauge(canvas: Canvas, box: FRect, detector: Detector) -> None:
    """Draw the head as a dot among its four thresholds, with the reader's state in words."""
    report = detector.report
    if report.stalled:
        return
    x, y = box.left + 82, box.bottom - 96
    sight, reach = report.reading.sight, report.reading.reach
    passed = [way for way in VECTORS if reach and reach.toward(way) >= 1]
    canvas.repeat(f"gauge {x}", (y, sight, passed), lambda: _draw_dial(canvas, x, y, sight, passed))
    if reach:
        squeeze = _LINE / max(1.0, math.hypot(reach.x, reach.y) / 1.4)
        canvas.disc((x + reach.x * squeeze, y - reach.y * squeeze), 9, _SIGHTS[sight][1], INK, 2)


def _draw_dial(canvas: Canvas, x: float, y: float, sight: Sight, passed: list[Direction]) -> None:
    label, colour = _SIGHTS[sight]
    canvas.panel(FRect(x - 74, y - 54, 148, 142), INK, EDGE, 2, 12)
    canvas.disc((x, y), _LINE * CENTRE, INK, EDGE, 2)
    for direction, (dx, dy) in VECTORS.items():
        long, thick, paint = (44, 7, GOLD) if direction in passed else (44, 3, MUTED)
        line = around((x + dx * _LINE, y + dy * _LINE), *((thick, long) if dx else (long, thick)))
        canvas.panel(line, paint, paint, 1, 1)
    if sight is Sight.NO_FACE:
        canvas.cross((x, y), 24, colour)
    canvas.shout(label, (x, y + 66), READABLE, colour, width=140)


def draw_hint(canvas: Canvas, box: FRect, detector: Detector) -> None:
    if detector.report.hint:
        words = FRect(box.left + 12, box.top + 30, box.width - 24, 74)
        canvas.panel(words, ALARM)
        canvas.paragraph(detector.report.hint, words.inflate(-16, -4), READABLE, INK)
