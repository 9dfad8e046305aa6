"""What a room's people are playing for, as every screen sees it. Wins belong to a person's id."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from shadowbox.game.choices import falls_back_to
from shadowbox.game.events import Event, GameOver, MatchOver, Reveal
from shadowbox.game.rules import other

PlayerId = int
Pair = tuple[PlayerId, PlayerId]


@falls_back_to("stay")
class FormatName(StrEnum):
    DUEL = "duel"
    LADDER = "ladder"
    LEAGUE = "league"
    STAY = "stay"
    BRACKET = "bracket"


@falls_back_to("playing")
class Progression(StrEnum):
    ENDLESS = "endless"  # Matches go on for as long as the players like, with no champion.
    GATHERING = "gathering"  # People are arriving, and the host has not pressed Start.
    PLAYING = "playing"
    FINISHED = "finished"  # There is a champion, unless the contest was cut short.


@dataclass(frozen=True)
class Standing:
    person: PlayerId
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    dodges: int = 0
    quickest: int = 0  # This is the fewest rounds to a knockout, or 0 with no knockout.
    bouts: int = 0
    landed: int = 0
    taken: int = 0
    points: int = 0  # These are won by guessing and backing.
    guess_streak: int = 0

    @property
    def merit(self) -> tuple[int, int]:
        """Standings rank by wins, and then by hits landed less hits taken."""
        return self.wins, self.landed - self.taken


@dataclass(frozen=True)
class Bout:
    """A match that a format has planned. A side is None for a bye, or until it is known."""

    first: PlayerId | None = None
    second: PlayerId | None = None
    tier: int = 0  # Bouts of a higher tier come nearer to the title.
    won_by: PlayerId | None = None

    @property
    def sides(self) -> tuple[PlayerId, ...]:
        return tuple(side for side in (self.first, self.second) if side is not None)


@dataclass(frozen=True)
class Contest:
    format: FormatName = FormatName.DUEL
    progression: Progression = Progression.ENDLESS
    target: int = 3  # A format that is won by a number of matches needs this many.
    order: tuple[PlayerId, ...] = ()  # These people are still to play, soonest first.
    bouts: tuple[Bout, ...] = ()
    standings: tuple[Standing, ...] = ()
    champion: PlayerId | None = None
    awaited: tuple[PlayerId, ...] = ()  # No bout can be played until one of these is back.
    rounds: int = 0  # This game has had so many.
    twist: str = ""  # In Mix, the next bout that may have a twist has this one.

    @property
    def ranked(self) -> list[Standing]:
        """The champion comes first, and then whoever got nearest to the title."""

        def rank(standing: Standing) -> tuple[bool, int, tuple[int, int]]:
            tiers = [bout.tier for bout in self.bouts if standing.person in bout.sides]
            return standing.person == self.champion, max(tiers, default=0), standing.merit

        return sorted(self.standings, key=rank, reverse=True)

    @property
    def final(self) -> Bout | None:
        """The bout for the title, in a format that has one."""
        return self.bouts[-1] if self.bouts and self.bouts[-1].tier else None

    @property
    def best_guessers(self) -> list[PlayerId]:
        """Those with the most points, if anybody has one."""
        most = max((standing.points for standing in self.standings), default=0)
        return [standing.person for standing in self.standings if standing.points == most > 0]

    @property
    def has_begun(self) -> bool:
        """Whether this is a party with standings to show."""
        return self.progression in (Progression.PLAYING, Progression.FINISHED)

    @property
    def leaders(self) -> list[PlayerId]:
        """Those with the most wins, if anybody has won."""
        most = max((standing.wins for standing in self.standings), default=0)
        return [standing.person for standing in self.standings if standing.wins == most > 0]

    def standing(self, person: PlayerId) -> Standing:
        return next((s for s in self.standings if s.person == person), Standing(person))

    def with_standing(self, person: PlayerId, **changes: Any) -> "Contest":
        standings = {standing.person: standing for standing in self.standings}
        standings[person] = replace(self.standing(person), **changes)
        return replace(self, standings=tuple(standings.values()))

    def won_by(self, champion: PlayerId | None) -> "Contest":
        """Finish the contest. Somebody who has won no match cannot be its champion."""
        earned = champion is not None and self.standing(champion).wins > 0
        finished = replace(self, progression=Progression.FINISHED, order=(), awaited=())
        return replace(finished, champion=champion) if earned else finished

    def cut_short(self) -> "Contest":
        """A contest that was being played keeps its standings, and gets no champion."""
        return self.won_by(None) if self.progression is Progression.PLAYING else self

    def scored(self, event: Event, pair: Pair) -> "Contest":
        """Add one event of the match between `pair`, in seat order, to the standings."""
        match event:
            case Reveal(hit=False):
                looker = self.standing(pair[event.looker])
                contest = self.with_standing(looker.person, dodges=looker.dodges + 1)
                return replace(contest, rounds=self.rounds + 1)
            case Reveal():
                pointer, looker = (self.standing(pair[s]) for s in (event.pointer, event.looker))
                took = self.rounds + 1
                quickest = (
                    min(pointer.quickest or took, took) if event.knockout else pointer.quickest
                )
                contest = self.with_standing(
                    pointer.person, landed=pointer.landed + 1, quickest=quickest
                )
                return replace(
                    contest.with_standing(looker.person, taken=looker.taken + 1), rounds=took
                )
            case GameOver():
                return replace(self, rounds=0)
            case MatchOver(seat):
                winner, loser = self.standing(pair[seat]), self.standing(pair[other(seat)])
                contest = self.with_standing(
                    winner.person,
                    bouts=winner.bouts + 1,
                    wins=winner.wins + 1,
                    streak=winner.streak + 1,
                    best_streak=max(winner.best_streak, winner.streak + 1),
                )
                contest = contest.with_standing(loser.person, bouts=loser.bouts + 1, streak=0)
                return replace(contest, rounds=0)
        return self
