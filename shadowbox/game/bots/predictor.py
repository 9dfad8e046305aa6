"""Guesses a player's next move from their revealed ones.

A trait is one way to describe a move, such as its direction, or whether it repeats the last move.
Each theory watches one trait, and counts how often the player made each kind of move against how
often chance would have. The prediction is an average of the theories, weighted by how well each has
predicted lately, so a theory that fits takes over within a few rounds.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from shadowbox.game.rules import CLOCKWISE, Chain, Direction

_DECAY = 0.99  # Older rounds count for less and less, since people change their habits.
# A favourite direction is the commonest habit and the slowest to prove, so its theories start with
# extra trust.
_FAVOURITE_HEAD_START = 3.0


@dataclass(frozen=True)
class _Situation:
    pointing: bool
    last_in_role: Direction | None
    last: Direction | None
    opponent_last: Direction | None


def _quarter_turns(before: Direction | None, move: Direction) -> int | None:
    return None if before is None else (CLOCKWISE.index(move) - CLOCKWISE.index(before)) % 4


_TRAITS: tuple[Callable[[_Situation, Direction], Hashable], ...] = (
    lambda s, move: move,
    lambda s, move: (s.pointing, move),
    lambda s, move: move is s.last,
    lambda s, move: move is s.last_in_role,
    lambda s, move: move is s.opponent_last,
    lambda s, move: _quarter_turns(s.last, move),
    lambda s, move: _quarter_turns(s.last_in_role, move),
    lambda s, move: (s.last, move),
    lambda s, move: (s.last_in_role, move),
    lambda s, move: (s.pointing, s.last_in_role, move),
)


@dataclass
class _Theory:
    """Moves with some trait are made more, or less, often than chance would have it."""

    trait: Callable[[_Situation, Direction], Hashable]
    caution: float  # Both counts start at this, so a larger value needs more evidence.
    made: dict[Hashable, float] = field(default_factory=lambda: defaultdict(float))
    expected: dict[Hashable, float] = field(default_factory=lambda: defaultdict(float))
    log_trust: float = 0.0

    def odds(self, situation: _Situation, free: Chain) -> dict[Direction, float]:
        traits = {move: self.trait(situation, move) for move in free}
        weights = {
            move: (self.made[trait] + self.caution) / (self.expected[trait] + self.caution)
            for move, trait in traits.items()
        }
        total = sum(weights.values())
        return {move: value / total for move, value in weights.items()}

    def learn(self, situation: _Situation, free: Chain, move: Direction) -> None:
        self.log_trust = _DECAY * self.log_trust + math.log(self.odds(situation, free)[move])
        for counts in (self.made, self.expected):
            for trait in counts:
                counts[trait] *= _DECAY
        self.made[self.trait(situation, move)] += 1
        for option in free:
            self.expected[self.trait(situation, option)] += 1 / len(free)


class Predictor:
    def __init__(self) -> None:
        # Each trait has a bold theory, which spots a strict habit at once, and a cautious one,
        # which spots a slight preference over time.
        self._theories = [_Theory(trait, caution) for trait in _TRAITS for caution in (0.3, 4.0)]
        for theory in self._theories[:2]:
            theory.log_trust = _FAVOURITE_HEAD_START
        self._last_in_role: dict[bool, Direction] = {}
        self._last: Direction | None = None
        self._opponent_last: Direction | None = None

    def odds(self, pointing: bool, free: Chain) -> dict[Direction, float]:
        """Return the chance that each free direction is the player's next move."""
        situation = self._situation(pointing)
        best = max(theory.log_trust for theory in self._theories)
        trusts = [math.exp(theory.log_trust - best) for theory in self._theories]
        predictions = [theory.odds(situation, free) for theory in self._theories]
        return {
            move: sum(t * odds[move] for t, odds in zip(trusts, predictions, strict=True))
            / sum(trusts)
            for move in free
        }

    def learn(self, pointing: bool, free: Chain, move: Direction, opponent: Direction) -> None:
        situation = self._situation(pointing)
        for theory in self._theories:
            theory.learn(situation, free, move)
        self._last = self._last_in_role[pointing] = move
        self._opponent_last = opponent

    def _situation(self, pointing: bool) -> _Situation:
        last_in_role = self._last_in_role.get(pointing)
        return _Situation(pointing, last_in_role, self._last, self._opponent_last)
