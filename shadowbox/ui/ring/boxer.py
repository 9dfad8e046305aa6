"""The drawn boxer, who stands in for a player with no camera."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pygame import FRect

from shadowbox.game.rules import Direction, Seat
from shadowbox.ui.draw import shapes
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.theme import PLAYER

if TYPE_CHECKING:
    from shadowbox.game.bots.ladder_bot import Tell

Stance = Direction | str  # The strings are "centre", "hit" and "cheer".
_TELL_REACH = 4.5  # A tell moves this many hundredths of the boxer's height.


@dataclass(frozen=True)
class _Manner:
    speed: float = 5.0
    bob: float = 1.3
    sway: float = 1.6
    jerk_s: float = 0.0  # If this is set, the boxer moves in steps this far apart.


# An opponent with a tell hardly sways, because swaying would hide the tell.
_MANNERS = {
    "rusty": _Manner(2.6, 1.0, 2.6, 0.16),
    "tock": _Manner(2 * math.pi, 0.0, 3.0, 0.5),
    "echo": _Manner(9.0, 2.2, 0.8),
    "bramble": _Manner(24.0, 0.3, 0.2),
    "flint": _Manner(2.4, 0.5, 0.4),
    "regent": _Manner(1.8, 0.9, 0.3),
}


@dataclass(frozen=True)
class Boxer:
    seat: Seat
    opponent: str = ""  # With no ladder opponent named, the seat's robot is drawn.
    tell: "Tell | None" = None
    tell_share: float = 0.0  # The tell's movement runs from 0 to 1.

    @property
    def art(self) -> str:
        return self.opponent.lower() or f"robot{self.seat}"

    def draw(self, canvas: Canvas, box: FRect, time: float, stance: Stance = "centre") -> None:
        """The boxer stands on the bottom of `box`, and is as tall as it."""
        unit, manner = box.height / 100, _MANNERS.get(self.art, _Manner())
        time -= time % manner.jerk_s if manner.jerk_s else 0.0
        beat = time * manner.speed + 1.7 * self.seat
        bob, sway = manner.bob * math.sin(beat), manner.sway * math.sin(beat / 2)
        dx, dy = shapes.VECTORS[stance] if isinstance(stance, Direction) else (0, 0)
        head, gloves = (self.tell.head, self.tell.gloves) if self.tell else (None, None)

        def at(across: float, down: float, moved: Direction | None = None) -> tuple[float, float]:
            x, y = shapes.VECTORS[moved] if moved else (0, 0)
            reach = _TELL_REACH * self.tell_share
            return box.centerx + (across + x * reach) * unit, box.top + (down + y * reach) * unit

        canvas.art(f"{self.art}-body", at(0.5 * sway + 2 * dx, 85 + 0.5 * bob), 88 * unit)
        canvas.art(f"{self.art}-{stance}", at(sway + 7 * dx, 40 + bob + 3 * dy, head), 60 * unit)
        for side in (-1, 1):
            lift = {"cheer": 58 + 3 * bob, "hit": 100}.get(stance, 83)
            lift += 1.4 * manner.bob * math.sin(beat + side)
            spread = 45 if stance == "cheer" else 31
            place = at(side * spread + 1.3 * sway, lift, gloves)
            canvas.art(f"glove{self.seat}", place, 40 * unit, angle=12 * side, flip=side < 0)

    def draw_in_corner(
        self, canvas: Canvas, box: FRect, time: float, stance: Stance = "centre"
    ) -> None:
        look = (canvas.px(box.width), canvas.px(box.height), PLAYER[self.seat])
        corner = canvas.sprite(("corner", look), lambda: shapes.corner(*look))
        canvas.blit(corner, canvas.to_pixels(box))
        with canvas.clipped(box):
            self.draw(canvas, box, time, stance)
