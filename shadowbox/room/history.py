"""What has happened since the game was started: each player's moves, and who beat whom."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from shadowbox.game.events import Event, Reveal
from shadowbox.game.habits import Move, Moves
from shadowbox.game.rules import Seat, other


@dataclass(frozen=True)
class Result:
    """A match's one result, which no other machine will contradict."""

    names: tuple[str, str]
    winner: Seat
    own: tuple[tuple[Seat, str], ...]  # this machine's people, by the names that they chose


class History:
    def __init__(self) -> None:
        self.picks: dict[str, Moves] = defaultdict(lambda: Moves("pointed"))
        self.looks: dict[str, Moves] = defaultdict(lambda: Moves("dodged"))
        self._wins: Counter[tuple[str, str]] = Counter()

    def note(self, event: Event, names: tuple[str, str]) -> None:
        if isinstance(event, Reveal):
            self.picks[names[event.pointer]].add(Move(event.pick, event.free, event.hit))
            self.looks[names[event.looker]].add(Move(event.look, event.free, event.hit))

    def add(self, result: Result) -> None:
        self._wins[result.names[result.winner], result.names[other(result.winner)]] += 1

    def tally(self, names: tuple[str, str]) -> tuple[int, int]:
        """Matches that each has won against the other."""
        return self._wins[names], self._wins[names[1], names[0]]

    def habits(self, name: str) -> list[str]:
        return [habit for moves in (self.looks, self.picks) if (habit := moves[name].habit)]
