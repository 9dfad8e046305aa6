"""The drawn boxer, who stands in for a player with no camera."""

import math

from pygame import FRect

from shadowbox.game.rules import Direction, Seat
from shadowbox.ui.draw import shapes
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.theme import PLAYER

Stance = Direction | str  # or "centre", "hit", "cheer"


def draw_boxer(
    canvas: Canvas, box: FRect, seat: Seat, time: float, stance: Stance = "centre"
) -> None:
    """Standing on the bottom of `box`, and as tall as it."""
    unit, x = box.height / 100, box.centerx
    beat = time * 5 + 1.7 * seat
    bob, sway = 1.3 * math.sin(beat), 1.6 * math.sin(beat / 2)
    dx, dy = shapes.VECTORS[stance] if isinstance(stance, Direction) else (0, 0)

    def at(across: float, down: float) -> tuple[float, float]:
        return x + across * unit, box.top + down * unit

    canvas.art(f"body{seat}", at(0.5 * sway + 2 * dx, 83 + 0.5 * bob), 92 * unit)
    face = "centre" if stance == "cheer" else stance
    canvas.art(f"head{seat}-{face}", at(sway + 7 * dx, 42 + bob + 3 * dy), 62 * unit)
    for side in (-1, 1):
        lift = {"cheer": 58 + 3 * bob, "hit": 100}.get(stance, 81) + 1.8 * math.sin(beat + side)
        spread = 43 if stance == "cheer" else 29
        place = at(side * spread + 1.3 * sway, lift)
        canvas.art(f"glove{seat}", place, 42 * unit, angle=12 * side, flip=side < 0)


def draw_in_corner(
    canvas: Canvas, box: FRect, seat: Seat, time: float, stance: Stance = "centre"
) -> None:
    look = (canvas.px(box.width), canvas.px(box.height), PLAYER[seat])
    canvas.put(canvas.sprite(("corner", look), lambda: shapes.corner(*look)), box.center)
    with canvas.clipped(box):
        draw_boxer(canvas, box, seat, time, stance)
