"""People and machines coming into a room, going away, coming back and leaving."""

from collections.abc import Sequence
from dataclasses import replace

from shadowbox.game.names import same_name, told_apart
from shadowbox.game.rules import SEATS, Control, Phase
from shadowbox.room.contest import PlayerId
from shadowbox.room.players import (
    MOST_PEOPLE,
    MOST_SPECTATORS,
    Device,
    Machine,
    Person,
    Presence,
    Roster,
    Spectator,
)
from shadowbox.room.seating import seat_next_pair, settle
from shadowbox.room.state import Room


def connect(room: Room, machine: Machine) -> Room:
    """Note a machine whose inputs cross a network."""
    return replace(room, remote=room.remote | {machine})


def arrive(
    room: Room,
    machine: Machine,
    name: str,
    control: Control = Control.KEYS,
    house_bot: bool = False,
    as_person: PlayerId | None = None,
    slot: int | None = None,
    device: Device = Device.COMPUTER,
) -> Room:
    """Add a machine's next person. With `as_person`, they take that absent person's place."""
    if as_person is None and device is not Device.PHONE_WATCHING:
        room = _make_space(room)
    roster = room.roster
    if slot is None:
        slot = max((p.slot + 1 for p in roster.people if p.machine == machine), default=0)
    if known := roster.person(as_person):
        changes = {"machine": machine, "slot": slot, "presence": Presence.HERE, "device": device}
        return _update_queue(replace(room, roster=roster.with_person(known.id, **changes)))
    name = told_apart(name, (person.name for person in roster.people))
    person = Person(
        room.arrivals, name, machine, control, house_bot=house_bot, slot=slot, device=device
    )
    room = replace(room, arrivals=room.arrivals + 1).with_roster(people=(*roster.people, person))
    return _update_queue(_forget_leavers(room))


def add_latecomer(room: Room, machine: Machine, name: str, slot: int) -> Room:
    """Add a name at a machine that is already in a party. One that only watched now plays."""
    slot_is_free = all(p.slot != slot for p in room.roster.at(machine))
    welcome = machine in room.roster.machines and room.format.keeps_places and not room.full
    if not (welcome and slot_is_free):
        return room
    spectators = tuple(s for s in room.roster.spectators if s.machine != machine)
    # Somebody who left this same machine is no stranger, so they get their wins back.
    left = (p for p in room.roster.people if p.machine == machine and p.has_left)
    known = next((person.id for person in left if same_name(person.name, name)), None)
    return arrive(
        room.with_roster(spectators=spectators), machine, name, as_person=known, slot=slot
    )


def sit_out(room: Room, person: PlayerId, out: bool) -> Room:
    """A fighter finishes their match first."""
    roster = room.roster.with_person(person, sitting_out=out)
    if roster == room.roster or not room.format.keeps_places:
        return room
    room = replace(room, roster=roster)
    called = person in roster.ring and room.match.phase is Phase.LOBBY
    return seat_next_pair(room) if called else _update_queue(room)


def match_people(roster: Roster, machine: Machine, names: Sequence[str]) -> list[PlayerId | None]:
    """Which of an absent machine's people each of `names` is. Like names are matched first."""
    absent = [p for p in roster.people if p.machine == machine and p.presence is not Presence.HERE]
    matched: dict[int, PlayerId] = {}
    for by_name in (True, False):
        for index, name in enumerate(names):
            free = (p for p in absent if p.id not in matched.values())
            person = next((p for p in free if not by_name or same_name(p.name, name)), None)
            if person and index not in matched:
                matched[index] = person.id
    return [matched.get(index) for index in range(len(names))]


def watch(room: Room, machine: Machine, name: str) -> Room:
    """Add a machine that only watches. It can take the place of one that is away."""
    others = (s for s in room.roster.spectators if not (s.away and same_name(s.name, name)))
    kept = sorted(others, key=lambda s: s.away)[: MOST_SPECTATORS - 1]
    return room.with_roster(spectators=(*kept, Spectator(machine, name)))


def rename(room: Room, machine: Machine, person: PlayerId, name: str) -> Room:
    """A new name is a new opponent, so it waits for the end of a match and needs a fresh Ready."""
    name = told_apart(name, (p.name for p in room.roster.people if p.id != person))
    changes = any(p.id == person and p.name != name for p in room.roster.at(machine))
    if room.match.undecided or not changes:
        return room
    room = replace(room, roster=room.roster.with_person(person, name=name))
    return seat_next_pair(room) if person in room.roster.ring and room.next_up_at is None else room


def come_back(room: Room, machine: Machine) -> Room:
    roster = _with_presence(room.roster, machine, Presence.HERE)
    match = room.match
    for seat in roster.seats_of(machine):
        match = match.with_player(seat, present=True, silent_s=0.0)
    return _update_queue(replace(room, roster=roster, match=match))


def lose_contact(room: Room, machine: Machine) -> Room:
    """A machine has gone silent. Any match of its people has already been decided."""
    return vacate(room, machine, Presence.AWAY)


def vacate(room: Room, machine: Machine, presence: Presence) -> Room:
    """Mark a machine's people as absent."""
    return _clear_seats(room, _with_presence(room.roster, machine, presence))


def drop_person(room: Room, person: PlayerId) -> Room:
    return _clear_seats(room, room.roster.with_person(person, presence=Presence.DROPPED))


def _clear_seats(room: Room, roster: Roster) -> Room:
    """Take whoever is absent in `roster` out of the ring."""
    match = room.match
    seats = [s for s in SEATS if (person := roster.in_seat(s)) and person not in roster.here]
    for seat in seats:
        match = match.with_player(seat, present=False, ready=False)
    # Somebody who is only away keeps their seat at a result, so that they can still see it.
    kept = [person.id for person in (roster.players if match.match_over else roster.here)]
    ring = tuple(id if id in kept else None for id in roster.ring)
    room = replace(room, match=match, roster=roster).with_roster(ring=ring)
    if not room.format.keeps_places:
        room = _forget(room, {person.id for person in room.roster.people if person.has_left})
    # A result stays on the screen, and a lobby goes on to whoever is next.
    if match.match_over:
        return room
    return seat_next_pair(room) if seats and match.phase is Phase.LOBBY else settle(room)


def _with_presence(roster: Roster, machine: Machine, presence: Presence) -> Roster:
    # The host can also give up for good on people who have already left.
    for person in roster.people:
        if person.machine == machine and (presence is Presence.DROPPED or not person.has_left):
            roster = roster.with_person(person.id, presence=presence)
    stays = presence in (Presence.HERE, Presence.AWAY)
    spectators = (
        replace(s, away=presence is Presence.AWAY) if s.machine == machine else s
        for s in roster.spectators
        if stays or s.machine != machine
    )
    return replace(roster, spectators=tuple(spectators))


def _make_space(room: Room) -> Room:
    """In a duel, a newcomer takes the place of somebody who is away."""
    roster = room.roster
    away = [person.id for person in roster.players if person not in roster.here]
    return drop_person(room, away[0]) if away and len(roster.players) >= room.format.most else room


def _update_queue(room: Room) -> Room:
    """Fill an empty seat, unless the room is about to move on from a result anyway."""
    if room.match.match_over and not room.format.rematches:
        return room
    # After a resume, others may have been called only because they reconnected first.
    out_of_turn = room.saved_ring not in (None, room.roster.ring)
    return seat_next_pair(room) if None in room.roster.ring or out_of_turn else settle(room)


def _forget_leavers(room: Room) -> Room:
    """Past the limit, the leaver with the fewest wins is forgotten."""
    people, contest = room.roster.people, room.contest
    if len(people) <= MOST_PEOPLE:
        return room
    drawn = {side for bout in contest.bouts for side in bout.sides} | {contest.champion}
    leavers = [person.id for person in people if person.has_left]
    return _forget(room, {min(leavers, key=lambda id: (id in drawn, contest.standing(id).wins))})


def _forget(room: Room, forgotten: set[PlayerId]) -> Room:
    standings = tuple(s for s in room.contest.standings if s.person not in forgotten)
    return room.with_roster(
        people=tuple(person for person in room.roster.people if person.id not in forgotten),
        contest=replace(room.contest, standings=standings),
    )
