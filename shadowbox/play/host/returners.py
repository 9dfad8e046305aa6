"""Which absent computer a join request may be, when it has lost its token. The host decides."""

from dataclasses import dataclass

from shadowbox.game.names import same_name
from shadowbox.net.wire.messages import HOST, Hello
from shadowbox.room.attendance import match_people
from shadowbox.room.players import Machine, Presence
from shadowbox.room.state import Room


@dataclass(frozen=True)
class Returner:
    machine: Machine
    names: str  # The request's players would become these people.


def possible_returners(room: Room, hello: Hello) -> list[Returner]:
    """The likeliest comes first: by matching names, and then by being away rather than gone."""
    roster, ranked = room.roster, []
    absent = {p.machine for p in roster.people if p.presence is not Presence.HERE} - {HOST}
    for machine in absent if hello.players else ():
        ids = match_people(roster, machine, hello.players)
        people = [person for person in map(roster.person, ids) if person]
        still_counted = sum(person.presence is Presence.AWAY for person in people)
        if len(roster.players) - still_counted + len(hello.players) <= room.format.most:
            alike = sum(same_name(p.name, name) for p in people for name in hello.players)
            returner = Returner(machine, ", ".join(person.name for person in people))
            ranked.append(((alike, still_counted > 0, machine), returner))
    return [returner for _, returner in sorted(ranked, key=lambda each: each[0], reverse=True)]
