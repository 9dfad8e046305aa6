"""Saves a photo as a PNG. The loop draws it, and another thread encodes and writes it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from shadowbox.files import write_numbered
from shadowbox.ui.context import Notify
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.saving.background_saver import BackgroundSaver, pictures_folder

_SIZE = (1920, 1080)


class PhotoSaver:
    def __init__(self, notify: Notify) -> None:
        self._saver = BackgroundSaver("photo", pictures_folder, notify)

    def save(self, name: str, draw: Callable[[Canvas], None]) -> None:
        if not self._saver.busy:
            draw(canvas := Canvas(pygame.Surface(_SIZE)))
            self._saver.start(partial(_write, name, pygame.image.tobytes(canvas.surface, "RGB")))

    def close(self) -> None:
        self._saver.close()


def _write(name: str, pixels: bytes, folder: Path) -> str:
    import cv2  # OpenCV's encoder releases the GIL, so the loop keeps running.
    import numpy as np

    rgb = np.frombuffer(pixels, np.uint8).reshape(*_SIZE[::-1], 3)
    png = cv2.imencode(".png", cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR))[1]
    return f"Saved {write_numbered(folder, name, '.png', png.tobytes())}"
