"""A party as every screen sees it. Players go by name, so one who comes back keeps their wins."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from shadowbox.game.events import Event, GameOver, MatchOver, Reveal
from shadowbox.game.rules import CHAIN_TO_WIN, other

FEWEST_PLAYERS, MOST_PLAYERS, MOST_SPECTATORS = 3, 8, 4
MOST_STANDINGS = 24
Column = tuple[str | None, ...]  # of a bracket: a name, "" for a bye, or None if not yet known


class PartyKind(StrEnum):
    STAY = "stay"
    BRACKET = "bracket"


@dataclass(frozen=True)
class Standing:
    name: str
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    dodges: int = 0
    quickest: int = 0  # the fewest rounds to a knockout, or 0 if they have none


@dataclass(frozen=True)
class Party:
    kind: PartyKind
    target: int = 3  # matches needed to take winner-stays-on
    started: bool = False
    order: tuple[str, ...] = ()  # who plays, soonest first: the first two are in the ring
    columns: tuple[Column, ...] = ()
    standings: tuple[Standing, ...] = ()
    champion: str | None = None
    rounds: int = 0  # so far in this game

    @property
    def ranked(self) -> list[Standing]:
        return sorted(self.standings, key=lambda s: (s.name != self.champion, -s.wins))

    def standing(self, name: str) -> Standing:
        return next((s for s in self.standings if s.name == name), Standing(name))

    def with_standing(self, name: str, **changes: Any) -> "Party":
        changed = replace(self.standing(name), **changes)
        known = [changed if s.name == name else s for s in self.standings]
        return replace(self, standings=tuple(known if changed in known else [*known, changed]))

    def with_standings_for(self, present: list[str]) -> "Party":
        """Everyone here has one. Past the limit, leavers with the fewest wins lose theirs."""
        party = self
        for name in present:
            party = party.with_standing(name)
        kept = sorted(party.standings, key=lambda s: (s.name not in present, -s.wins))
        return replace(
            party, standings=tuple(s for s in party.standings if s in kept[:MOST_STANDINGS])
        )

    def scored(self, event: Event, names: tuple[str, str]) -> "Party":
        match event:
            case Reveal(hit=False):
                dodges = self.standing(names[event.looker]).dodges + 1
                party = self.with_standing(names[event.looker], dodges=dodges)
                return replace(party, rounds=self.rounds + 1)
            case Reveal(chain=chain) if len(chain) == CHAIN_TO_WIN:
                best, took = self.standing(names[event.pointer]).quickest, self.rounds + 1
                return self.with_standing(names[event.pointer], quickest=min(best or took, took))
            case Reveal():
                return replace(self, rounds=self.rounds + 1)
            case GameOver():
                return replace(self, rounds=0)
            case MatchOver(winner):
                was = self.standing(names[winner])
                streak = was.streak + 1
                party = self.with_standing(
                    was.name,
                    wins=was.wins + 1,
                    streak=streak,
                    best_streak=max(was.best_streak, streak),
                )
                return replace(party.with_standing(names[other(winner)], streak=0), rounds=0)
        return self
