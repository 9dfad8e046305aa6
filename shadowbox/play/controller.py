"""One seat on this machine: turns a head, keys or the bot into that seat's inputs."""

import math

from shadowbox.game.bots.bot import Bot
from shadowbox.game.inputs import Look, Pick, PlayerInput, Ready, Status
from shadowbox.game.rules import Control, Direction, Head, Phase, Seat
from shadowbox.game.view import View
from shadowbox.vision.detector import Attention, Detector
from shadowbox.vision.reader import Sight

_EARLY_KEY_S = 0.5
_BOT_READY_S = 1.0
_HEADS = {Sight.CENTRED: Head.CENTRED, Sight.NO_FACE: Head.NO_FACE}


class Controller:
    """With a detector the seat looks by head. With a bot, the bot does everything else."""

    def __init__(
        self,
        seat: Seat,
        name: str,
        detector: Detector | None = None,
        bot: Bot | None = None,
        fast: bool = False,
        wants_rematch: bool = False,
    ) -> None:
        self.seat = seat
        self.name = name
        self.detector = detector
        self.bot = bot
        self._fast = fast
        self._wants_rematch = wants_rematch
        self._pressed: list[Direction] = []
        self._looks = 0
        self._look_open: tuple[int, float] | None = None  # the round, and since when
        self._centred_at = self._early_at = -math.inf
        self._status: Status | None = None
        self._bot_turn: tuple[object, float] = (None, math.inf)

    @property
    def control(self) -> Control:
        return Control.HEAD if self.detector else Control.BOT if self.bot else Control.KEYS

    def press(self, direction: Direction) -> None:
        if not self.bot:
            self._pressed.append(direction)

    def introduce(self) -> None:
        """Say this seat's status again, for a match that has not heard it."""
        self._status = None

    def inputs(self, view: View, now: float) -> list[PlayerInput]:
        if view.phase is not Phase.LOOK or view.looker != self.seat or view.paused:
            self._look_open = None
        elif self._look_open is None or self._look_open[0] != view.round:
            self._look_open = view.round, now
        by_head = self.detector is not None and view.players[self.seat].control is Control.HEAD
        inputs = [*self._from_head(view, now, by_head), *self._from_keys(view, now, by_head)]
        if self.bot:
            inputs += self._from_bot(self.bot, view, now, by_head)
        status = Status(self.control, self._head(now, by_head))
        if status != self._status:
            self._status = status
            inputs.insert(0, status)
        return inputs

    def _look(self, view: View, direction: Direction) -> Look:
        self._looks += 1
        return Look(view.round, self._looks, direction)

    def _from_head(self, view: View, now: float, by_head: bool) -> list[PlayerInput]:
        if self.detector is None:
            return []
        if self._look_open:
            self.detector.attention = Attention.LOOKING
        else:
            # Full rate from the moment that the role is known, so the first look is not slower.
            idle = view.phase.timed and view.next_looker != self.seat
            self.detector.attention = Attention.IDLE if idle else Attention.READY
        self.detector.poll(now)
        looks: list[PlayerInput] = []
        for move in self.detector.take_moves():
            if self._look_open and move.began >= self._look_open[1]:
                looks.append(self._look(view, move.direction))
            elif self._look_open or self._in_cue(view):
                self._early_at = now
        if self.detector.report.reading.sight is Sight.CENTRED:
            self._centred_at = now
        elif self._look_open and self._centred_at < self._look_open[1] and not looks:
            self._early_at = max(self._early_at, self._look_open[1])  # held through the cue
        return looks if by_head else []

    def _from_keys(self, view: View, now: float, by_head: bool) -> list[PlayerInput]:
        pressed, self._pressed = self._pressed, []
        if view.phase is Phase.PICK and view.pointer == self.seat:
            return [Pick(view.round, d) for d in pressed if d in view.free]
        if by_head:
            return []
        if pressed and self._in_cue(view):
            self._early_at = now
        return [self._look(view, d) for d in pressed] if self._look_open else []

    def _from_bot(self, bot: Bot, view: View, now: float, by_head: bool) -> list[PlayerInput]:
        turn = (view.round, view.phase, view.replayed, view.frozen)
        if turn != self._bot_turn[0]:
            delay_s = bot.thinking_s(view) if view.phase.timed else _BOT_READY_S
            self._bot_turn = turn, now + (0.0 if self._fast else delay_s)
        if now < self._bot_turn[1] or view.frozen:
            return []
        move: PlayerInput
        if view.phase is Phase.PICK and view.pointer == self.seat:
            move = Pick(view.round, bot.move(view))
        elif self._look_open and not by_head:
            move = self._look(view, bot.move(view))
        elif not view.phase.timed and self._bot_is_ready(view):
            move = Ready(view.round)
        else:
            return []
        self._bot_turn = turn, math.inf
        return [move]

    def _bot_is_ready(self, view: View) -> bool:
        if view.phase is Phase.LOBBY and self.detector:
            return self.detector.report.calibrated
        return view.phase is not Phase.OVER or self._wants_rematch

    def _in_cue(self, view: View) -> bool:
        return view.phase is Phase.CUE and view.looker == self.seat

    def _head(self, now: float, by_head: bool) -> Head:
        if self.detector and self.detector.report.stalled:
            return Head.NO_CAMERA
        if self.detector is None or not by_head:
            return Head.EARLY if now - self._early_at < _EARLY_KEY_S else Head.CENTRED
        away = Head.EARLY if self._early_at > self._centred_at else Head.AWAY
        return _HEADS.get(self.detector.report.reading.sight, away)
