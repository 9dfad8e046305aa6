"""Everything that comes out of a match. Nothing before a `Reveal` carries a direction."""

from dataclasses import dataclass
from enum import StrEnum

from shadowbox.game.rules import CHAIN_TO_WIN, Chain, Direction, Reason, Seat, other


class Signal(StrEnum):
    MATCH_START = "match_start"
    ROUND_START = "round_start"
    OVERTIME = "overtime"  # From the round that has just started, fewer hits win the game.
    PICKED = "picked"
    GO = "go"
    NOTHING = "nothing"
    REPLAY_STEP = "replay_step"
    REPLAY_RESTART = "replay_restart"


@dataclass(frozen=True)
class Reveal:
    pointer: Seat
    pick: Direction
    look: Direction
    free: Chain  # Both players could choose from these.
    chain: Chain  # It includes this round's outcome. A hit that counts as two is in it twice.
    hits_to_win: int = CHAIN_TO_WIN
    hot: Direction | None = None

    @property
    def looker(self) -> Seat:
        return other(self.pointer)

    @property
    def hit(self) -> bool:
        return self.pick is self.look

    @property
    def knockout(self) -> bool:
        return len(self.chain) >= self.hits_to_win


@dataclass(frozen=True)
class RevealedGuess:
    person: int
    direction: Direction
    streak: int  # They have now guessed right this many times running.


@dataclass(frozen=True)
class Guesses:
    """The ids of those who guessed the pick, and of those who did not. The room adds this event."""

    right: tuple[int, ...]
    wrong: tuple[int, ...]
    each: tuple[RevealedGuess, ...] = ()


@dataclass(frozen=True)
class GameOver:
    winner: Seat
    reason: Reason


@dataclass(frozen=True)
class MatchOver:
    winner: Seat
    reason: Reason
    score: tuple[int, int]
    certain: bool = True  # It is false after a silence that may have been either side's.


Event = Signal | Reveal | Guesses | GameOver | MatchOver
