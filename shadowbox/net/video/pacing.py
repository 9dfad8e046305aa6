"""Decides when to send a picture and how big, from how quickly earlier ones were acknowledged.

The quickest acknowledgements so far give the link's own delay. Any delay beyond that means that
pictures are queueing, so the pacer steps down the ladder of sizes. It steps up once the queue has
been empty for a while.
"""

import math
import statistics

# Each rung is a longest side in pixels and a JPEG quality.
LADDER = ((160, 35), (240, 35), (320, 40), (400, 45), (480, 55), (640, 55), (640, 70))
_FIRST_RUNG = 1
MAX_FPS = 30
MAX_BYTES_PER_PICTURE = 5_600_000 / 8 / MAX_FPS
_MAX_IN_FLIGHT = 2  # A move may have to queue behind the pictures that are in flight.
_SAMPLES = 5
_QUEUEING_S = 0.025  # A link is congested once its delay exceeds its best by this much.
_CLEAR_S = 0.010
_RUNG_GROWTH = 1.5  # Each rung's pictures take about this many times the bytes of the one below.
_HOLD_S = 2.0
_STUCK_S = 4.0


class Pacer:
    def __init__(self) -> None:
        self.rung = _FIRST_RUNG
        self.most_bytes = MAX_BYTES_PER_PICTURE
        self._in_flight: dict[int, tuple[float, int]] = {}
        self._samples: list[tuple[float, int]] = []
        self._best_s = float("inf")
        self._next_send_at = self._hold_until = self._unstuck_at = float("-inf")

    def wait_s(self, now: float) -> float:
        """Return the time until the next send, which is infinite while we await an answer."""
        full = len(self._in_flight) >= _MAX_IN_FLIGHT
        return math.inf if full else max(0.0, self._next_send_at - now)

    def unanswered_s(self, now: float) -> float:
        return max((now - sent_at for sent_at, _ in self._in_flight.values()), default=0.0)

    def sent(self, number: int, size: int, now: float) -> None:
        self._in_flight[number] = (now, size)
        # One picture may go early, so that a 30 fps camera's jitter does not cost it pictures.
        self._next_send_at = max(self._next_send_at, now - 1 / MAX_FPS) + 1 / MAX_FPS

    def acknowledged(self, number: int, now: float) -> None:
        if flight := self._in_flight.pop(number, None):
            self._samples.append((now - flight[0], flight[1]))
        if len(self._samples) == _SAMPLES:
            delays, sizes = zip(*self._samples, strict=True)
            self._samples = []
            delay_s = statistics.median(delays)
            if self.rung > 0 or delay_s - self._best_s < _CLEAR_S:
                self._unstuck_at = now
            # A delay that remains for seconds with the smallest pictures is the link's own. If it
            # were accepted sooner, each end would take the other's queue for the link's delay.
            stuck = now - self._unstuck_at > _STUCK_S
            self._best_s = delay_s if stuck else min(self._best_s, delay_s)
            self._adapt(delay_s - self._best_s, max(sizes), now)

    def _adapt(self, queueing_s: float, size: int, now: float) -> None:
        if queueing_s > _QUEUEING_S or size > self.most_bytes:
            self.rung = max(0, self.rung - (2 if queueing_s > 3 * _QUEUEING_S else 1))
            self._hold_until = now + _HOLD_S
        elif queueing_s < _CLEAR_S and now >= self._hold_until:
            if size * _RUNG_GROWTH <= self.most_bytes:
                self.rung = min(len(LADDER) - 1, self.rung + 1)
