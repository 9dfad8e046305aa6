"""What a match says about the rest of the party: which bout this is, and who fights next."""

from pygame import FRect

from shadowbox.room.players import Roster
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.marks import tag
from shadowbox.ui.ring.cards import shortened
from shadowbox.ui.theme import CREAM, GOLD

_BOX = FRect(1096, 550, 172, 54)


def next_to_fight(roster: Roster) -> list[str]:
    """Both sides of the next planned bout, or else the head of the queue, or else nobody."""
    if not roster.contest.bouts:
        return [name for name in map(roster.name, roster.queue[:1]) if name in roster.audience]
    available = {person.id for person in roster.available}
    for bout in roster.contest.bouts:
        sides = set(bout.sides)
        if bout.won_by is None and len(sides & available) == 2 and sides != set(roster.ring):
            return [roster.name(side) for side in bout.sides]
    return []


def draw_next(canvas: Canvas, roster: Roster, is_final: bool) -> None:
    if is_final:
        tag(canvas, _BOX.center, _BOX.width, "The final", GOLD, size=28)
        return
    names = next_to_fight(roster)
    for index, (word, name) in enumerate(zip(("Next:", "v"), names, strict=False)):
        at = _BOX.centerx, _BOX.centery + 24 * index - 12 * (len(names) - 1)
        canvas.text(f"{word} {shortened(name, 13)}", at, 19, CREAM, width=_BOX.width)
