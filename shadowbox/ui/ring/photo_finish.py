"""Photographs both fighters at each hit of the chain. Photos stay in memory unless saved."""

import math
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from shadowbox.files import write_numbered
from shadowbox.game.events import Event, GameOver, Reveal, Signal
from shadowbox.game.rules import SEATS, Reason, Seat
from shadowbox.ui.context import Notify
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.marks import tag
from shadowbox.ui.draw.pictures import Pictures
from shadowbox.ui.draw.shapes import VECTORS
from shadowbox.ui.draw.theme import CREAM, GOLD, INK, MIDDLE, PLAYER
from shadowbox.ui.ring.boxer import Boxer
from shadowbox.ui.ring.fighters import boxer_of, picture_of
from shadowbox.ui.saving.background_saver import BackgroundSaver, pictures_folder

if TYPE_CHECKING:
    from shadowbox.camera.picture import Image
    from shadowbox.play.local.session import Session

_PHOTO_SIZE = (1920, 1080)
# A turn is read before it ends, so its photo is taken this much later.
_PHOTO_DELAY_S = 0.16


@dataclass
class _Shot:
    reveal: Reveal
    names: tuple[str, str]
    boxers: list[Boxer]
    until: float
    pictures: list["Image | None"]


class PhotoFinish:
    def __init__(self, notify: Notify) -> None:
        self._saver = BackgroundSaver("photo", pictures_folder, notify)
        self._shots: list[_Shot] = []
        self._pictures = Pictures()

    @property
    def complete(self) -> bool:
        return bool(self._shots) and self._shots[-1].reveal.knockout

    def note(self, event: Event, session: "Session", now: float) -> None:
        if isinstance(event, Reveal):
            boxers = [boxer_of(session, seat) for seat in SEATS]
            shot = _Shot(event, session.view.names, boxers, now + _PHOTO_DELAY_S, [None, None])
            self._shots = [*self._shots, shot][-len(event.chain) :] if event.hit else []
        elif isinstance(event, GameOver) and event.reason is not Reason.CHAIN:
            self._shots = []
        if event is Signal.ROUND_START and self.complete:
            self._shots = []

    def photograph(self, session: "Session", now: float) -> None:
        for shot in self._shots:
            if now <= shot.until:
                shot.pictures = [picture_of(session, seat) for seat in SEATS]

    def draw(self, canvas: Canvas, area: FRect) -> None:
        """Draw the knockout as one print: both fighters, named, as the glove lands."""
        shot = self._shots[-1]
        canvas.panel(area, CREAM, INK, 2, 6)
        width = (area.width - 30) / 2
        for seat in SEATS:
            left = area.left + 10 + seat * (width + 10)
            box = FRect(left, area.top + 10, width, area.height - 78)
            self._draw_fighter(canvas, len(self._shots) - 1, seat, box)
            at = box.centerx, box.bottom + 34
            tag(canvas, at, width - 8, shot.names[seat], PLAYER[seat], size=28)
        tag(canvas, (area.centerx, area.top + 38), 120, "K.O.", GOLD, size=36)

    def save(self, headline: str) -> None:
        """Draw the photo now. Another thread encodes and writes it, and says how that went."""
        if self._saver.busy:
            return
        canvas = Canvas(pygame.Surface(_PHOTO_SIZE))
        canvas.backdrop()
        canvas.art("logo", (MIDDLE, 72), 440)
        for index, shot in enumerate(self._shots[:-1]):
            box = around((220 + 840 * index, 72), 160, 120)
            self._draw_fighter(canvas, index, shot.reveal.looker, box)
            canvas.frame(box, CREAM, 4)
            tag(canvas, (box.left - 50, box.centery), 84, f"Hit {index + 1}", GOLD, size=20)
        self.draw(canvas, around((MIDDLE, 394), 1160, 492))
        canvas.shout(headline, (MIDDLE, 680), 48, GOLD)
        pixels = pygame.image.tobytes(canvas.surface, "RGB")
        self._saver.start(partial(_write, pixels))

    def forget(self) -> None:
        self._shots = []
        self._pictures.forget()

    def close(self) -> None:
        self._saver.close()

    def _draw_fighter(self, canvas: Canvas, index: int, seat: Seat, box: FRect) -> None:
        shot = self._shots[index]
        picture, is_hit = shot.pictures[seat], seat == shot.reveal.looker
        if picture is None:
            shot.boxers[seat].draw_in_corner(canvas, box, index, "hit" if is_hit else "cheer")
        else:
            self._pictures.draw(canvas, (index, seat), picture, box)
        if is_hit:
            _draw_glove(canvas, box, shot.reveal)


def _draw_glove(canvas: Canvas, box: FRect, reveal: Reveal) -> None:
    """The glove is sized to the picture and stops at its edge, so that the face stays in view."""
    dx, dy = VECTORS[reveal.pick]
    angle = round(math.degrees(math.atan2(-dx, -dy))) % 360

    def short_of_centre(share: float) -> tuple[float, float]:
        return box.centerx - dx * share * box.width, box.centery - dy * share * box.height

    with canvas.clipped(box):
        canvas.star(short_of_centre(0.3), 0.32 * box.height, GOLD, 11, 0.58)
        canvas.art(f"glove{reveal.pointer}", short_of_centre(0.44), 0.46 * box.height, angle)


def _write(pixels: bytes, folder: Path) -> str:
    import cv2  # OpenCV's encoder releases the GIL, so the loop keeps running.
    import numpy as np

    rgb = np.frombuffer(pixels, np.uint8).reshape(*_PHOTO_SIZE[::-1], 3)
    png = cv2.imencode(".png", cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR))[1]
    return f"Saved {write_numbered(folder, 'photo-finish', '.png', png.tobytes())}"
