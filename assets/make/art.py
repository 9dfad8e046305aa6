"""The logo, icon, gloves and boxers. Coordinates are on a 100-unit sheet."""

import math
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFont

from shadowbox.ui.theme import CREAM, GOLD, INK, PLAYER, blend

_SHADOW, _SHADOW_LIT = (58, 44, 110), (86, 68, 152)
_OVERSAMPLE = 3
_TURNS = {"centre": (0, 0), "left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def _curve(points):
    """A closed Catmull-Rom curve through the points."""
    p = np.array(points, float)
    a, b, c, d = (np.roll(p, shift, axis=0)[:, None] for shift in (1, 0, -1, -2))
    t = np.linspace(0, 1, 16, endpoint=False)[None, :, None]
    curve = (
        2 * b + (c - a) * t + (2 * a - 5 * b + 4 * c - d) * t**2 + (3 * b - a - 3 * c + d) * t**3
    )
    return curve.reshape(-1, 2) / 2


def _oval(x, y, rx, ry):
    return [(x + rx * math.cos(a), y + ry * math.sin(a)) for a in np.arange(12) * math.pi / 6]


def _mirrored(half):
    return half + [(100 - x, y) for x, y in reversed(half) if x != 50]


def _moved(points, dx, dy):
    return [(x + dx, y + dy) for x, y in points]


class Sheet:
    def __init__(self, pixels, height=100):
        self._size = pixels, round(pixels * height / 100)
        self._unit = pixels * _OVERSAMPLE / 100
        self.image = Image.new("RGBA", [n * _OVERSAMPLE for n in self._size], (*INK, 0))
        self._draw = ImageDraw.Draw(self.image)

    def line(self, points, colour, width):
        pixels = [tuple(p) for p in np.array(points) * self._unit]
        radius = width * self._unit / 2
        self._draw.line(pixels, colour, round(2 * radius))
        for x, y in pixels:
            self._draw.ellipse((x - radius, y - radius, x + radius, y + radius), colour)

    def shape(self, points, colour, outline=2.0, shade=None, smooth=True):
        """`shade` fills the side that is away from the light."""
        path = _curve(points) if smooth else np.array(points, float)
        if outline:
            self.line([*path, path[0]], INK, 2 * outline)
        mask = self._mask(path)
        self.image.paste((*(shade or colour), 255), mask=mask)
        if shade:
            lit = ImageChops.multiply(mask, self._mask(path - (4.5, 4.5)))
            self.image.paste((*colour, 255), mask=lit)

    def _mask(self, path):
        mask = Image.new("L", self.image.size)
        ImageDraw.Draw(mask).polygon([tuple(p) for p in path * self._unit], 255)
        return mask

    def finished(self):
        return self.image.resize(self._size, Image.Resampling.BOX)


def _tones(colour):
    return blend(colour, INK, 0.3), blend(colour, (255, 255, 255), 0.55)


def glove(colour):
    """Knuckles up."""
    dark, light = _tones(colour)
    sheet = Sheet(640)
    cuff = [(33, 68), (52, 67), (71, 68), (71, 80), (70, 93), (52, 96), (34, 93), (33, 80)]
    sheet.shape(cuff, colour, shade=dark)
    sheet.shape([(32.5, 78), (71.5, 78), (71, 87), (33, 87)], CREAM, 1.1, smooth=False)
    fist = [
        (33, 69),
        (25, 48),
        (24, 24),
        (36, 8),
        (58, 5),
        (78, 13),
        (85, 34),
        (81, 55),
        (71, 70),
        (52, 73),
    ]
    sheet.shape(fist, colour, shade=dark)
    thumb = [(36, 68), (22, 62), (13, 49), (14, 37), (23, 34), (32, 42), (41, 52), (43, 62)]
    sheet.shape(thumb, colour, 1.7, shade=dark)
    sheet.shape([(34, 23), (41, 14), (55, 11), (62, 13), (54, 17), (44, 20), (37, 27)], light, 0)
    star = [
        (60 + r * math.sin(a), 42 - r * math.cos(a))
        for a, r in zip(np.arange(10) * math.pi / 5, [12, 5.2] * 5, strict=True)
    ]
    sheet.shape(star, CREAM, 0, smooth=False)
    return sheet.finished()


def head(colour, pose):
    dark, light = _tones(colour)
    x, y = _TURNS.get(pose, (0, 0))
    sheet = Sheet(640)
    helmet = _mirrored([(50, 7), (29, 12), (17, 29), (15, 54), (21, 76), (35, 89), (50, 92)])
    sheet.shape(helmet, colour, shade=dark)
    for side in (-1, 1):
        if side != x:
            ear = 50 + side * 35 + 13 * x, 54 - 3 * y
            sheet.shape(_oval(*ear, 6.5 + 2.5 * abs(x), 12), dark, 1.5)
            sheet.shape(_oval(*ear, 2.2 + abs(x), 5.5), INK, 0)
    sheet.shape(
        _moved([(28, 24), (36, 15), (50, 12), (52, 15), (40, 19), (31, 27)], 0, min(y, 0) * 2),
        light,
        0,
    )

    def on_face(points, depth=0.0):
        """Nearer features move further, which is what makes it a turn and not a slide."""
        narrow, flat = 1 - 0.2 * abs(x), 1 - 0.17 * abs(y)
        return [
            (
                50 + (px - 50) * narrow + x * (13 + depth),
                60 + (py - 60) * flat + y * (11 + depth) - 3 * (y < 0),
            )
            for px, py in points
        ]

    face = _mirrored([(50, 37), (36, 34), (26, 41), (26, 57), (33, 68), (36, 82), (50, 89)])
    sheet.shape(on_face(face), _SHADOW_LIT, 1.7, shade=_SHADOW)
    for side in (-1, 1):

        def pair(points, side=side):
            return on_face([(50 + side * px, py) for px, py in points], 3)

        if pose == "hit":
            sheet.line(pair([(7, 45), (17, 55)]), CREAM, 3)
            sheet.line(pair([(17, 45), (7, 55)]), CREAM, 3)
        else:
            sheet.shape(
                pair([(4.5, 51), (12, 47.5), (19.5, 44.5), (19, 52), (13, 56), (7, 55)]), CREAM, 0.6
            )
            sheet.shape(_moved(pair(_oval(11.5, 51.6, 2.6, 3)), 2.6 * x, 1.5 * y), INK, 0)
            sheet.line(pair([(4, 49), (20.5, 42.5)]), INK, 2.6)
    sheet.shape(on_face([(50, 56), (54, 63), (50, 65.5), (46, 63)], 6), _SHADOW, 0.5)
    grin = _mirrored([(50, 72.5), (41, 71), (42, 77), (50, 80)])
    mouth = _oval(50, 76, 5, 6) if pose == "hit" else grin
    sheet.shape(on_face(mouth, 3), INK if pose == "hit" else CREAM, 1.0)
    return sheet.finished()


def body(colour):
    dark, _ = _tones(colour)
    sheet = Sheet(1000, height=46)
    torso = _mirrored([(50, 3), (41, 4), (38, 12), (24, 16), (11, 23), (6, 38), (6, 60), (50, 64)])
    sheet.shape(torso, _SHADOW_LIT, 1.2, shade=_SHADOW)
    vest = _mirrored(
        [(50, 26), (41, 22), (36, 14), (29, 15.5), (28, 30), (24, 44), (25, 62), (50, 64)]
    )
    sheet.shape(vest, colour, 1.0, shade=dark)
    return sheet.finished()


def _lettering(text, font, fill, stroke):
    left, top, right, bottom = font.getbbox(text, stroke_width=stroke)
    image = Image.new("RGBA", (right - left + stroke, bottom - top + stroke), (*INK, 0))
    draw = ImageDraw.Draw(image)
    for drop in range(stroke + 1):
        draw.text((drop - left, drop - top), text, INK, font, stroke_width=stroke, stroke_fill=INK)
    face = Image.new("L", image.size)
    ImageDraw.Draw(face).text((-left, -top), text, 255, font)
    image.paste((*blend(fill, (255, 110, 40), 0.3), 255), mask=face)
    ImageDraw.Draw(face).rectangle((0, image.height * 0.54, *image.size), 0)
    image.paste((*fill, 255), mask=face)
    return image


def logo(font_path):
    font = ImageFont.truetype(font_path, 300)
    words = [_lettering("SHADOW", font, CREAM, 20), _lettering("BOX", font, GOLD, 20)]
    width = sum(word.width for word in words) - 50
    image = Image.new("RGBA", (width + 40, 380), (*INK, 0))
    bars = ImageDraw.Draw(image)
    for colour, (start, end) in zip(
        PLAYER, ((20, width * 0.64), (width * 0.66, width - 30)), strict=True
    ):
        bars.polygon(
            [(start + 10, 305), (end + 10, 305), (end, 360), (start, 360)], colour, INK, 12
        )
    image.alpha_composite(words[0], (20, 10))
    image.alpha_composite(words[1], (words[0].width - 30, 10))
    return image


def icon():
    sheet = Sheet(256)
    sheet.shape(_oval(50, 50, 46, 46), GOLD, 3)
    image = sheet.finished()
    fist = (
        glove(PLAYER[0])
        .rotate(-35, Image.Resampling.BICUBIC)
        .resize((216, 216), Image.Resampling.LANCZOS)
    )
    image.alpha_composite(fist, (16, 22))
    return image


def make(folder: Path) -> None:
    pictures = {"logo": logo(folder / "display.ttf"), "icon": icon()}
    for seat, colour in enumerate(PLAYER):
        pictures |= {f"glove{seat}": glove(colour), f"body{seat}": body(colour)}
        pictures |= {f"head{seat}-{pose}": head(colour, pose) for pose in (*_TURNS, "hit")}
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.png", optimize=True)
