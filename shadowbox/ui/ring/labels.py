"""Labels over the feeds: each player's role, and what they chose."""

from shadowbox.game.events import Reveal
from shadowbox.game.rules import Direction, Seat, other
from shadowbox.game.view import View
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.marks import READABLE, draw_direction, tag
from shadowbox.ui.draw.shapes import VECTORS
from shadowbox.ui.draw.theme import ALARM, CREAM, GOLD, INK
from shadowbox.ui.ring.hud import sided
from shadowbox.ui.ring.layout import FEEDS


def draw_choice(canvas: Canvas, seat: Seat, reveal: Reveal) -> None:
    looked = seat == reveal.looker
    direction = reveal.look if looked else reveal.pick
    at = sided(seat, 496), FEEDS[seat].top + 92
    draw_direction(canvas, at, direction, GOLD if reveal.hit else CREAM, 58)
    tag(canvas, (at[0], at[1] + 76), 150, "Looked" if looked else "Pointed", INK, CREAM, READABLE)


def draw_hot_side(canvas: Canvas, looker: Seat, hot: Direction) -> None:
    """Light the edge of the Looker's feed that lies the hot way."""
    feed, (dx, dy) = FEEDS[looker], VECTORS[hot]
    at = feed.centerx + dx * feed.width / 2, feed.centery + dy * feed.height / 2
    canvas.panel(around(at, *((28, feed.height) if dx else (feed.width, 28))), ALARM, GOLD, 4, 6)


def draw_roles(canvas: Canvas, view: View, crossed: float) -> None:
    """`crossed` is how far the tags have come from the other side, from 0 to 1."""
    for seat, role, fill in ((view.looker, "Looker", CREAM), (view.pointer, "Pointer", GOLD)):
        start, end = FEEDS[other(seat)].centerx, FEEDS[seat].centerx
        at = start + (end - start) * crossed, 104
        tag(canvas, at, 210, role, fill, size=32)
        if role == "Pointer":
            glove = f"glove{seat if crossed > 0.5 else other(seat)}"
            canvas.art(glove, (at[0] - 116, 102), 62, -25)
