"""Who is in a room. A player outlives a seat."""

from dataclasses import dataclass

from shadowbox.game.rules import SEATS, Control, Seat
from shadowbox.room.party import Party

Machine = int
PlayerId = int
Ring = tuple[PlayerId | None, PlayerId | None]
HOST: Machine = 0


@dataclass(frozen=True)
class Player:
    id: PlayerId
    name: str  # no two in a room read the same
    machine: Machine
    control: Control = Control.KEYS


@dataclass(frozen=True)
class Spectator:
    """A machine that only watches."""

    machine: Machine
    name: str


@dataclass(frozen=True)
class Roster:
    players: tuple[Player, ...] = ()  # in order of arrival
    ring: Ring = (None, None)  # who has each seat
    spectators: tuple[Spectator, ...] = ()
    party: Party | None = None  # None in a duel

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def machines(self) -> set[Machine]:
        return {p.machine for p in self.players} | {s.machine for s in self.spectators}

    @property
    def audience(self) -> list[str]:
        """Everyone who can see the two in the ring."""
        waiting = [player.name for player in self.players if player.id not in self.ring]
        return [*waiting, *(spectator.name for spectator in self.spectators)]

    def name_of(self, machine: Machine) -> str | None:
        watching = (s.name for s in self.spectators if s.machine == machine)
        return ", ".join(player.name for player in self.at(machine)) or next(watching, None)

    def at(self, machine: Machine) -> list[Player]:
        return [player for player in self.players if player.machine == machine]

    def in_seat(self, seat: Seat) -> Player | None:
        return next((player for player in self.players if player.id == self.ring[seat]), None)

    def seats_of(self, machine: Machine) -> list[Seat]:
        return [s for s in SEATS if (player := self.in_seat(s)) and player.machine == machine]
