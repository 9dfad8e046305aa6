"""What has happened since the game was started: each player's moves, and who beat whom."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from shadowbox.game.events import Event, Reveal, Signal
from shadowbox.game.habits import Move, Moves
from shadowbox.game.rules import Reason, Seat, other

NOTICED_RUN = 5  # A run of this many dodges is announced. A quarter of runs get that far.


@dataclass(frozen=True)
class Result:
    """A match's one result, which no other machine will contradict."""

    names: tuple[str, str]
    winner: Seat
    own: tuple[tuple[Seat, str], ...]  # These are this machine's people, by their chosen names.
    reason: Reason


@dataclass
class Figures:
    """What one player did in one match."""

    thrown: int = 0
    landed: int = 0
    faced: int = 0
    dodged: int = 0
    run: int = 0  # This counts dodges since they were last hit.


class History:
    def __init__(self) -> None:
        self.picks: dict[str, Moves] = defaultdict(lambda: Moves("pointed"))
        self.looks: dict[str, Moves] = defaultdict(lambda: Moves("turned"))
        self.figures: dict[str, Figures] = defaultdict(Figures)
        self._wins: Counter[tuple[str, str]] = Counter()

    def note(self, event: Event, names: tuple[str, str]) -> None:
        if event is Signal.MATCH_START:
            self.figures.clear()
        elif isinstance(event, Reveal):
            self._count(
                event, self.figures[names[event.pointer]], self.figures[names[event.looker]]
            )
            self.picks[names[event.pointer]].add(Move(event.pick, event.free, event.hit))
            self.looks[names[event.looker]].add(Move(event.look, event.free, event.hit))

    def add(self, result: Result) -> None:
        self._wins[result.names[result.winner], result.names[other(result.winner)]] += 1

    def tally(self, names: tuple[str, str]) -> tuple[int, int]:
        """Matches that each has won against the other."""
        return self._wins[names], self._wins[names[1], names[0]]

    def habits(self, name: str) -> list[str]:
        """Habits span every match so far. Each says so, as it is shown beside one match."""
        habits = (moves[name].habit for moves in (self.looks, self.picks))
        return [f"All tonight: {habit}" for habit in habits if habit]

    def account(self, name: str) -> list[str]:
        """Two short lines about what this player did in the latest match."""
        figures = self.figures[name]
        lines = [f"Landed {figures.landed} of {figures.thrown}"] if figures.thrown else []
        lines += [f"Dodged {figures.dodged} of {figures.faced}"] if figures.faced else []
        return lines or ["No punches"]

    def _count(self, reveal: Reveal, pointer: Figures, looker: Figures) -> None:
        pointer.thrown += 1
        pointer.landed += reveal.hit
        looker.faced += 1
        looker.dodged += not reveal.hit
        looker.run = 0 if reveal.hit else looker.run + 1
