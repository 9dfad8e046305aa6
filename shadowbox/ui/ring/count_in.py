"""Before a game: the versus card or the state of the match, and the count."""

from shadowbox.game.rules import SEATS
from shadowbox.game.view import View
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.marks import READABLE, tag
from shadowbox.ui.draw.theme import ALARM, CREAM, GOLD, INK, MIDDLE, PLAYER, count_of, ease
from shadowbox.ui.ring.hud import sided
from shadowbox.ui.ring.layout import BOTTOM

_SLIDE_S = 0.25
_CARD_Y = 474


def draw_count_in(canvas: Canvas, view: View, captions: list[str], age_s: float) -> None:
    """`captions` has a line about each fighter."""
    away = 1 - ease(age_s / _SLIDE_S)
    if view.score == (0, 0):
        for seat in SEATS:
            x = sided(seat, 306 - 620 * away)
            canvas.plate(around((x, _CARD_Y), 600, 128), PLAYER[seat], CREAM, 5)
            canvas.shout(view.names[seat], (x, _CARD_Y - 16), 72, INK, width=470)
            canvas.text(captions[seat], (x, _CARD_Y + 38), READABLE, INK, width=470)
        canvas.star((MIDDLE, _CARD_Y), 180, GOLD, 12, 0.76)
        canvas.shout("VS", (MIDDLE, _CARD_Y), 72, INK)
    else:
        fill = ALARM if view.on_match_point else GOLD
        tag(canvas, (MIDDLE - 1200 * away, _CARD_Y), 1100, _stakes(view), fill, size=72)
    canvas.disc((MIDDLE, 262), 92, INK, GOLD, 8)
    canvas.shout(str(count_of(view.count_in_s)), (MIDDLE, 262), 150, GOLD)


def draw_billing(canvas: Canvas, title: str, line: str) -> None:
    canvas.plate(BOTTOM, GOLD, CREAM, 4)
    canvas.shout(title, (MIDDLE, BOTTOM.top + 36), 56, INK)
    canvas.text(line, (MIDDLE, BOTTOM.top + 81), 34, INK, width=BOTTOM.width - 80)


def _stakes(view: View) -> str:
    match view.on_match_point:
        case [seat]:
            return f"Match point: {view.names[seat]}"
        case [_, _]:
            return "Final game"
    return f"Game {sum(view.score) + 1}"
