"""Looks made by turning the head."""

import math

from shadowbox.game.rules import Direction, Head
from shadowbox.play.local.turn import Turn
from shadowbox.vision.detector import Attention, Detector
from shadowbox.vision.reader import Sight

_HEAD_FOR_SIGHT = {Sight.CENTRED: Head.CENTRED, Sight.NO_FACE: Head.NO_FACE}


class HeadControl:
    def __init__(self) -> None:
        self.wants_recalibration = False
        self._centred_at = self._early_at = -math.inf
        self._look_open: tuple[int, float] | None = None  # This is the round, and when it opened.

    def looks(self, detector: Detector, turn: Turn) -> list[Direction]:
        detector.attention = _attention(turn)
        self._recalibrate_if_safe(detector, turn)
        detector.poll(turn.now)
        opened_at, looks = self._look_opened_at(turn), []
        for move in detector.take_moves():
            if opened_at is not None and move.began >= opened_at:
                looks.append(move.direction)
            elif turn.looking or turn.cued:
                self._early_at = turn.now
        if detector.report.reading.sight is Sight.CENTRED:
            self._centred_at = turn.now
        elif opened_at is not None and self._centred_at < opened_at and not looks:
            # The head was already turned when the look opened, and has not come back since.
            self._early_at = max(self._early_at, opened_at)
        return looks if turn.by_head else []

    def state(self, detector: Detector) -> Head:
        away = Head.EARLY if self._early_at > self._centred_at else Head.AWAY
        return _HEAD_FOR_SIGHT.get(detector.report.reading.sight, away)

    def _look_opened_at(self, turn: Turn) -> float | None:
        if not turn.looking:
            self._look_open = None
        elif self._look_open is None or self._look_open[0] != turn.view.round:
            self._look_open = turn.view.round, turn.now
        return self._look_open[1] if self._look_open else None

    def _recalibrate_if_safe(self, detector: Detector, turn: Turn) -> None:
        """Recalibrate once no look can be spoiled. In hotseat, the Pointer may hit R by mistake."""
        nothing_to_spoil = detector.report.reading.sight is Sight.NO_FACE and detector.report.hint
        if self.wants_recalibration and (nothing_to_spoil or not (turn.cued or turn.looking)):
            self.wants_recalibration = False
            detector.recalibrate()


def _attention(turn: Turn) -> Attention:
    if turn.looking:
        return Attention.LOOKING
    # The tracker runs at full rate as soon as this seat is known to look next, so that its first
    # look is read as quickly as the rest.
    idle = turn.view.phase.timed and turn.view.next_looker != turn.seat
    return Attention.IDLE if idle else Attention.READY
