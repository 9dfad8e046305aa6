"""Cards that take the place of the recent moves: a lesson, who guessed right, and a warning."""

from dataclasses import dataclass
from typing import Protocol

from pygame import FRect

from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.marks import tag
from shadowbox.ui.draw.theme import CREAM, GOLD, GREEN, INK, MUTED, NIGHT
from shadowbox.ui.ring.layout import CORNERS

SKIP_LESSON = around((CORNERS[0].centerx, 688), 300, 40)
_NAMES_PER_CARD = 12
# For up to so many names, a card has these columns and rows, this size and this many letters.
_GRIDS = {2: (1, 2, 27, 24), 6: (2, 3, 20, 16), _NAMES_PER_CARD: (3, 4, 16, 13)}


class Card(Protocol):
    def draw(self, canvas: Canvas, box: FRect) -> None: ...


@dataclass(frozen=True)
class LessonTitle:
    title: str
    can_skip: bool

    def draw(self, canvas: Canvas, box: FRect) -> None:
        canvas.panel(box, NIGHT, GOLD, 4)
        y = box.top + 34 if self.can_skip else box.centery
        canvas.shout(self.title, (box.centerx, y), 32, GOLD, width=box.width - 30)
        if self.can_skip:
            tag(canvas, SKIP_LESSON.center, 300, "Enter skips the lesson", INK, CREAM, 21)


@dataclass(frozen=True)
class Explanation:
    words: str

    def draw(self, canvas: Canvas, box: FRect) -> None:
        canvas.panel(box, NIGHT, GOLD, 4)
        canvas.paragraph(self.words, box.inflate(-24, -10), 20)


@dataclass(frozen=True)
class Guessers:
    title: str
    names: tuple[str, ...]

    def draw(self, canvas: Canvas, box: FRect) -> None:
        canvas.panel(box, NIGHT, GREEN if self.names else MUTED, 3)
        if not self.names:
            canvas.shout(self.title, box.center, 28, MUTED, width=box.width - 30)
            return
        canvas.shout(self.title, (box.centerx, box.top + 17), 20, GREEN)
        columns, rows, size, letters = next(g for n, g in _GRIDS.items() if len(self.names) <= n)
        width, height = (box.width - 16) / columns, (box.height - 34) / rows
        for index, name in enumerate(self.names):
            row, column = divmod(index, columns)
            at = box.left + 8 + width * (column + 0.5), box.top + 29 + height * (row + 0.5)
            canvas.text(shortened(name, letters), at, size, CREAM, width=width - 8)


def guess_cards(right: list[str]) -> dict[int, Card]:
    """The cards that name those who guessed the pick, by the corner that each goes in."""
    if not right:
        return {0: Guessers("Nobody saw it coming", ())}
    first, rest = tuple(right[:_NAMES_PER_CARD]), tuple(right[_NAMES_PER_CARD:])
    cards: dict[int, Card] = {0: Guessers("Saw it coming: +1", first)}
    return cards | {1: Guessers("And so did", rest)} if rest else cards


def shortened(name: str, letters: int) -> str:
    """The end of a name is kept, since that is where two similar names are told apart."""
    return name if len(name) <= letters else f"{name[: letters - 5]}...{name[-3:]}"
