"""A bot's moves, made at a person's pace."""

import math

from shadowbox.game.bots.bot import Bot
from shadowbox.game.rules import Direction, Phase
from shadowbox.play.controls.turn import Turn

_READY_S = 1.0


class BotControl:
    def __init__(self, brain: Bot, fast: bool = False, wants_rematch: bool = False) -> None:
        self.brain = brain
        self._fast = fast
        self._wants_rematch = wants_rematch
        self._moment: object = None
        self._due_at = math.inf

    def moves(self, turn: Turn) -> list[Direction]:
        to_move = turn.picking or (turn.looking and not turn.by_head)
        return [self.brain.move(turn.view, turn.seat)] if self._acts(turn, to_move) else []

    def presses_ready(self, turn: Turn, calibrated: bool) -> bool:
        phase = turn.view.phase
        willing = {Phase.LOBBY: calibrated, Phase.BETWEEN: True, Phase.OVER: self._wants_rematch}
        everyone = all(player.present for player in turn.view.players)
        return self._acts(turn, everyone and willing.get(phase, False))

    def _acts(self, turn: Turn, wanted: bool) -> bool:
        """Once in each moment of the match, after a pause for thought."""
        view = turn.view
        moment = (
            view.round,
            view.phase,
            view.replayed,
            view.frozen,
            view.names,
            not view.count_in_s,
        )
        if moment != self._moment:
            delay_s = self.brain.thinking_s(view, turn.seat) if view.phase.timed else _READY_S
            self._moment, self._due_at = moment, turn.now + (0.0 if self._fast else delay_s)
        if not wanted or turn.now < self._due_at or view.frozen:
            return False
        self._due_at = math.inf
        return True
