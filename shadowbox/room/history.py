"""What has happened since the game was started: each player's moves, and who beat whom."""

from collections import Counter, defaultdict

from shadowbox.game.events import Event, MatchOver, Reveal
from shadowbox.game.habits import Move, Moves
from shadowbox.game.rules import other


class History:
    def __init__(self) -> None:
        self.picks: dict[str, Moves] = defaultdict(lambda: Moves("pointed"))
        self.looks: dict[str, Moves] = defaultdict(lambda: Moves("dodged"))
        self._wins: Counter[tuple[str, str]] = Counter()

    def note(self, event: Event, names: tuple[str, str]) -> None:
        if isinstance(event, Reveal):
            self.picks[names[event.pointer]].add(Move(event.pick, event.free, event.hit))
            self.looks[names[event.looker]].add(Move(event.look, event.free, event.hit))
        elif isinstance(event, MatchOver):
            self._wins[names[event.winner], names[other(event.winner)]] += 1

    def tally(self, names: tuple[str, str]) -> tuple[int, int]:
        """Matches that each has won against the other."""
        return self._wins[names], self._wins[names[1], names[0]]

    def habits(self, name: str) -> list[str]:
        return [habit for moves in (self.looks, self.picks) if (habit := moves[name].habit)]
