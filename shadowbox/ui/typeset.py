"""Text rendered to fit the room that it has."""

from typing import Literal

import pygame
from pygame import Surface

from shadowbox.ui.fonts import lettering
from shadowbox.ui.theme import INK, Colour

Align = Literal["left", "centre", "right"]
_SMALLEST_SHARE = 0.5  # of its size that a long text shrinks to before it is cut


def _render(font: pygame.Font, text: str, colour: Colour, wrap: int = 0) -> Surface:
    try:
        return font.render(text, True, colour, wraplength=wrap)
    except pygame.error:  # nothing but zero-width characters
        return Surface((1, 1), pygame.SRCALPHA)


def line(text: str, size: int, colour: Colour, width: int, display: bool) -> Surface:
    drop = max(1, size // 16) if display and colour != INK else 0
    room, smallest = width - drop, size * _SMALLEST_SHARE
    font, shown = lettering(text, size, display)
    while font.size(shown)[0] > room and size > smallest:
        size -= max(1, size // 16)
        font, shown = lettering(text, size, display)
    while font.size(shown)[0] > room and text:
        text = text[:-1]
        font, shown = lettering(f"{text}...", size, display)
    face = _render(font, shown, colour)
    if not drop:
        return face
    shadowed = Surface((face.width + drop, face.height + drop), pygame.SRCALPHA)
    shadowed.blits([(_render(font, shown, INK), (drop, drop)), (face, (0, 0))])
    return shadowed


def paragraph(
    text: str, size: int, colour: Colour, width: int, height: int, align: Align
) -> Surface:
    while True:
        font, shown = lettering(text, size, False)
        font.align = pygame.FONT_CENTER if align == "centre" else pygame.FONT_LEFT
        block = _render(font, shown, colour, width)
        if block.height <= height or size <= 8:
            return block
        size -= 1
