"""Saves a replay as a GIF, which every phone and chat app plays.

Fonts cannot be shared between threads, so the loop draws the clip, a frame at a time. Another
thread encodes it.
"""

import io
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pygame

from shadowbox.files import write_numbered
from shadowbox.game.rules import SEATS
from shadowbox.ui.context import Notify
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.marks import tag
from shadowbox.ui.draw.pictures import Pictures
from shadowbox.ui.draw.theme import GOLD, MIDDLE, PLAYER
from shadowbox.ui.ring.hud import sided
from shadowbox.ui.ring.replay import LENGTH_S, Knockout
from shadowbox.ui.saving.background_saver import BackgroundSaver, pictures_folder

_SIZE = (720, 405)
_FRAME_MS = 70


class ClipSaver:
    def __init__(self, notify: Notify) -> None:
        self._notify = notify
        self._drawing: Iterator[bytes] | None = None
        self._frames: list[bytes] = []
        self._saver = BackgroundSaver("clip", pictures_folder, notify)

    def save(self, knockout: Knockout | None) -> None:
        if knockout is None:
            self._notify("Nothing to save: V saves a clip of the last knockout.")
        elif not (self._drawing or self._saver.busy):
            self._drawing = _draw(knockout)
            self._notify("Saving the clip...")

    def draw_more(self) -> None:
        if self._drawing is None:
            return
        if frame := next(self._drawing, None):
            self._frames.append(frame)
            return
        frames, self._frames, self._drawing = self._frames, [], None
        self._saver.start(partial(_write, frames))

    def close(self) -> None:
        while self._drawing:
            self.draw_more()
        self._saver.close()


def _write(frames: list[bytes], folder: Path) -> str:
    return f"Saved {write_numbered(folder, 'knockout', '.gif', _encode(frames))}"


def _draw(knockout: Knockout) -> Iterator[bytes]:
    canvas, pictures = Canvas(pygame.Surface(_SIZE)), Pictures()
    canvas.backdrop()
    canvas.art("logo", (MIDDLE, 66), 440)
    winner, loser = (knockout.names[s] for s in (knockout.reveal.pointer, knockout.reveal.looker))
    canvas.shout(f"{winner} knocks out {loser}", (MIDDLE, 672), 48, GOLD)
    for milliseconds in range(0, round(1000 * LENGTH_S), _FRAME_MS):
        for seat in SEATS:
            box = around((sided(seat, 326), 366), 608, 456)
            knockout.draw(canvas, pictures, box, seat, milliseconds / 1000, flash=False)
            tag(canvas, box.midbottom, 460, knockout.names[seat], PLAYER[seat], size=32)
        yield pygame.image.tobytes(canvas.surface, "RGB")


def _encode(frames: list[bytes]) -> bytes:
    from PIL import Image

    # The whole clip shares one palette, so that unchanged pixels are stored once.
    sampled = frames[::8]
    strip = Image.frombytes("RGB", (_SIZE[0], _SIZE[1] * len(sampled)), b"".join(sampled))
    palette = strip.resize((120, 68 * len(sampled)), Image.Resampling.NEAREST).quantize(255)
    first, *rest = (
        Image.frombytes("RGB", _SIZE, frame).quantize(palette=palette, dither=Image.Dither.NONE)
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
