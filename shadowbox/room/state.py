"""The whole state of a room."""

from dataclasses import dataclass, field, replace
from typing import Any

from shadowbox.game.rules import Direction, Rules, Timing
from shadowbox.game.state import Fighter, Match
from shadowbox.room.contest import Contest, PlayerId, Standing
from shadowbox.room.formats.protocol import Format
from shadowbox.room.formats.table import FORMATS
from shadowbox.room.players import MOST_SPECTATORS, Machine, Ring, Roster

EMPTY_SEAT = Fighter("Player", present=False)


@dataclass(frozen=True)
class MatchSettings:
    rules: Rules = field(default_factory=Rules)
    timing: Timing = field(default_factory=Timing)
    seed: int = 0


@dataclass(frozen=True)
class Room:
    match: Match  # It is being arranged, played or looked back on.
    rules: Rules  # The host chose these. A bout's own rules may add a twist to them.
    roster: Roster = field(default_factory=Roster)
    remote: frozenset[Machine] = frozenset()  # Inputs from these machines cross a network.
    silent: frozenset[Machine] = frozenset()
    away_before_match: frozenset[Machine] = frozenset()
    standings_before_match: tuple[Standing, ...] = ()  # A void match puts these back.
    guesses: tuple[tuple[PlayerId, Direction], ...] = field(default=(), repr=False)
    guessers: frozenset[PlayerId] = frozenset()  # The cue waits a little for their guesses.
    arrivals: int = 0
    next_up_at: float | None = None  # The room moves on from a result then, by the match's clock.
    saved_ring: Ring | None = None  # Until its first match, a resumed party knows who was due.

    @classmethod
    def open(cls, settings: MatchSettings, contest: Contest | None = None) -> "Room":
        match = Match((EMPTY_SEAT, EMPTY_SEAT), settings.rules, settings.timing, settings.seed)
        return cls(match, settings.rules, Roster(contest=contest or Contest()))

    @property
    def contest(self) -> Contest:
        return self.roster.contest

    @property
    def contest_before_match(self) -> Contest:
        """The contest without the hits of an unfinished match. Guesses keep their points."""
        if not self.match.undecided:
            return self.contest
        contest = replace(self.contest, standings=self.standings_before_match, rounds=0)
        for standing in self.contest.standings:
            contest = contest.with_standing(standing.person, points=standing.points)
        return contest

    @property
    def format(self) -> Format:
        return FORMATS[self.contest.format]

    @property
    def full(self) -> bool:
        return not self.has_room_for(1)

    def has_room_for(self, players: int) -> bool:
        """Whether a machine with this many players fits. With none, it only watches."""
        if players == 0:
            return sum(not spectator.away for spectator in self.roster.spectators) < MOST_SPECTATORS
        staying = self.roster.players if self.format.keeps_places else self.roster.here
        return len(staying) + players <= self.format.most

    def with_roster(self, **changes: Any) -> "Room":
        return replace(self, roster=replace(self.roster, **changes))
