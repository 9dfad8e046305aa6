"""Text rendered to fit the room that it has."""

from typing import Literal

import pygame
from pygame import Surface

from shadowbox.ui.draw.fonts import drawable, fits_one_font, lettering, pieces, runs
from shadowbox.ui.draw.theme import INK, Colour

Align = Literal["left", "centre", "right"]
_SMALLEST_SHARE = 0.5  # A long text shrinks to this share of its size before it is cut.


def _render(font: pygame.Font, text: str, colour: Colour, wrap: int = 0) -> Surface:
    try:
        return font.render(text, True, colour, wraplength=wrap)
    except pygame.error:  # The text has only zero-width characters.
        return Surface((1, 1), pygame.SRCALPHA)


def _width(text: str, size: int, display: bool) -> int:
    lettered = (lettering(piece, size, display) for piece in pieces(text, display))
    return sum(font.size(shown)[0] for font, shown in lettered)


def line(text: str, size: int, colour: Colour, width: int, display: bool) -> Surface:
    def too_wide(words: str) -> bool:
        return _width(words, size, display) > width - drop

    text = drawable(text)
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
    text = drawable(text)
    if len(runs(text)) > 1:  # Text that runs in both directions cannot be wrapped.
        return line(text, size, colour, width, display=False)
    wrap = _wrap_in_one_font if fits_one_font(text) else _wrap_in_several_fonts
    while True:
        block = wrap(text, size, colour, width, align)
        if block.height <= height or size <= 8:
            return block
        size -= 1


def _wrap_in_one_font(text: str, size: int, colour: Colour, width: int, align: Align) -> Surface:
    font, shown = lettering(text, size, False)
    font.align = pygame.FONT_CENTER if align == "centre" else pygame.FONT_LEFT
    return _render(font, shown, colour, width)


def _wrap_in_several_fonts(
    text: str, size: int, colour: Colour, width: int, align: Align
) -> Surface:
    """SDL wraps in one font only, so a text with names in several scripts is wrapped here."""
    lines: list[str] = []
    for given in text.splitlines():
        first, *words = given.split(" ")
        lines.append(first)
        for word in words:
            if _width(longer := f"{lines[-1]} {word}", size, False) <= width:
                lines[-1] = longer
            else:
                lines.append(word)
    faces = [line(words or " ", size, colour, width, display=False) for words in lines]
    block = Surface((max(f.width for f in faces), sum(f.height for f in faces)), pygame.SRCALPHA)
    top = 0
    for face in faces:
        block.blit(face, ((block.width - face.width) // 2 if align == "centre" else 0, top))
        top += face.height
    return block
