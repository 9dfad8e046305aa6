"""Text rendered to fit the room that it has."""

from typing import Literal

import pygame
from pygame import Surface

from shadowbox.ui.draw.fonts import lettering, pieces, runs
from shadowbox.ui.theme import INK, Colour

Align = Literal["left", "centre", "right"]
_SMALLEST_SHARE = 0.5  # a long text shrinks to this share of its size before it is cut


def _render(font: pygame.Font, text: str, colour: Colour, wrap: int = 0) -> Surface:
    try:
        return font.render(text, True, colour, wraplength=wrap)
    except pygame.error:  # the text has only zero-width characters
        return Surface((1, 1), pygame.SRCALPHA)


def line(text: str, size: int, colour: Colour, width: int, display: bool) -> Surface:
    def too_wide(words: str) -> bool:
        lettered = (lettering(piece, size, display) for piece in pieces(words, display))
        return sum(font.size(shown)[0] for font, shown in lettered) > width - drop

    drop = max(1, size // 16) if display and colour != INK else 0
    smallest = size * _SMALLEST_SHARE
    while too_wide(text) and size > smallest:
        size -= max(1, size // 16)
    while too_wide(text) and len(text) > len("..."):
        text = f"{text[:-4]}..."
    face = _side_by_side(text, size, colour, display)
    if not drop:
        return face
    shadowed = Surface((face.width + drop, face.height + drop), pygame.SRCALPHA)
    shadowed.blits([(_side_by_side(text, size, INK, display), (drop, drop)), (face, (0, 0))])
    return shadowed


def _side_by_side(text: str, size: int, colour: Colour, display: bool) -> Surface:
    lettered = [lettering(piece, size, display) for piece in pieces(text, display)]
    faces = [_render(font, shown, colour) for font, shown in lettered]
    if len(faces) == 1:
        return faces[0]
    baseline = max(font.get_ascent() for font, _ in lettered)
    left, placed = 0, []
    for (font, _), face in zip(lettered, faces, strict=True):
        placed.append((face, face.get_rect(topleft=(left, baseline - font.get_ascent()))))
        left += face.width
    whole = Surface((left, max(place.bottom for _, place in placed)), pygame.SRCALPHA)
    whole.blits(placed)
    return whole


def paragraph(
    text: str, size: int, colour: Colour, width: int, height: int, align: Align
) -> Surface:
    if len(runs(text)) > 1:  # mixed directions cannot be wrapped
        return line(text, size, colour, width, display=False)
    while True:
        font, shown = lettering(text, size, False)
        font.align = pygame.FONT_CENTER if align == "centre" else pygame.FONT_LEFT
        block = _render(font, shown, colour, width)
        if block.height <= height or size <= 8:
            return block
        size -= 1
