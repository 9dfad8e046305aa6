"""Who is in a room. A person outlives a seat and a connection."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from shadowbox.game.choices import falls_back_to
from shadowbox.game.rules import SEATS, Control, Seat
from shadowbox.room.contest import Contest, PlayerId, Standing

__all__ = ["PlayerId"]

Machine = int
Ring = tuple[PlayerId | None, PlayerId | None]
FEWEST_PLAYERS, MOST_PLAYERS = 3, 8  # These are a party's limits.
MOST_SPECTATORS = 4
MOST_WATCHERS = 16  # These are phones that only watch and guess.
MOST_PEOPLE = 32  # This counts those who have left, whose standings are kept.


@falls_back_to("away")
class Presence(StrEnum):
    HERE = "here"
    AWAY = "away"  # Their machine is silent, and will come back by itself.
    LEFT = "left"  # They chose to go. Their wins are kept, and so are their planned bouts.
    DROPPED = "dropped"  # They were removed or cannot come back, so their bouts are given away.


@falls_back_to("computer")
class Device(StrEnum):
    """What a person plays with."""

    COMPUTER = "computer"
    COMPUTER_AND_PHONE = "computer_and_phone"
    PHONE = "phone"  # They came by phone, and look at the camera of the machine that it talks to.
    PHONE_WATCHING = "phone_watching"  # They only watch and guess, and do not count as a player.


@dataclass(frozen=True)
class Person:
    id: PlayerId
    name: str  # No two names in a room read the same.
    machine: Machine
    control: Control = Control.KEYS
    presence: Presence = Presence.HERE
    house_bot: bool = False  # This is one of the game's own opponents, and not somebody watching.
    sitting_out: bool = False  # They are not called to fight, and can still guess.
    slot: int = 0  # This says which of their machine's own players they are.
    device: Device = Device.COMPUTER

    @property
    def has_left(self) -> bool:
        return self.presence in (Presence.LEFT, Presence.DROPPED)


@dataclass(frozen=True)
class Spectator:
    """A machine that only watches."""

    machine: Machine
    name: str
    away: bool = False


@dataclass(frozen=True)
class Backing:
    person: PlayerId
    seat: Seat


@dataclass(frozen=True)
class Roster:
    """All that a screen may know of a room, apart from the match's view."""

    people: tuple[Person, ...] = ()  # They are in order of arrival.
    ring: Ring = (None, None)  # This is who has each seat.
    spectators: tuple[Spectator, ...] = ()
    contest: Contest = field(default_factory=Contest)
    voided: bool = False  # The last match was cut off through no fault of its players.
    backings: tuple[Backing, ...] = ()  # These are for the match in the ring.

    @property
    def players(self) -> list[Person]:
        """Everyone who plays, and is here or away."""
        return [p for p in self.people if not p.has_left and p.device is not Device.PHONE_WATCHING]

    @property
    def watchers(self) -> list[Person]:
        return [p for p in self.people if not p.has_left and p.device is Device.PHONE_WATCHING]

    @property
    def has_phones(self) -> bool:
        return any(not p.has_left and p.device is not Device.COMPUTER for p in self.people)

    @property
    def watching_names(self) -> list[str]:
        """The computers and phones that are here only to watch."""
        computers = [spectator.name for spectator in self.spectators if not spectator.away]
        return [*computers, *(watcher.name for watcher in self.watchers)]

    @property
    def table(self) -> list[Standing]:
        """The standings, best first, without those who only watch."""
        watching = {person.id for person in self.people if person.device is Device.PHONE_WATCHING}
        return [standing for standing in self.contest.ranked if standing.person not in watching]

    @property
    def here(self) -> list[Person]:
        return [person for person in self.players if person.presence is Presence.HERE]

    @property
    def available(self) -> list[Person]:
        """Everyone who could be called to fight now."""
        return [person for person in self.here if not person.sitting_out]

    @property
    def at_the_final(self) -> bool:
        final = self.contest.final
        return final is not None and set(final.sides) == set(self.ring)

    @property
    def away_machines(self) -> frozenset[Machine]:
        watching = {spectator.machine for spectator in self.spectators if spectator.away}
        return frozenset(watching | {p.machine for p in self.people if p.presence is Presence.AWAY})

    @property
    def away_names(self) -> list[str]:
        people = [person.name for person in self.people if person.presence is Presence.AWAY]
        return [*people, *(spectator.name for spectator in self.spectators if spectator.away)]

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def machines(self) -> set[Machine]:
        return {p.machine for p in self.players} | {s.machine for s in self.spectators}

    @property
    def audience(self) -> list[str]:
        """The names of everyone who can see the two in the ring."""
        waiting = [p.name for p in self.here if p.id not in self.ring and not p.house_bot]
        waiting += [watcher.name for watcher in self.watchers]
        return [*waiting, *(s.name for s in self.spectators if not s.away)]

    @property
    def queue(self) -> list[PlayerId]:
        """Those who are here and waiting for a turn, soonest first."""
        here = {person.id for person in self.available}
        return [id for id in self.contest.order if id in here and id not in self.ring]

    @property
    def next_up(self) -> list[PlayerId]:
        """Both sides of the next planned bout, or else the head of the queue, or else nobody."""
        waiting = {person.id for person in self.available if not person.house_bot}
        if not self.contest.bouts:
            return [person for person in self.queue[:1] if person in waiting]
        unplayed = (bout.sides for bout in self.contest.bouts if bout.won_by is None)
        playable = (sides for sides in unplayed if len(waiting.intersection(sides)) == 2)
        return list(next((sides for sides in playable if set(sides) != set(self.ring)), ()))

    def place_in_queue(self, id: PlayerId) -> int | None:
        """It is 1 for both sides of the next bout, and None for somebody who is not waiting."""
        if id not in self.queue:
            return None
        return 1 if id in self.next_up else self.queue.index(id) + 1

    def person(self, id: PlayerId | None) -> Person | None:
        return next((person for person in self.people if person.id == id), None)

    def name(self, id: PlayerId | None) -> str:
        person = self.person(id)
        return person.name if person else ""

    def name_of(self, machine: Machine) -> str | None:
        watching = (s.name for s in self.spectators if s.machine == machine)
        people = [person for person in self.at(machine) if not person.house_bot]
        sitting_there = [person.name for person in people if person.device is not Device.PHONE]
        return (
            ", ".join(sitting_there) or next(watching, None) or (people[0].name if people else None)
        )

    def at(self, machine: Machine) -> list[Person]:
        return sorted((p for p in self.players if p.machine == machine), key=lambda p: p.slot)

    def in_seat(self, seat: Seat) -> Person | None:
        return self.person(self.ring[seat])

    def seats_of(self, machine: Machine) -> list[Seat]:
        return [s for s in SEATS if (person := self.in_seat(s)) and person.machine == machine]

    def with_person(self, id: PlayerId | None, **changes: Any) -> "Roster":
        people = tuple(replace(p, **changes) if p.id == id else p for p in self.people)
        return replace(self, people=people)
