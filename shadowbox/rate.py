"""Rate limits, kept as token buckets: each event spends a token, and tokens refill with time."""

from collections import OrderedDict

_REMEMBERED_CALLERS = 256


class Rate:
    def __init__(self, per_s: float, burst: float) -> None:
        self._per_s = per_s
        self._burst = self._tokens = burst
        self._updated: float | None = None

    def allow(self, now: float, count: int = 1) -> bool:
        passed = 0.0 if self._updated is None else max(0.0, now - self._updated)
        self._updated = now
        available = self._tokens + passed * self._per_s
        allowed = available >= count
        # The bucket is capped only after spending, so that messages which piled up while this
        # machine was stalled are not mistaken for a flood.
        self._tokens = min(self._burst - allowed, available - count * allowed)
        return allowed


class RateByCaller:
    def __init__(self, per_s: float, burst: float) -> None:
        self._per_s, self._burst = per_s, burst
        self._rates: OrderedDict[str, Rate] = OrderedDict()

    def allow(self, caller: str, now: float) -> bool:
        rate = self._rates.setdefault(caller, Rate(self._per_s, self._burst))
        self._rates.move_to_end(caller)
        if len(self._rates) > _REMEMBERED_CALLERS:
            self._rates.popitem(last=False)
        return rate.allow(now)

    def forget(self, caller: str) -> None:
        self._rates.pop(caller, None)
