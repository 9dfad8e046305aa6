"""Asks the room's format who is next, and sets up their match."""

from collections.abc import Sequence
from dataclasses import replace

from shadowbox.game.rules import SEATS, Phase, Rules, Seat
from shadowbox.game.state import Fighter, Match
from shadowbox.room.contest import PlayerId, Progression
from shadowbox.room.formats.protocol import Attendance
from shadowbox.room.mix import rules_for_bout
from shadowbox.room.players import Presence, Ring, Roster
from shadowbox.room.state import EMPTY_SEAT, Room

_UNDER_WAY = Progression.ENDLESS, Progression.PLAYING


def settle(room: Room) -> Room:
    """Bring the contest up to date with who is in the room."""
    contest = room.contest
    if contest.progression not in _UNDER_WAY:
        return room
    for person in room.roster.players:
        contest = contest.with_standing(person.id)
    return room.with_roster(contest=room.format.settle(contest, attendance_of(room.roster)))


def seat_next_pair(room: Room, new_rules: Rules | None = None) -> Room:
    # The last pair has left the ring, as far as the format is concerned.
    old, old_ring = room.match, room.roster.ring
    room = settle(room.with_roster(ring=(None, None))).with_roster(ring=old_ring)
    under_way = room.contest.progression in _UNDER_WAY
    called = room.format.next_pair(room.contest, attendance_of(room.roster)) if under_way else ()
    sides = room.saved_ring if room.saved_ring and set(room.saved_ring) == set(called) else old_ring
    roster = replace(room.roster, ring=_ring(sides, called))
    if roster.ring != old_ring or old.phase is not Phase.LOBBY:
        roster = replace(roster, backings=())
    opener = room.format.opener(room.contest, (called[0], called[1])) if called[1:] else None
    first, second = (_fighter(room, roster, seat) for seat in SEATS)
    # A new round number voids any Ready that was meant for the old match.
    first_lobby = old.round == 0 and not all(player.present for player in old.players)
    rules = new_rules or room.rules
    match = replace(
        Match((first, second), rules_for_bout(rules, roster), old.timing, old.seed, old.now),
        round=0 if first_lobby else old.round + 1,
        opener=None if opener is None else roster.ring.index(opener),
    )
    return replace(room, rules=rules, roster=roster, match=match, next_up_at=None, guesses=())


def attendance_of(roster: Roster) -> Attendance:
    return Attendance(
        [person.id for person in roster.players],
        [person.id for person in roster.available],
        [person.id for person in roster.people if person.presence is not Presence.DROPPED],
        [person.id for person in roster.players if person.sitting_out],
        roster.ring,
    )


def _ring(old: Ring, called: Sequence[PlayerId]) -> Ring:
    """Whoever stays in the ring keeps their side."""
    newcomers = (person for person in called if person not in old)
    first, second = (person if person in called else next(newcomers, None) for person in old)
    return first, second


def _fighter(room: Room, roster: Roster, seat: Seat) -> Fighter:
    person = roster.in_seat(seat)
    if person is None:
        return EMPTY_SEAT
    fighter = Fighter(person.name, person.machine in room.remote, person.control)
    stays = room.roster.ring[seat] == person.id
    return replace(fighter, head=room.match.players[seat].head) if stays else fighter
