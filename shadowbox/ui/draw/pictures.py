"""Camera pictures on the canvas: mirrored, fitted, and converted only when they change."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from pygame import FRect, Surface

from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.theme import INK

if TYPE_CHECKING:
    from shadowbox.camera.picture import Image

_BGRX = (0xFF0000, 0xFF00, 0xFF, 0)
_NEARLY_FITS = 0.85  # trimming such a picture is sharper and cheaper than shrinking it
_MOST_CROPPED = 1.4  # beyond this difference in shape, bars are better than losing the face


class Pictures:
    def __init__(self) -> None:
        self._slots: dict[Hashable, tuple[Image, Surface]] = {}

    def draw(self, canvas: Canvas, slot: Hashable, image: Image, box: FRect) -> None:
        area = canvas.to_pixels(box)
        crop, size = _fit(image, area.size)
        shown, surface = self._slots.get(slot, (None, None))
        if surface is None or surface.size != size:
            shown, surface = None, Surface(size, 0, 32, _BGRX)
        if shown is not image:
            _mirror_into(surface, crop)
            self._slots[slot] = image, surface
        if size != area.size:
            canvas.fill(box, INK)
        canvas.surface.blit(surface, surface.get_rect(center=area.center))

    def forget(self) -> None:
        self._slots.clear()


def placement(canvas: Canvas, image: Image, box: FRect) -> FRect:
    """Where all of `image` lies when it is drawn in `box`, the cropped parts included."""
    crop, size = _fit(image, canvas.to_pixels(box).size)
    width = image.shape[1] * size[0] / crop.shape[1]
    height = image.shape[0] * size[1] / crop.shape[0]
    return around(box.center, width / canvas.scale, height / canvas.scale)


def _fit(image: Image, size: tuple[int, int]) -> tuple[Image, tuple[int, int]]:
    height, width = image.shape[:2]
    scales = size[0] / width, size[1] / height
    if max(scales) / min(scales) > _MOST_CROPPED:
        return image, (max(1, round(width * min(scales))), max(1, round(height * min(scales))))
    scale = 1.0 if _NEARLY_FITS <= max(scales) <= 1 else max(scales)
    wide, tall = (max(1, round(side / scale)) for side in size)
    left, top = (width - wide) // 2, (height - tall) // 2
    return image[top : top + tall, left : left + wide], size


def _mirror_into(surface: Surface, image: Image) -> None:
    import cv2
    import numpy as np

    if image.shape[1::-1] != surface.size:
        image = np.asarray(cv2.resize(image, surface.size), np.uint8)
    pixels = np.asarray(surface.get_buffer()).reshape(*image.shape[:2], 4)
    cv2.cvtColor(image, cv2.COLOR_BGR2BGRA, pixels)
    cv2.flip(pixels, 1, pixels)  # last, since OpenCV flips four channels far faster than three
