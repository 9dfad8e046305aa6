"""Camera pictures on the canvas: mirrored, fitted, and converted only when they change."""

from collections.abc import Hashable

import numpy as np
from pygame import FRect, Surface

from shadowbox.ui.canvas import Canvas
from shadowbox.ui.theme import INK
from shadowbox.vision.picture import Image

_BGRX = (0xFF0000, 0xFF00, 0xFF, 0)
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


def _fit(image: Image, size: tuple[int, int]) -> tuple[Image, tuple[int, int]]:
    height, width = image.shape[:2]
    scales = size[0] / width, size[1] / height
    if max(scales) / min(scales) > _MOST_CROPPED:
        return image, (max(1, round(width * min(scales))), max(1, round(height * min(scales))))
    wide, tall = (max(1, round(side / max(scales))) for side in size)
    left, top = (width - wide) // 2, (height - tall) // 2
    return image[top : top + tall, left : left + wide], size


def _mirror_into(surface: Surface, image: Image) -> None:
    import cv2

    # Four channels first: OpenCV scales and flips those far faster than three.
    scaled = cv2.resize(cv2.cvtColor(image, cv2.COLOR_BGR2BGRA), surface.size)
    pixels = np.frombuffer(surface.get_buffer(), np.uint8)  # type: ignore[call-overload]
    cv2.flip(scaled, 1, pixels.reshape(scaled.shape))
