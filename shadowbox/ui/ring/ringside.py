"""What a match says about the rest of the party: which bout this is, and who fights next."""

from pygame import FRect

from shadowbox.room.players import Roster
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.marks import tag
from shadowbox.ui.draw.theme import CREAM, GOLD
from shadowbox.ui.ring.cards import shortened

_BOX = FRect(1096, 550, 172, 54)


def draw_next(canvas: Canvas, roster: Roster, is_final: bool) -> None:
    if is_final:
        tag(canvas, _BOX.center, _BOX.width, "The final", GOLD, size=28)
        return
    names = list(map(roster.name, roster.next_up))
    for index, (word, name) in enumerate(zip(("Next:", "v"), names, strict=False)):
        at = _BOX.centerx, _BOX.centery + 24 * index - 12 * (len(names) - 1)
        canvas.text(f"{word} {shortened(name, 13)}", at, 19, CREAM, width=_BOX.width)
