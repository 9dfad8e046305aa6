"""Saves a replay as a GIF, which every phone and chat app plays.

Fonts cannot be shared between threads, so the loop draws the clip, a frame at a time. Another
thread encodes it.
"""

import io
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pygame

from shadowbox.files import write_numbered
from shadowbox.ui.context import Notify
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.saving.background_saver import BackgroundSaver, pictures_folder

_Size = tuple[int, int]
_SIZE = (720, 405)
_FRAME_MS = 70


class ClipSaver:
    def __init__(self, notify: Notify) -> None:
        self._notify = notify
        self._drawing: Iterator[bytes] | None = None
        self._name, self._size = "", _SIZE
        self._frames: list[bytes] = []
        self._saver = BackgroundSaver("clip", pictures_folder, notify)

    def save(
        self, name: str, draw: Callable[[Canvas, float], Iterator[None]], size: _Size = _SIZE
    ) -> None:
        """`draw` is given the seconds between frames, and yields after drawing each."""
        if not (self._drawing or self._saver.busy):
            canvas = Canvas(pygame.Surface(size))
            frames = draw(canvas, _FRAME_MS / 1000)
            self._drawing = (pygame.image.tobytes(canvas.surface, "RGB") for _ in frames)
            self._name, self._size = name, size
            self._notify("Saving the clip...")

    def draw_more(self) -> None:
        if self._drawing is None:
            return
        if frame := next(self._drawing, None):
            self._frames.append(frame)
            return
        frames, self._frames, self._drawing = self._frames, [], None
        self._saver.start(partial(_write, self._name, frames, self._size))

    def close(self) -> None:
        while self._drawing:
            self.draw_more()
        self._saver.close()


def _write(name: str, frames: list[bytes], size: _Size, folder: Path) -> str:
    return f"Saved {write_numbered(folder, name, '.gif', _encode(frames, size))}"


def _encode(frames: list[bytes], size: _Size) -> bytes:
    from PIL import Image

    # The whole clip shares one palette, so that unchanged pixels are stored once.
    sampled = frames[::8]
    strip = Image.frombytes("RGB", (size[0], size[1] * len(sampled)), b"".join(sampled))
    palette = strip.resize((120, 68 * len(sampled)), Image.Resampling.NEAREST).quantize(255)
    first, *rest = (
        Image.frombytes("RGB", size, frame).quantize(palette=palette, dither=Image.Dither.NONE)
        for frame in frames
    )
    first.save(
        file := io.BytesIO(),
        "GIF",
        save_all=True,
        append_images=rest,
        duration=_FRAME_MS,
        loop=0,
        optimize=False,
    )
    return file.getvalue()
