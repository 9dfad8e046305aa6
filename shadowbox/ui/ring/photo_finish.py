"""Photographs the Looker at each hit of the chain. Photos stay in memory unless saved."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from shadowbox.files import write_numbered
from shadowbox.game.events import Event, GameOver, Reveal, Signal
from shadowbox.game.rules import CHAIN_TO_WIN, Direction, Reason
from shadowbox.ui.background_saver import BackgroundSaver, pictures_folder
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.marks import draw_direction
from shadowbox.ui.draw.pictures import Pictures
from shadowbox.ui.ring.boxer import Boxer
from shadowbox.ui.ring.fighters import boxer_of, picture_of
from shadowbox.ui.theme import CREAM, GOLD, INK, MIDDLE

if TYPE_CHECKING:
    from shadowbox.camera.picture import Image
    from shadowbox.play.session import Session

_PHOTO_SIZE = (1920, 1080)
# A turn is read before it ends, so its photo is taken this much later.
_PHOTO_DELAY_S = 0.16


@dataclass
class _Shot:
    boxer: Boxer
    direction: Direction
    until: float
    picture: "Image | None" = None


class PhotoFinish:
    def __init__(self, notify: Callable[[str], None]) -> None:
        self._saver = BackgroundSaver("photo", pictures_folder, notify)
        self._shots: list[_Shot] = []
        self._pictures = Pictures()

    @property
    def complete(self) -> bool:
        return len(self._shots) == CHAIN_TO_WIN

    def note(self, event: Event, session: "Session", now: float) -> None:
        if isinstance(event, Reveal):
            shots = [
                *self._shots,
                _Shot(boxer_of(session, event.looker), event.look, now + _PHOTO_DELAY_S),
            ]
            self._shots = shots[-len(event.chain) :] if event.hit else []
        elif isinstance(event, GameOver) and event.reason is not Reason.CHAIN:
            self._shots = []
        if event is Signal.ROUND_START and self.complete:
            self._shots = []

    def expose(self, session: "Session", now: float) -> None:
        for shot in self._shots:
            if now <= shot.until:
                shot.picture = picture_of(session, shot.boxer.seat)

    def draw_collage(self, canvas: Canvas, area: FRect, shown: int) -> None:
        """Draw the first `shown` hits. The first two are small, and the knockout is large."""
        boxes = (
            FRect(area.left + 6, area.top + 18, 156, 117),
            FRect(area.left + 6, area.top + 186, 156, 117),
            FRect(area.right - 321, area.top + 42, 312, 234),
        )
        for index in range(min(shown, len(self._shots))):
            self._draw_shot(canvas, index, boxes[index])

    def save(self, headline: str) -> None:
        """Draw the photo now. Another thread encodes and writes it, and says how that went."""
        if self._saver.busy:
            return
        canvas = Canvas(pygame.Surface(_PHOTO_SIZE))
        canvas.backdrop()
        canvas.art("logo", (MIDDLE, 100), 520)
        for index in range(len(self._shots)):
            self._draw_shot(canvas, index, around((MIDDLE + (index - 1) * 404, 350), 360, 270))
        canvas.shout(headline, (MIDDLE, 630), 56, GOLD)
        pixels = pygame.image.tobytes(canvas.surface, "RGB")
        self._saver.start(partial(_write, pixels))

    def forget(self) -> None:
        self._shots = []
        self._pictures.forget()

    def close(self) -> None:
        self._saver.close()

    def _draw_shot(self, canvas: Canvas, index: int, box: FRect) -> None:
        shot, unit = self._shots[index], max(0.6, box.width / 320)
        card = box.inflate(18 * unit, 18 * unit)
        card.height += 36 * unit
        canvas.panel(card, CREAM, INK, 2, 6)
        if shot.picture is None:
            shot.boxer.draw_in_corner(canvas, box, index, shot.direction)
        else:
            self._pictures.draw(canvas, index, shot.picture, box)
        caption = "K.O." if index == CHAIN_TO_WIN - 1 else f"Hit {index + 1}"
        canvas.shout(caption, (box.left + 6, box.bottom + 22 * unit), 26 * unit, INK, "left")
        at = box.right - 30 * unit, box.bottom + 8 * unit
        draw_direction(canvas, at, shot.direction, GOLD, 28 * unit)


def _write(pixels: bytes, folder: Path) -> str:
    import cv2  # OpenCV's encoder releases the GIL, so the loop keeps running.
    import numpy as np

    rgb = np.frombuffer(pixels, np.uint8).reshape(*_PHOTO_SIZE[::-1], 3)
    png = cv2.imencode(".png", cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR))[1]
    return f"Saved {write_numbered(folder, 'photo-finish', '.png', png.tobytes())}"
