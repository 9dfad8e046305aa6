"""One player's revealed moves, and the habits in them that chance would not explain."""

import math
from collections import deque
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from shadowbox.game.rules import Chain, Direction

_REMEMBERED_MOVES = 200
_FEWEST_MOVES = 10
# A dozen habits are tested for each player, so about one random player in twenty is told of one.
_SIGNIFICANCE = 0.008


@dataclass(frozen=True)
class Move:
    direction: Direction
    free: Chain
    hit: bool


class Moves:
    """Holds one player's recent moves in one role: either their picks or their looks."""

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
        """Describe the pattern that chance explains least well, if it is unlikely enough."""
        if len(self._moves) < _FEWEST_MOVES:
            return None
        chance, words = min([*map(self._test_favourite, Direction), *self._test_repeats()])
        return words if chance < _SIGNIFICANCE else None

    def _test_favourite(self, direction: Direction) -> tuple[float, str]:
        count = sum(move.direction is direction for move in self._moves)
        chances = [1 / len(move.free) for move in self._moves if direction in move.free]
        share = count / len(self._moves)
        words = f"{self._verb} {direction} {share:.0%} of the time"
        return _chance_of_at_least(count, chances), words

    def _test_repeats(self) -> list[tuple[float, str]]:
        repeatable = [(a, b) for a, b in pairwise(self._moves) if a.direction in b.free]
        if not repeatable:
            return []
        count = sum(a.direction is b.direction for a, b in repeatable)
        chances = [1 / len(b.free) for _, b in repeatable]
        often = f"{self._verb} the same way again {count / len(repeatable):.0%} of the time"
        seldom = f"{'almost ' * (count > 0)}never {self._verb} the same way twice"
        return [
            (_chance_of_at_least(count, chances), often),
            (_chance_of_at_least(len(repeatable) - count, [1 - p for p in chances]), seldom),
        ]


def _chance_of_at_least(count: int, chances: list[float]) -> float:
    """Return the probability of `count` or more successes in trials with these chances."""
    mean, deviation = sum(chances), math.sqrt(sum(p * (1 - p) for p in chances))
    if count < mean + deviation:
        return 1.0  # A count this low is never significant, so the exact figure is not needed.
    distribution = [1.0]
    for p in chances:
        distribution = [
            a * (1 - p) + b * p
            for a, b in zip([*distribution, 0.0], [0.0, *distribution], strict=True)
        ]
    return math.fsum(distribution[count:])
