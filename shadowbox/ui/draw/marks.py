"""Small labels that many scenes share."""

from pygame import FRect

from shadowbox.game.rules import Direction
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.theme import CREAM, GOLD, INK, Colour

READABLE = 28  # Text of this size can be read from a sofa.


def tag(
    canvas: Canvas,
    at: tuple[float, float],
    width: float,
    text: str,
    fill: Colour,
    colour: Colour = INK,
    size: float = 24,
) -> None:
    canvas.plate(around(at, width, size * 1.6), fill, colour if fill == INK else INK, 2)
    canvas.shout(text, at, size, colour, width=width - size)


def draw_direction(
    canvas: Canvas, at: tuple[float, float], direction: Direction, colour: Colour, radius: float
) -> None:
    canvas.disc(at, radius, colour)
    canvas.arrow(at, radius * 1.35, direction, INK)


def draw_notice(canvas: Canvas, box: FRect, text: str) -> None:
    canvas.panel(box, INK, GOLD)
    canvas.paragraph(text, box.inflate(-40, -8), 32, CREAM)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
