"""The system here has one font, which the test makes, and which has only four Asian letters."""

import pygame
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from shadowbox.ui.draw import fonts, typeset

LETTERS = "王明さケ"
WHITE = (255, 255, 255)


@pytest.fixture(autouse=True)
def solid_font(window, tmp_path, monkeypatch):
    """Each letter is a solid square, which no other letter and no missing-letter box contains."""
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    for corner in ((100, 800), (900, 800), (900, 0)):
        pen.lineTo(corner)
    pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder([".notdef", "square"])
    font.setupCharacterMap(dict.fromkeys(map(ord, LETTERS), "square"))
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "square": pen.glyph()})
    font.setupHorizontalMetrics({".notdef": (1000, 0), "square": (1000, 100)})
    font.setupHorizontalHeader(ascent=900, descent=-100)
    font.setupNameTable({"familyName": "Solid", "styleName": "Bold"})
    font.setupOS2()
    font.setupPost()
    font.save(path := str(tmp_path / "solid.ttf"))
    monkeypatch.setattr(pygame.font, "match_font", lambda *_, **__: path)
    fonts.forget_fonts()
    yield
    fonts.forget_fonts()


def squares(surface, size):
    shapes = pygame.mask.from_surface(surface).connected_components(size * size // 2)
    return sum(
        s.count() == s.get_bounding_rects()[0].w * s.get_bounding_rects()[0].h for s in shapes
    )


@pytest.mark.parametrize("size", [14, 30])
@pytest.mark.parametrize(
    "text", [LETTERS, f"Ёжикович{LETTERS}★", "Up: 王明, Łukasz, さケ and Ёжик"]
)
def test_every_letter_is_drawn_in_labels_and_paragraphs(text, size):
    assert squares(typeset.line(text, size, WHITE, 900, display=False), size) == len(LETTERS)
    block = typeset.paragraph(text, size, WHITE, size * 12, 400, "centre")
    assert squares(block, size) == len(LETTERS)
    assert block.width <= size * 12
