"""What a room asks of its format. Nothing outside this package asks which format that is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from shadowbox.game.rules import Rules
from shadowbox.room.contest import Bout, Contest, Pair, PlayerId, Progression
from shadowbox.room.players import FEWEST_PLAYERS, MOST_PLAYERS


@dataclass(frozen=True)
class Attendance:
    players: Sequence[PlayerId]  # These are here or away, in order of arrival.
    here: Sequence[PlayerId]  # These could fight now, so it leaves out anybody sitting out.
    expected: Sequence[PlayerId]  # These may yet play, so only the host can give their bouts away.
    sitting_out: Sequence[PlayerId]
    ring: Sequence[PlayerId | None]

    def can_play(self, bout: Bout) -> bool:
        return bout.first in self.here and bout.second in self.here


class Format(Protocol):
    """A format keeps no state: it is all in the `Contest`. The defaults here suit a party."""

    fewest: int = FEWEST_PLAYERS
    most: int = MOST_PLAYERS
    opening: Progression = Progression.GATHERING
    rematches: bool = False  # If true, a result stays up until its players choose what is next.
    keeps_places: bool = True  # If true, people who go away or leave are remembered.

    def rules(self, chosen: Rules, party_games: int) -> Rules:
        """The rules of each match, given the host's settings."""
        return replace(chosen, wins=party_games)

    def expected_matches(self, players: int, target: int) -> float:
        """About how many matches it takes to find a champion."""
        return players - 1

    def start(self, contest: Contest, players: Sequence[PlayerId], seed: str) -> Contest:
        """Make the draw. Whoever has fought least comes first in `players`."""
        return replace(contest, order=tuple(players))

    def settle(self, contest: Contest, people: Attendance) -> Contest:
        """Bring the order up to date with who is here, and name the champion if there is one."""

    def next_pair(self, contest: Contest, people: Attendance) -> Sequence[PlayerId]:
        """Who goes into the ring, once the contest is settled. There may be fewer than two."""
        return contest.order[:2]

    def opener(self, contest: Contest, pair: Pair) -> PlayerId | None:
        """Who points first, or None to leave that to the rules."""
        return None

    def record(self, contest: Contest, winner: PlayerId, loser: PlayerId) -> Contest:
        """Apply a match's result. The standings already count it."""

    def skip(self, contest: Contest, person: PlayerId, people: Attendance) -> Contest:
        """Pass over somebody who was called or awaited, and did not come."""
        return contest

    def is_complete(self, contest: Contest, match_over: bool) -> bool:
        """Whether there has been an outcome that an unattended run can stop at."""
        return contest.progression is Progression.FINISHED
