"""Decides when to send a picture and how big, from how quickly earlier ones were acknowledged."""

import statistics
from collections import deque

# Longest side and JPEG quality.
LADDER = ((160, 35), (240, 35), (320, 40), (400, 45), (480, 55), (640, 55), (640, 70))
_FIRST_RUNG = 1
_MAX_FPS = 30
_MAX_BYTES_PER_PICTURE = 5_600_000 / 8 / _MAX_FPS
_MAX_IN_FLIGHT = 2  # whatever is in flight may stand between a move and the other machine
_SAMPLES = 5
_QUEUEING_S = 0.040  # more delay than the link's best, by this much, is too much
_CLEAR_S = 0.012
_RUNG_GROWTH = 1.5  # about how much bigger the next rung's pictures are
_HOLD_S = 2.0


class Pacer:
    def __init__(self) -> None:
        self.rung = _FIRST_RUNG
        self._in_flight: dict[int, tuple[float, int]] = {}
        self._samples: list[tuple[float, int]] = []
        self._recent_best: deque[float] = deque(maxlen=120)
        self._next_send_at = self._hold_until = float("-inf")

    def may_send(self, now: float) -> bool:
        return len(self._in_flight) < _MAX_IN_FLIGHT and now >= self._next_send_at

    def unanswered_s(self, now: float) -> float:
        return max((now - sent_at for sent_at, _ in self._in_flight.values()), default=0.0)

    def sent(self, number: int, size: int, now: float) -> None:
        self._in_flight[number] = (now, size)
        # Some slack, so that a 30 fps camera's jitter does not cost it pictures.
        self._next_send_at = max(self._next_send_at, now - 1 / _MAX_FPS) + 1 / _MAX_FPS

    def acknowledged(self, number: int, now: float) -> None:
        if flight := self._in_flight.pop(number, None):
            self._samples.append((now - flight[0], flight[1]))
        if len(self._samples) == _SAMPLES:
            delays, sizes = zip(*self._samples, strict=True)
            self._samples = []
            self._recent_best.append(min(delays))
            self._adapt(statistics.median(delays) - min(self._recent_best), max(sizes), now)

    def _adapt(self, queueing_s: float, size: int, now: float) -> None:
        if queueing_s > _QUEUEING_S or size > _MAX_BYTES_PER_PICTURE:
            self.rung = max(0, self.rung - (2 if queueing_s > 3 * _QUEUEING_S else 1))
            self._hold_until = now + _HOLD_S
        elif queueing_s < _CLEAR_S and now >= self._hold_until:
            if size * _RUNG_GROWTH <= _MAX_BYTES_PER_PICTURE:
                self.rung = min(len(LADDER) - 1, self.rung + 1)
