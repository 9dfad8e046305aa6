"""Outlined, shaded shapes on a sheet that is 100 units wide."""

import math

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from shadowbox.ui.draw.theme import INK, blend

_OVERSAMPLE = 3


def _curve(points):
    """Return a closed Catmull-Rom curve through the points."""
    p = np.array(points, float)
    a, b, c, d = (np.roll(p, shift, axis=0)[:, None] for shift in (1, 0, -1, -2))
    t = np.linspace(0, 1, 16, endpoint=False)[None, :, None]
    curve = (
        2 * b + (c - a) * t + (2 * a - 5 * b + 4 * c - d) * t**2 + (3 * b - a - 3 * c + d) * t**3
    )
    return curve.reshape(-1, 2) / 2


def oval(x, y, rx, ry):
    return [(x + rx * math.cos(a), y + ry * math.sin(a)) for a in np.arange(12) * math.pi / 6]


def mirrored(half):
    return half + [(100 - x, y) for x, y in reversed(half) if x != 50]


def moved(points, dx, dy):
    return [(x + dx, y + dy) for x, y in points]


class Sheet:
    def __init__(self, pixels, height=100, top=0):
        """`top` is the y of the sheet's upper edge."""
        self._origin = np.array([0, top])
        self._size = pixels, round(pixels * height / 100)
        self._unit = pixels * _OVERSAMPLE / 100
        self.image = Image.new("RGBA", [n * _OVERSAMPLE for n in self._size], (*INK, 0))
        self._draw = ImageDraw.Draw(self.image)

    def line(self, points, colour, width):
        pixels = [tuple(p) for p in (np.array(points) - self._origin) * self._unit]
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
        ImageDraw.Draw(mask).polygon([tuple(p) for p in (path - self._origin) * self._unit], 255)
        return mask

    def finished(self):
        return self.image.resize(self._size, Image.Resampling.BOX)


def tones(colour):
    return blend(colour, INK, 0.3), blend(colour, (255, 255, 255), 0.55)
