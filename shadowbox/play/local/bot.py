"""A bot's moves, made at a person's pace."""

import math

from shadowbox.game.bots.bot import Bot
from shadowbox.game.rules import Direction, Phase
from shadowbox.play.local.turn import Turn

_READY_DELAY_S = 1.0


class BotControl:
    def __init__(self, brain: Bot, fast: bool = False, wants_rematch: bool = False) -> None:
        self.brain = brain
        self._fast = fast
        self._wants_rematch = wants_rematch
        self._situation: object = None
        self._due_at = math.inf

    def moves(self, turn: Turn) -> list[Direction]:
        to_move = turn.picking or (turn.looking and not turn.by_head)
        return [self.brain.move(turn.view, turn.seat)] if self._acts_now(turn, to_move) else []

    def presses_ready(self, turn: Turn, calibrated: bool) -> bool:
        phase = turn.view.phase
        willing = {Phase.LOBBY: calibrated, Phase.BETWEEN: True, Phase.OVER: self._wants_rematch}
        everyone_present = all(player.present for player in turn.view.players)
        return self._acts_now(turn, everyone_present and willing.get(phase, False))

    def _acts_now(self, turn: Turn, wanted: bool) -> bool:
        """Return True once in each situation of the match, after a pause for thought."""
        view = turn.view
        situation = (
            view.round,
            view.phase,
            view.replayed,
            view.frozen,
            view.names,
            not view.count_in_s,
        )
        if situation != self._situation:
            delay_s = self.brain.thinking_s(view, turn.seat) if view.phase.timed else _READY_DELAY_S
            self._situation, self._due_at = situation, turn.now + (0.0 if self._fast else delay_s)
        if not wanted or turn.now < self._due_at or view.frozen:
            return False
        # A Ready can be lost with a connection, so it is pressed again until the game starts.
        self._due_at = math.inf if view.phase.timed else turn.now + _READY_DELAY_S
        return True
