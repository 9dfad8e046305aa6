"""Camera pictures on the canvas: mirrored, fitted, and converted only when they change."""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache
from typing import TYPE_CHECKING, cast

import pygame
from pygame import FRect, Rect

from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.theme import INK

if TYPE_CHECKING:
    from shadowbox.camera.picture import Image

_BGR_MASKS = (0xFF0000, 0xFF00, 0xFF)
_NEARLY_FITS = 0.85  # Trimming a picture that nearly fits is sharper and cheaper than shrinking it.
_SKIP_PIXELS_ABOVE = 0.7  # Down to this scale, skipping pixels does not show in a webcam's picture.
# Beyond these differences in shape, bars are better than losing the face. A head nearly fills a
# picture's height, but the sides of a wide picture are mostly background.
_MOST_CROPPED_HEIGHT, _MOST_CROPPED_WIDTH = 1.4, 1.8


class Pictures:
    def __init__(self) -> None:
        # Each slot holds the given image and its fitted copy.
        self._slots: dict[Hashable, tuple[Image, Image]] = {}

    def draw(self, canvas: Canvas, slot: Hashable, image: Image, box: FRect) -> None:
        area = canvas.to_pixels(box)
        crop, size = _fit(image.shape[:2], area.size)
        shown, fitted = self._slots.get(slot, (None, None))
        if fitted is None or shown is not image or fitted.shape[1::-1] != size:
            fitted = _fitted(image[crop], size, fitted)
            self._slots[slot] = image, fitted
        if size != area.size:
            canvas.fill(box, INK)
        _draw_mirrored(canvas, image, fitted, Rect((0, 0), size).move_to(center=area.center))

    def forget(self) -> None:
        self._slots.clear()


def placement(canvas: Canvas, image: Image, box: FRect) -> FRect:
    """Return where all of `image` lies when it is drawn in `box`, the cropped parts included."""
    crop, size = _fit(image.shape[:2], canvas.to_pixels(box).size)
    width = image.shape[1] * size[0] / image[crop].shape[1]
    height = image.shape[0] * size[1] / image[crop].shape[0]
    return around(box.center, width / canvas.scale, height / canvas.scale)


@lru_cache(maxsize=32)
def _fit(
    shape: tuple[int, ...], size: tuple[int, int]
) -> tuple[tuple[slice, ...], tuple[int, int]]:
    """Return the part of a picture to show, and the size to show it at."""
    height, width = shape
    scales = size[0] / width, size[1] / height
    if not 1 / _MOST_CROPPED_WIDTH <= scales[0] / scales[1] <= _MOST_CROPPED_HEIGHT:
        return (), (max(1, round(width * min(scales))), max(1, round(height * min(scales))))
    scale = 1.0 if _NEARLY_FITS <= max(scales) <= 1 else max(scales)
    wide, tall = (max(1, round(side / scale)) for side in size)
    left, top = (width - wide) // 2, (height - tall) // 2
    return (slice(top, top + tall), slice(left, left + wide)), size


def _fitted(image: Image, size: tuple[int, int], spare: Image | None) -> Image:
    """The result has four channels, which OpenCV scales and flips far faster than three."""
    import cv2

    if image.shape[1::-1] == size:
        return cast("Image", cv2.cvtColor(image, cv2.COLOR_BGR2BGRA, spare))
    skips_pixels = _SKIP_PIXELS_ABOVE <= size[0] / image.shape[1] < 1
    method = cv2.INTER_NEAREST_EXACT if skips_pixels else cv2.INTER_LINEAR
    cv2.ipp.setUseIPP_NotExact(True)  # Inexact resizing is a third faster.
    four = cv2.cvtColor(image, cv2.COLOR_BGR2BGRA)
    return cast("Image", cv2.resize(four, size, spare, interpolation=method))


def _draw_mirrored(canvas: Canvas, source: Image, pixels: Image, place: Rect) -> None:
    """`pixels` is `source` fitted to `place`."""
    import cv2
    import numpy as np

    screen = canvas.surface
    alike = screen.get_bytesize() == 4 and screen.get_masks()[:3] == _BGR_MASKS
    if alike and screen.get_clip().contains(place):
        # Flipping straight onto the screen saves a second pass over the pixels.
        rows = np.asarray(screen.get_buffer()).reshape(screen.height, -1, 4)
        for part in canvas.parts_to_paint(place, source):
            down = slice(part.top - place.top, part.bottom - place.top)
            across = slice(place.right - part.right, place.right - part.left)
            cv2.flip(pixels[down, across], 1, rows[part.top : part.bottom, part.left : part.right])
    else:
        canvas.blit(pygame.image.frombuffer(cv2.flip(pixels, 1).data, place.size, "BGRA"), place)
