"""The roster of the capability "room", in which a party's people go by name."""

from dataclasses import dataclass
from enum import StrEnum

from shadowbox.game.rules import Control
from shadowbox.room.contest import PlayerId
from shadowbox.room.players import Machine, Ring, Spectator

Column = tuple[str | None, ...]  # Each place in a bracket has a name, "" for a bye, or None so far.


class PartyKind(StrEnum):
    STAY = "stay"
    BRACKET = "bracket"


@dataclass(frozen=True)
class Player:
    id: PlayerId
    name: str
    machine: Machine
    control: Control = Control.KEYS


@dataclass(frozen=True)
class NamedStanding:
    name: str
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    dodges: int = 0
    quickest: int = 0


@dataclass(frozen=True)
class NamedParty:
    kind: PartyKind
    target: int = 3
    started: bool = False
    order: tuple[str, ...] = ()
    columns: tuple[Column, ...] = ()
    standings: tuple[NamedStanding, ...] = ()
    champion: str | None = None
    rounds: int = 0


@dataclass(frozen=True)
class NamedRoster:
    players: tuple[Player, ...] = ()
    ring: Ring = (None, None)
    spectators: tuple[Spectator, ...] = ()
    party: NamedParty | None = None  # A duel has none.
