"""The whole state of a room. Only the host holds one."""

from dataclasses import dataclass, field

from shadowbox.game.rules import Rules, Timing
from shadowbox.game.state import Fighter, Match
from shadowbox.room.formats import Duel, Format
from shadowbox.room.players import Roster

EMPTY_SEAT = Fighter("Player", present=False)


@dataclass(frozen=True)
class MatchSettings:
    rules: Rules = field(default_factory=Rules)
    timing: Timing = field(default_factory=Timing)
    seed: int = 0


@dataclass(frozen=True)
class Room:
    match: Match  # the one being arranged, played or looked back on; it holds the rules
    format: Format = field(default_factory=Duel)
    roster: Roster = field(default_factory=Roster)
    arrivals: int = 0

    @classmethod
    def open(cls, settings: MatchSettings) -> "Room":
        seats = EMPTY_SEAT, EMPTY_SEAT
        return cls(Match(seats, settings.rules, settings.timing, settings.seed))

    @property
    def full(self) -> bool:
        return len(self.roster.players) >= self.format.most_players
