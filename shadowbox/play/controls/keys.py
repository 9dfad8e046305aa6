"""Picks and looks made with keys, a pad or the mouse."""

import math

from shadowbox.game.rules import Direction, Head
from shadowbox.play.controls.turn import Turn

_EARLY_WARNING_S = 0.5


class KeyControl:
    def __init__(self) -> None:
        self.pressed: list[Direction] = []
        self._early_at = -math.inf

    def moves(self, turn: Turn) -> list[Direction]:
        pressed, self.pressed = self.pressed, []
        if turn.picking:
            return [direction for direction in pressed if direction in turn.view.free]
        if pressed and turn.cued and not turn.by_head:
            self._early_at = turn.now
        return pressed if turn.looking and not turn.by_head else []

    def state(self, now: float) -> Head:
        return Head.EARLY if now - self._early_at < _EARLY_WARNING_S else Head.CENTRED
