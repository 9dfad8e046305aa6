"""Confetti for the winner of a match or a party."""

import math
import random

from pygame import FRect

from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.theme import CREAM, GOLD, GREEN, HEIGHT, PLAYER, WIDTH

_COLOURS = (GOLD, GOLD, CREAM, GREEN, *PLAYER)
_chance = random.Random(0)
_PIECES = [[_chance.random() for _ in range(3)] for _ in range(150)]


def draw_confetti(canvas: Canvas, age_s: float) -> None:
    """The confetti falls once, and is gone in a few seconds."""
    for index, (across, delay, weight) in enumerate(_PIECES):
        y = (age_s - 2.5 * delay + 0.6) * (170 + 150 * weight)
        if 0 < y < HEIGHT - 14:
            spin = age_s * (4 + 5 * weight) + index
            x = 30 + across * (WIDTH - 70) + 26 * math.sin(spin / 3)
            piece = FRect(x, y, 10, 2 + 12 * abs(math.sin(spin)))
            canvas.fill(piece, _COLOURS[index % len(_COLOURS)])
