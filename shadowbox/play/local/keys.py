"""Picks and looks made with keys, a pad or the mouse."""

import math

from shadowbox.game.rules import Direction, Head
from shadowbox.play.local.turn import Turn

_EARLY_WARNING_S = 0.5
DECOY_PAUSE_S = 1.0  # With decoys, the last key becomes the pick after a pause of this length.
_LAST_MOMENT_S = 0.5  # It also does when the clock has only this long left.


class KeyControl:
    def __init__(self) -> None:
        self._pressed: list[Direction] = []
        self._early_at = -math.inf
        self._may_be_decoy = False
        self._held: tuple[int, Direction] | None = None  # This is a round, and its last key so far.
        self._pressed_at = -math.inf

    def press(self, direction: Direction, may_be_decoy: bool) -> None:
        self._pressed.append(direction)
        self._may_be_decoy = may_be_decoy

    def moves(self, turn: Turn) -> list[Direction]:
        pressed, self._pressed = self._pressed, []
        if turn.picking:
            return self._picks(pressed, turn)
        if pressed and turn.cued and not turn.by_head:
            self._early_at = turn.now
        return pressed if turn.looking and not turn.by_head else []

    def _picks(self, pressed: list[Direction], turn: Turn) -> list[Direction]:
        view = turn.view
        free = [direction for direction in pressed if direction in view.free]
        if not self._may_be_decoy:
            self._held = None
            return free
        if pressed:
            self._pressed_at = turn.now
        if free:
            self._held = view.round, free[-1]
        settled = turn.now - self._pressed_at >= DECOY_PAUSE_S or view.remaining_s <= _LAST_MOMENT_S
        if not (self._held and self._held[0] == view.round and settled) or view.paused:
            return []
        pick, self._held = self._held[1], None
        return [pick]

    def state(self, now: float) -> Head:
        return Head.EARLY if now - self._early_at < _EARLY_WARNING_S else Head.CENTRED
