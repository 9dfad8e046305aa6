"""What a match shows in its corners and over an idle feed: guesses, notes and lessons."""

from collections import Counter
from collections.abc import Sequence

from pygame import FRect

from shadowbox.game.events import RevealedGuess
from shadowbox.room.players import Roster
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.marks import READABLE, draw_direction, tag
from shadowbox.ui.draw.theme import CREAM, EDGE, GOLD, GREEN, INK, MUTED, NIGHT
from shadowbox.ui.ring.layout import CORNERS

_CELLS_PER_CORNER = 6
_CELLS = [
    FRect(corner.left + 6 + 206 * column, corner.top + 3 + 34 * row, 206, 34)
    for corner in CORNERS
    for row in range(3)
    for column in range(2)
]


def draw_note(canvas: Canvas, box: FRect, words: str) -> None:
    canvas.panel(box, INK, EDGE, 2)
    canvas.paragraph(words, box.inflate(-16, -2), READABLE)


def skip_button(feed: FRect) -> FRect:
    return around((feed.centerx, feed.bottom - 40), 400, 46)


def draw_lesson(canvas: Canvas, feed: FRect, title: str, words: str, can_skip: bool) -> None:
    canvas.panel(feed, NIGHT, GOLD, 4, 4)
    canvas.shout(title, (feed.centerx, feed.top + 62), 44, GOLD, width=feed.width - 30)
    canvas.paragraph(words, FRect(feed.x + 20, feed.y + 92, feed.width - 40, 254), 35)
    if can_skip:
        tag(canvas, skip_button(feed).center, 400, "Enter skips the lesson", INK, CREAM, READABLE)


def draw_guesses(canvas: Canvas, guesses: Sequence[RevealedGuess], roster: Roster) -> int:
    """Draw each guess with its name, the longest streak first. Return how many corners it took.

    If they do not all fit, the last cells count the rest by direction.
    """
    cells, named = list(_CELLS), sorted(guesses, key=lambda guess: -guess.streak)
    best = named.pop(0) if named[0].streak > 1 else None
    corners = 1 + (len(named) + 2 * bool(best) > _CELLS_PER_CORNER)
    for box in CORNERS[:corners]:
        canvas.panel(box, INK, EDGE, 2)
    if best:
        row = cells.pop(0).union(cells.pop(0))
        canvas.panel(row, GOLD, GOLD, 1, 10)
        canvas.arrow((row.left + 18, row.centery), 26, best.direction, INK)
        words = f"{shortened(roster.name(best.person), 11)}: {best.streak} in a row!"
        canvas.shout(words, row.center, READABLE, INK, width=row.width - 76)
        canvas.star((row.right - 18, row.centery), 44, CREAM)
    shown = len(cells) if len(named) <= len(cells) else len(cells) - 4
    right = {guess.direction for guess in guesses if guess.streak}
    entries = [(g.direction, shortened(roster.name(g.person), 11)) for g in named[:shown]]
    rest = Counter(guess.direction for guess in named[shown:])
    entries += [(direction, f"{count} more") for direction, count in rest.items()]
    for cell, (direction, words) in zip(cells, entries, strict=False):
        colour = GREEN if direction in right else MUTED
        if direction in right:
            draw_direction(canvas, (cell.left + 18, cell.centery), direction, colour, 18)
        else:
            canvas.arrow((cell.left + 18, cell.centery), 28, direction, colour)
        canvas.text(words, (cell.left + 40, cell.centery), READABLE, colour, "left", 164)
    return corners


def shortened(name: str, letters: int) -> str:
    """The end of a name is kept, since that is where two similar names are told apart."""
    return name if len(name) <= letters else f"{name[: letters - 5]}...{name[-3:]}"
