"""Notices one pad that the system shows twice, as Steam Input and some drivers do.

Each pair of pads has a score, which rises when they press the same thing together and falls when
one presses alone. They count as one pad while it is above zero. So one coincidence does not join
two real pads for long, and one late report does not split a pad in two.
"""

from collections.abc import Collection, Hashable
from dataclasses import dataclass

_TOGETHER_S = 0.05
_SCORE_LIMIT = 3


@dataclass
class _Press:
    pad: int
    meaning: Hashable
    at: float
    not_echoed_by: set[int]


class TwinPads:
    def __init__(self) -> None:
        self._scores: dict[frozenset[int], int] = {}
        self._recent: list[_Press] = []

    def are_one(self, pad: int, other: int) -> bool:
        return self._scores.get(frozenset((pad, other)), 0) > 0

    def is_repeat(self, pad: int, meaning: Hashable, pads: Collection[int], now: float) -> bool:
        """Record a press, and return whether it only repeats what the pad's twin just sent."""
        while self._recent and now - self._recent[0].at > _TOGETHER_S:
            old = self._recent.pop(0)
            for other in old.not_echoed_by:
                self._score(old.pad, other, -1)
        for press in self._recent:
            if press.meaning == meaning and pad in press.not_echoed_by:
                press.not_echoed_by.remove(pad)
                self._score(press.pad, pad, 1)
                return self.are_one(press.pad, pad)
        self._recent.append(_Press(pad, meaning, now, set(pads) - {pad}))
        return False

    def _score(self, pad: int, other: int, change: int) -> None:
        pair = frozenset((pad, other))
        score = self._scores.get(pair, 0) + change
        self._scores[pair] = max(-_SCORE_LIMIT, min(score, _SCORE_LIMIT))
