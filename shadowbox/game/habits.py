"""One player's revealed moves, and the habits in them that chance would not explain."""

import math
from collections import deque
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from shadowbox.game.rules import Chain, Direction

_REMEMBERED_MOVES = 200
_FEWEST_MOVES = 10
_SIGNIFICANCE = 0.008  # a dozen habits are tried, so one in twenty random players gets one


@dataclass(frozen=True)
class Move:
    direction: Direction
    free: Chain
    hit: bool


class Moves:
    """A player's picks, or their looks."""

    def __init__(self, verb: str) -> None:
        self._verb = verb
        self._moves: deque[Move] = deque(maxlen=_REMEMBERED_MOVES)

    def add(self, move: Move) -> None:
        self._moves.append(move)
        self.__dict__.pop("habit", None)

    def recent(self, count: int) -> list[Move]:
        return [self._moves[i] for i in range(-min(count, len(self._moves)), 0)]

    @cached_property
    def habit(self) -> str | None:
        """The least likely pattern, in words, if it is unlikely enough."""
        if len(self._moves) < _FEWEST_MOVES:
            return None
        chance, words = min([*map(self._favourite, Direction), *self._repeats()])
        return words if chance < _SIGNIFICANCE else None

    def _favourite(self, direction: Direction) -> tuple[float, str]:
        count = sum(move.direction is direction for move in self._moves)
        chances = [1 / len(move.free) for move in self._moves if direction in move.free]
        share = count / len(self._moves)
        return _at_least(count, chances), f"{self._verb} {direction} {share:.0%} of the time"

    def _repeats(self) -> list[tuple[float, str]]:
        could = [(a, b) for a, b in pairwise(self._moves) if a.direction in b.free]
        if not could:
            return []
        count = sum(a.direction is b.direction for a, b in could)
        chances = [1 / len(b.free) for _, b in could]
        often = f"{self._verb} the same way again {count / len(could):.0%} of the time"
        seldom = f"{'almost ' * (count > 0)}never {self._verb} the same way twice"
        return [
            (_at_least(count, chances), often),
            (_at_least(len(could) - count, [1 - p for p in chances]), seldom),
        ]


def _at_least(count: int, chances: list[float]) -> float:
    """The probability of `count` or more successes in trials with these chances."""
    if count < sum(chances) + math.sqrt(sum(p * (1 - p) for p in chances)):
        return 1.0  # unremarkable, and not worth the sums
    spread = [1.0]
    for p in chances:
        spread = [a * (1 - p) + b * p for a, b in zip([*spread, 0.0], [0.0, *spread], strict=True)]
    return math.fsum(spread[count:])
