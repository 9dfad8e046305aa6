"""The whole state of a room. Only the host holds one."""

from dataclasses import dataclass, field, replace
from typing import Any

from shadowbox.game.rules import Rules, Timing
from shadowbox.game.state import Fighter, Match
from shadowbox.room.party import MOST_PLAYERS, MOST_SPECTATORS, Party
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
    roster: Roster = field(default_factory=Roster)
    arrivals: int = 0
    next_up_at: float | None = None  # when a party moves on from a result, by the match's clock

    @classmethod
    def open(cls, settings: MatchSettings, party: Party | None = None) -> "Room":
        seats = EMPTY_SEAT, EMPTY_SEAT
        return cls(
            Match(seats, settings.rules, settings.timing, settings.seed), Roster(party=party)
        )

    @property
    def full(self) -> bool:
        return not self.has_room_for(1)

    def has_room_for(self, players: int) -> bool:
        """For a machine with this many players, or with none, that only watches."""
        if players == 0:
            return len(self.roster.spectators) < MOST_SPECTATORS
        return len(self.roster.players) + players <= (MOST_PLAYERS if self.roster.party else 2)

    def with_roster(self, **changes: Any) -> "Room":
        return replace(self, roster=replace(self.roster, **changes))
