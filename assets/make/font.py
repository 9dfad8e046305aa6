"""Makes the display font.

Each letter is a few strokes on a 4 by 6 grid. An eight-sided pen is swept along them, and the
result is slanted.
"""

import unicodedata
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

_RING = "1,0 0,1 0,5 1,6 3,6 4,5 4,1 3,0 1,0"
_BOWL = "0,0 0,6 3,6 4,5 4,3.5 3,2.5 0,2.5"
STROKES = {
    "A": "0,0 0,4.8 1.2,6 2.8,6 4,4.8 4,0; 0,2.2 4,2.2",
    "B": "0,0 0,6 3,6 3.8,5.2 3.8,4 3,3.1 0,3.1; 3,3.1 4,2.1 4,1 3,0 0,0",
    "C": "4,4.7 4,5 3,6 1,6 0,5 0,1 1,0 3,0 4,1 4,1.3",
    "D": "0,0 0,6 2.6,6 4,4.6 4,1.4 2.6,0 0,0",
    "E": "3.5,6 0,6 0,0 3.5,0; 0,3.05 2.8,3.05",
    "F": "3.5,6 0,6 0,0; 0,2.8 2.8,2.8",
    "G": "4,5 3,6 1,6 0,5 0,1 1,0 3,0 4,1 4,2.7 2.5,2.7",
    "H": "0,0 0,6; 4,0 4,6; 0,3 4,3",
    "I": "0,0 0,6",
    "J": "3.6,6 3.6,1 2.6,0 1,0 0,1 0,1.6",
    "K": "0,0 0,6; 4,6 1.6,3.1 4,0; 0,3.1 1.6,3.1",
    "L": "0,6 0,0 3.4,0",
    "M": "0,0 0,6 0.4,6 2.8,2 5.2,6 5.6,6 5.6,0",
    "N": "0,0 0,6 0.3,6 3.9,0 4.2,0 4.2,6",
    "O": _RING,
    "P": _BOWL,
    "Q": _RING + "; 2.6,1.4 4.2,-0.7",
    "R": _BOWL + "; 2.3,2.5 4,0",
    "S": "4,5 3,6 1,6 0,5 0,4 0.9,3.1 3.1,2.9 4,2 4,1 3,0 1,0 0,1",
    "T": "0,6 4,6; 2,6 2,0",
    "U": "0,6 0,1 1,0 3,0 4,1 4,6",
    "V": "0,6 1.9,0 2.3,0 4.2,6",
    "W": "0,6 0,0 0.4,0 2.8,4 5.2,0 5.6,0 5.6,6",
    "X": "0,0 4,6; 0,6 4,0",
    "Y": "0,6 2,2.6 4,6; 2,2.6 2,0",
    "Z": "0,6 3.8,6 3.8,5.5 0,0.5 0,0 3.8,0",
    "0": "1,0 0,1 0,5 1,6 2.6,6 3.6,5 3.6,1 2.6,0 1,0",
    "1": "0,5 1.3,6 1.6,6 1.6,0",
    "2": "0,5 1,6 2.7,6 3.7,5 3.7,3.9 0,0.8 0,0 3.7,0",
    "3": "0,5.2 0.8,6 2.7,6 3.7,5 3.7,4 2.8,3.1 1.6,3.1; 2.8,3.1 3.7,2.1 3.7,1 2.7,0 0.8,0 0,0.8",
    "4": "0,6 0,2.2 4,2.2; 3.3,6 3.3,0",
    "5": "3.6,6 0,6 0,3.4 2.7,3.4 3.7,2.4 3.7,1 2.7,0 0.8,0 0,0.7",
    "6": "3.2,6 1,6 0,5 0,1 1,0 2.7,0 3.7,1 3.7,2.4 2.7,3.3 0,3.3",
    "7": "0,6 3.7,6 3.7,5.3 1.3,0",
    "8": "1,3 0,4 0,5 1,6 2.7,6 3.7,5 3.7,4 2.7,3 1,3 0,2 0,1 1,0 2.7,0 3.7,1 3.7,2 2.7,3",
    "9": "0.5,0 2.7,0 3.7,1 3.7,5 2.7,6 1,6 0,5 0,3.6 1,2.7 3.7,2.7",
    ".": "0,0 0,0.1",
    ",": "0.3,0.2 0,-0.9",
    ":": "0,0.4 0,0.5; 0,4 0,4.1",
    "!": "0,6 0,2.5; 0,0 0,0.1",
    "?": "0,5.2 0.8,6 2.6,6 3.5,5.1 3.5,4.2 1.6,2.7 1.6,2.4; 1.6,0 1.6,0.1",
    "'": "0,6 0,4.7",
    "-": "0,2.8 2,2.8",
    "_": "0,-0.6 3.4,-0.6",
    "+": "0,3 3.6,3; 1.8,1.2 1.8,4.8",
    "/": "0,-0.2 2.4,6.2",
    "(": "1.2,6.4 0,5 0,1 1.2,-0.4",
    ")": "0,6.4 1.2,5 1.2,1 0,-0.4",
    "&": "4.2,0 0.6,4.2 0.6,5.2 1.4,6 2.4,6 3.1,5.2 3.1,4.6 0,2.2 0,1 1,0 2.4,0 4.3,2.6",
    "%": "0.4,0 4,6; 0,5 0,5.8; 4.4,0.2 4.4,1",
    "=": "0,1.8 3,1.8; 0,4.2 3,4.2",
    '"': "0,6 0,4.7; 2.4,6 2.4,4.7",
    "\N{RIGHT SINGLE QUOTATION MARK}": "0.3,6 0,4.7",
    "¡": "0,0 0,3.5; 0,5.9 0,6",
    "Æ": "0,0 0,4.8 1.2,6 6.4,6; 3.2,6 3.2,0 6.4,0; 0,3 5.8,3",
    "Œ": "6.4,6 1,6 0,5 0,1 1,0 6.4,0; 3.2,6 3.2,0; 3.2,3 5.8,3",
    "Þ": "0,0 0,6; 0,4.6 3,4.6 4,3.8 4,2.3 3,1.5 0,1.5",
    "Ł": "0.9,6 0.9,0 4.2,0; 0,2.4 2.8,4",
    "Ħ": "0.6,0 0.6,6; 4.6,0 4.6,6; 0.6,2.2 4.6,2.2; 0,4.6 5.2,4.6",
    "Ŧ": "0,6 4,6; 2,6 2,0; 0.8,3 3.2,3",
    "Ŋ": "0,0 0,6 3,6 4,5 4,0 3,-1 2,-1",
    "Ə": "0,5 1,6 3,6 4,5 4,1 3,0 1,0 0,1 0,3 4,3",
    **dict.fromkeys("ĐÐ", "1,0 1,6 3.6,6 5,4.6 5,1.4 3.6,0 1,0; 0,3 2.4,3"),
    " ": "",
}
THIN_STROKES = {"Ø": ("O", "-0.4,-0.9 4.4,6.9"), "Ŀ": ("L", "2.8,3.4 3,3.4")}
# Accents use a thinner pen. Their x is measured from the letter's middle, and their y from just
# above its top or just below its foot.
ABOVE = {
    "GRAVE ACCENT": "-1,1 0.6,0",
    "ACUTE ACCENT": "-0.6,0 1,1",
    "CIRCUMFLEX ACCENT": "-1.4,0 0,1 1.4,0",
    "CARON": "-1.4,1 0,0 1.4,1",
    "TILDE": "-1.7,0.1 -0.7,0.9 0.7,0.1 1.7,0.9",
    "MACRON": "-1.6,0.3 1.6,0.3",
    "BREVE": "-1.5,1 -0.9,0 0.9,0 1.5,1",
    "DOT ABOVE": "-0.2,0.2 0.2,0.2 0.2,0.7 -0.2,0.7",
    "DIAERESIS": "-1.4,0.2 -1,0.2 -1,0.7 -1.4,0.7; 1.4,0.2 1,0.2 1,0.7 1.4,0.7",
    "RING ABOVE": "-0.5,-0.6 -1.1,0.2 -0.5,1 0.5,1 1.1,0.2 0.5,-0.6 -0.5,-0.6",
    "DOUBLE ACUTE ACCENT": "-1.4,0 -0.5,1; 0.7,0 1.6,1",
    "HOOK ABOVE": "-0.6,1 0.8,1 0.8,0.4 0,0",
}
BELOW = {
    "CEDILLA": "0,1 0,0.2 0.8,-0.2 0.4,-0.6 -0.7,-0.6",
    "OGONEK": "1.8,1 1,-0.1 1.4,-0.6 2.2,-0.6",
    "DOT BELOW": "-0.2,-0.1 0.2,-0.1 0.2,-0.5 -0.2,-0.5",
    "COMMA BELOW": "0.2,0 -0.2,-0.6",
    "MACRON BELOW": "-1.6,-0.2 1.6,-0.2",
    "HORN": "2.4,6.6 3.6,7.2 3.6,8.2",
}
_CELL = np.array([84, 96])
_PEN = np.array([[80, 42], [50, 72], [-50, 72], [-80, 42]])
_PEN = np.vstack([_PEN, -_PEN])
_SLANT = 0.18
_GAP = 62
_THIN = 0.55


def _lines(strokes, origin=(0, 0), squeeze=1.0, pen=1.0):
    """Return each stroke's pen size and points, in font units."""
    return [
        (pen, _CELL * (np.array([p.split(",") for p in s.split()], float) * (1, squeeze) + origin))
        for s in filter(None, strokes.split("; "))
    ]


def _letter(letter):
    """Return the letter's lines, or None if we have no strokes for some part of it."""
    base, *marks = unicodedata.normalize("NFD", letter)
    base, extra = THIN_STROKES.get(base, (base, ""))
    names = [unicodedata.name(mark).removeprefix("COMBINING ") for mark in marks]
    if base not in STROKES or not set(names) <= ABOVE.keys() | BELOW.keys():
        return None
    above = [name for name in names if name in ABOVE]
    height = 4.4 if len(above) > 1 else 6  # Two accents need a shorter letter.
    lines = _lines(STROKES[base], squeeze=height / 6)
    middle = max((points[:, 0].max() for _, points in lines), default=0) / _CELL[0] / 2
    lines += _lines(extra, pen=_THIN)
    for level, name in enumerate(above):
        lines += _lines(ABOVE[name], (middle, height + 1.6 + 1.6 * level), pen=_THIN)
    for name in sorted(set(names) - set(above)):
        lines += _lines(BELOW[name], (middle, -1.6), pen=_THIN)
    return lines


def _glyph(lines):
    pen = TTGlyphPen(None)
    for size, points in lines:
        for start, end in pairwise(points):
            swept = np.vstack([start + size * _PEN, end + size * _PEN])
            swept += np.array([80 + _GAP / 2, 72])
            swept[:, 0] += _SLANT * (swept[:, 1] - 200)
            hull = cv2.convexHull(swept.round().astype(np.int32), clockwise=True)[:, 0].tolist()
            pen.moveTo(hull[0])
            for corner in hull[1:]:
                pen.lineTo(corner)
            pen.closePath()
    right = max((points[:, 0].max() for size, points in lines if size == 1), default=60)
    return pen.glyph(), round(right + 160 + _GAP)


def make(path: Path) -> None:
    latin = map(chr, (*range(0xC0, 0x250), *range(0x1E00, 0x1F00)))
    wanted = [*STROKES, *(letter for letter in latin if letter.isupper())]
    letters = {c: lines for c in wanted if (lines := _letter(c)) is not None}
    drawn = {".notdef": _glyph([])} | {f"u{ord(c):04X}": _glyph(letters[c]) for c in letters}
    builder = FontBuilder(1000, isTTF=True)
    # The dates are fixed so that every run makes the same bytes.
    builder.updateHead(created=3_850_000_000, modified=3_850_000_000)
    builder.font.recalcTimestamp = False
    builder.setupGlyphOrder(list(drawn))
    # A small letter is drawn as its capital, so the phones' page can keep its text as it is.
    capitals = {c.lower(): c for c in letters if len(c.lower()) == 1} | {c: c for c in letters}
    builder.setupCharacterMap({ord(c): f"u{ord(capital):04X}" for c, capital in capitals.items()})
    builder.setupGlyf({name: glyph for name, (glyph, _) in drawn.items()})
    builder.setupHorizontalMetrics({name: (width, g.xMin) for name, (g, width) in drawn.items()})
    builder.setupHorizontalHeader(ascent=945, descent=-225)
    builder.setupNameTable({"familyName": "Shadowbox Display", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(path)
