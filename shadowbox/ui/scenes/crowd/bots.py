"""Boxers on a drawn sofa, which stands in for the camera's picture when bots play."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
import pygame

from shadowbox.camera.picture import Image
from shadowbox.game.crowd import Colour, Crowd, CrowdReveal, Turn
from shadowbox.game.rules import Direction
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.theme import EDGE, HEIGHT, MIDDLE, PANEL, WIDTH
from shadowbox.ui.ring.boxer import Stance
from shadowbox.vision.crowd_detector import CaughtTurn, CrowdFace

_ARTS = "robot0", "robot1", "rusty", "echo", "flint", "bramble"
_HEAD_Y, _APART = 350, 190


def faces(crowd: Crowd) -> dict[Colour, CrowdFace]:
    count = len(crowd.players)
    return {
        colour: CrowdFace(1 - _seat_x(index, count) / WIDTH, _HEAD_Y / HEIGHT, 0.075)
        for index, colour in enumerate(crowd.players)
    }


def picture(crowd: Crowd, turns: Mapping[Colour, Turn]) -> Image:
    def stance(colour: Colour) -> Stance:
        if isinstance(turn := turns.get(colour), Direction):
            return turn
        return "centre" if crowd.players[colour].standing else "hit"

    return _drawn(tuple(map(stance, crowd.players)))


def caught(crowd: Crowd, reveal: CrowdReveal) -> dict[Colour, CaughtTurn]:
    turns = {reveal.pointer: reveal.turn, **reveal.looks}
    image, seats = picture(crowd, turns), faces(crowd)
    return {colour: CaughtTurn(turn, seats[colour], image) for colour, turn in turns.items()}


def _seat_x(index: int, count: int) -> float:
    return MIDDLE + _APART * (index - (count - 1) / 2)


@lru_cache(maxsize=2)
def _drawn(stances: tuple[Stance, ...]) -> Image:
    canvas = _canvas()
    canvas.begin(canvas.surface)
    canvas.backdrop()
    width = _APART * len(stances) + 50
    canvas.panel(around((MIDDLE, 470), width, 260), EDGE, radius=60)
    for index, stance in enumerate(stances):
        x = _seat_x(index, len(stances))
        canvas.art(f"{_ARTS[index]}-body", (x, _HEAD_Y + 122), 220)
        canvas.art(f"{_ARTS[index]}-{stance}", (x, _HEAD_Y - 8), 168)
        canvas.panel(around((x, 572), _APART, 110), PANEL, EDGE, 5, 30)
    rgb = np.frombuffer(pygame.image.tobytes(canvas.surface, "RGB"), np.uint8)
    # A camera's picture is unmirrored and in BGR order, and reversing each row does both.
    return rgb.reshape(HEIGHT, -1)[:, ::-1].reshape(HEIGHT, WIDTH, 3).copy()


@lru_cache(maxsize=1)
def _canvas() -> Canvas:
    return Canvas(pygame.Surface((WIDTH, HEIGHT)))
