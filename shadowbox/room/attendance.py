"""People and machines coming into a room and leaving it."""

from dataclasses import replace

from shadowbox.game.names import told_apart
from shadowbox.game.rules import SEATS, Control, Phase
from shadowbox.room.contest import PlayerId
from shadowbox.room.players import MOST_PEOPLE, Machine, Person, Presence, Spectator
from shadowbox.room.seating import seat_next_pair, settle
from shadowbox.room.state import Room


def connect(room: Room, machine: Machine) -> Room:
    """Note that this machine's inputs cross a network, so that its players get the allowances."""
    return replace(room, remote=room.remote | {machine})


def arrive(
    room: Room,
    machine: Machine,
    name: str,
    control: Control = Control.KEYS,
    house_bot: bool = False,
) -> Room:
    """Add a person. Someone who left and comes back under the same name keeps their wins."""
    roster, name = room.roster, told_apart(name, room.roster.names)
    id = next((person.id for person in roster.people if person.name == name), room.arrivals)
    others = (person for person in roster.people if person.id != id)
    room = room.with_roster(
        people=(*others, Person(id, name, machine, control, house_bot=house_bot))
    )
    return _update_queue(_forget_leavers(replace(room, arrivals=room.arrivals + 1)))


def watch(room: Room, machine: Machine, name: str) -> Room:
    return room.with_roster(spectators=(*room.roster.spectators, Spectator(machine, name)))


def rename(room: Room, machine: Machine, person: PlayerId, name: str) -> Room:
    """A new name is a new opponent, so it waits for the end of a match and needs a fresh Ready."""
    name = told_apart(name, (p.name for p in room.roster.players if p.id != person))
    changes = any(p.id == person and p.name != name for p in room.roster.at(machine))
    if room.match.undecided or not changes:
        return room
    room = replace(room, roster=room.roster.with_person(person, name=name))
    return seat_next_pair(room) if person in room.roster.ring and room.next_up_at is None else room


def remove_machine(room: Room, machine: Machine) -> Room:
    """Take a machine's people out of the room. Any match of theirs has already been decided."""
    roster, match = room.roster, room.match
    seats = roster.seats_of(machine)
    for seat in seats:
        match = match.with_player(seat, present=False, ready=False)
    for person in roster.at(machine):
        roster = roster.with_person(person.id, presence=Presence.LEFT)
    room = replace(room, match=match, roster=roster, remote=room.remote - {machine}).with_roster(
        spectators=tuple(s for s in roster.spectators if s.machine != machine),
        ring=tuple(None if seat in seats else roster.ring[seat] for seat in SEATS),
    )
    # A result stays on the screen, and a lobby goes on to whoever is next.
    if match.match_over:
        return room
    return seat_next_pair(room) if seats and match.phase is Phase.LOBBY else settle(room)


def _update_queue(room: Room) -> Room:
    """Fill an empty seat, unless the room is about to move on from a result anyway."""
    if room.match.match_over and not room.format.rematches:
        return room
    return seat_next_pair(room) if None in room.roster.ring else settle(room)


def _forget_leavers(room: Room) -> Room:
    """Past the limit, the leaver with the fewest wins is forgotten."""
    people, contest = room.roster.people, room.contest
    if len(people) <= MOST_PEOPLE:
        return room
    drawn = {side for bout in contest.bouts for side in bout.sides} | {contest.champion}
    leavers = [person.id for person in people if person.presence is Presence.LEFT]
    forgotten = min(leavers, key=lambda id: (id in drawn, contest.standing(id).wins))
    standings = tuple(s for s in contest.standings if s.person != forgotten)
    return room.with_roster(
        people=tuple(person for person in people if person.id != forgotten),
        contest=replace(contest, standings=standings),
    )
