"""Who is in a room. A player outlives a seat."""

from dataclasses import dataclass

from shadowbox.game.rules import SEATS, Control, Seat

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
class Roster:
    players: tuple[Player, ...] = ()  # in order of arrival
    ring: Ring = (None, None)  # who has each seat

    def at(self, machine: Machine) -> list[Player]:
        return [player for player in self.players if player.machine == machine]

    def in_seat(self, seat: Seat) -> Player | None:
        return next((player for player in self.players if player.id == self.ring[seat]), None)

    def seats_of(self, machine: Machine) -> list[Seat]:
        return [s for s in SEATS if (player := self.in_seat(s)) and player.machine == machine]
