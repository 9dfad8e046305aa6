"""A room's matches: time and inputs go in, and the room and the match's events come out."""

from dataclasses import replace

from shadowbox.game import match as rules
from shadowbox.game.events import Event, MatchOver, Signal
from shadowbox.game.freezes import LONGEST_SILENCE_S
from shadowbox.game.inputs import Forfeit, Held, Input, Leave, Ready, Silence, Status
from shadowbox.game.rules import SEATS, SILENCE_S, Phase, Rules, Seat, other
from shadowbox.game.state import Match
from shadowbox.room import attendance, requests
from shadowbox.room.contest import Contest, FormatName, Pair, PlayerId, Progression
from shadowbox.room.formats.table import FORMATS, new_contest
from shadowbox.room.mix import with_next_twist
from shadowbox.room.players import Machine, Presence
from shadowbox.room.seating import attendance_of, seat_next_pair
from shadowbox.room.state import Room

Step = tuple[Room, list[Event]]
_BETWEEN_PARTIES = Progression.GATHERING, Progression.FINISHED
AWAY_AFTER_S = 3.0  # A machine with nobody in the ring is shown as away after this much silence.


def tick(room: Room, now: float) -> Step:
    if room.next_up_at is not None and now >= room.next_up_at:
        room = seat_next_pair(room)
    return _follow_match(room, *rules.tick(_awaiting_guesses(room), now))


def act(room: Room, machine: Machine, seat: Seat, given: Input) -> Step:
    """Apply one seat's input. A machine speaks only for its own seats."""
    moving_on = isinstance(given, Ready) and room.next_up_at is not None
    if seat not in room.roster.seats_of(machine) or moving_on:
        return room, []
    person = room.roster.in_seat(seat)
    if isinstance(given, Status) and person and person.control is not given.control:
        room = replace(room, roster=room.roster.with_person(person.id, control=given.control))
    return _follow_match(room, *rules.step(_awaiting_guesses(room), seat, given, room.match.now))


def act_for_all(room: Room, machine: Machine, given: Input) -> Step:
    """Apply something that happens to a whole machine, such as a pause, to each of its seats."""
    events: list[Event] = []
    for seat in room.roster.seats_of(machine):
        room, caused = act(room, machine, seat, given)
        events += caused
    return room, events


def note_silence(room: Room, machine: Machine, silent_s: float) -> Step:
    """Say how long ago a remote machine was last heard."""
    silent = silent_s >= SILENCE_S
    if silent != (machine in room.silent):
        room = replace(room, silent=room.silent ^ {machine})
    away = machine in room.roster.away_machines
    if away and not silent:
        room = attendance.come_back(room, machine)
    elif silent_s >= AWAY_AFTER_S and not away and not room.roster.seats_of(machine):
        room = attendance.lose_contact(room, machine)
    return act_for_all(room, machine, Silence(silent_s))


def note_hold(room: Room, machine: Machine, held_s: float) -> Step:
    """The loop of the machine that runs the room has just stood still for `held_s`."""
    if room.roster.seats_of(machine):
        return act_for_all(room, machine, Held(held_s))
    return void_match(room) if held_s >= LONGEST_SILENCE_S else room, []


def depart(room: Room, machine: Machine, presence: Presence = Presence.DROPPED) -> Step:
    events: list[Event] = []
    if room.match.undecided:
        room, events = act_for_all(room, machine, Leave())
    return attendance.vacate(room, machine, presence), events


def confirm_result(room: Room, round: int) -> Room:
    """The loser has accepted an uncertain result. `round` says which, as the room may move on."""
    match = room.match
    if match.round != round or match.match_over is None:
        return room
    return replace(room, match=replace(match, match_over=replace(match.match_over, certain=True)))


def void_match(room: Room) -> Room:
    """Forget a match that is under way, so that it is played again from the start."""
    if not room.match.undecided:
        return room
    room = room.with_roster(contest=room.contest_before_match)
    return seat_next_pair(room).with_roster(voided=True)


def next_match(room: Room, new_rules: Rules | None = None) -> Room:
    """Seat whoever plays next, in the lobby. It does nothing to a match that is under way."""
    return room if room.match.undecided else seat_next_pair(room, new_rules)


def reorder(room: Room, order: tuple[PlayerId, ...]) -> Room:
    """Choose who plays next, where the format allows that. It takes effect from the lobby."""
    room = room.with_roster(contest=replace(room.contest, order=order))
    return seat_next_pair(room) if room.match.phase is Phase.LOBBY else room


def gather(room: Room, format: FormatName, target: int) -> Room:
    """Between parties, go back to the host's choices. The standings say who has fought least."""
    if room.contest.progression not in _BETWEEN_PARTIES:
        return room
    contest = replace(new_contest(format, target), standings=room.contest.standings)
    return room.with_roster(contest=contest)


def remove_person(room: Room, person: PlayerId) -> Step:
    """Put one person out of a party. If they are fighting, they forfeit."""
    events: list[Event] = []
    fighter = room.roster.person(person) if person in room.roster.ring else None
    if fighter and room.match.undecided:
        seat = room.roster.ring.index(person)
        room, events = act(room, fighter.machine, seat, Forfeit(room.match.round))
    return attendance.drop_person(room, person), events


def start_contest(room: Room, contest: Contest) -> Room:
    """Begin `contest` afresh with everyone in the room, unless one is under way."""
    format, players = FORMATS[contest.format], room.roster.players
    idle = room.contest.progression in _BETWEEN_PARTIES
    if not idle or len(room.roster.available) < format.fewest:
        return room
    seed = f"{room.match.seed} {room.match.round}"
    contest = replace(contest, progression=Progression.PLAYING)
    entrants = [player.id for player in players if not player.sitting_out]
    entrants.sort(key=lambda person: room.contest.standing(person).bouts)
    contest = with_next_twist(format.start(contest, entrants, seed), room.match.seed)
    room = seat_next_pair(
        room.with_roster(people=(*players, *room.roster.watchers), contest=contest, voided=False)
    )
    # The round's number is part of each bot's seed, so it must not depend on how people arrived.
    return replace(room, match=replace(room.match, round=max(1, room.match.round)))


def end_contest(room: Room) -> Room:
    """Stop a party early. It has no champion, unless its last match has just made one."""
    if room.contest.progression is not Progression.PLAYING:
        return room
    room = seat_next_pair(void_match(room))
    return seat_next_pair(room.with_roster(contest=room.contest.cut_short()))


def skip(room: Room, person: PlayerId) -> Room:
    """Pass over somebody who has been called, or whom the room is waiting for."""
    wanted = person in room.roster.ring or person in room.contest.awaited
    if not wanted or room.match.phase is not Phase.LOBBY:
        return room
    contest = room.format.skip(room.contest, person, attendance_of(room.roster))
    return seat_next_pair(room.with_roster(contest=contest))


def _follow_match(room: Room, match: Match, events: list[Event]) -> Step:
    if unjudged := next((e for e in events if isinstance(e, MatchOver) and not e.certain), None):
        if (blamed := _whose_silence(room, unjudged.winner)) is not None:
            over = replace(unjudged, winner=other(blamed), certain=True)
            match, events = replace(match, match_over=over), [*events[:-1], over]
        elif room.format.keeps_places or match.players[unjudged.winner].remote:
            return _void_for_silence(room), []
    room = room if match is room.match else replace(room, match=match)
    first, second = room.roster.ring
    if events and first is not None and second is not None:
        room, events = _score(room, (first, second), events)
    if match.phase is Phase.OVER and room.next_up_at is None and not room.format.rematches:
        room = replace(room, next_up_at=match.now + match.timing.result_s)
    for seat in SEATS:
        person = None if room.match.players[seat].present else room.roster.in_seat(seat)
        if person and person.presence is Presence.HERE:
            room = attendance.lose_contact(room, person.machine)
    return room, events


def _awaiting_guesses(room: Room) -> Match:
    awaits = bool(room.guessers.difference(person for person, _ in room.guesses))
    match = room.match
    return match if awaits == match.awaits_guesses else replace(match, awaits_guesses=awaits)


def _whose_silence(room: Room, opponent: Seat) -> Seat | None:
    """Who is to blame when `opponent` has stopped hearing the other seat? None if nobody can tell.

    The host's own network may be the one that failed. Any machine that it still hears shows that
    it did not. If it hears none of several, it probably did.
    """
    if room.match.players[opponent].remote:
        return None if room.match.players[opponent].silent_s >= SILENCE_S else other(opponent)
    guests = room.remote & room.roster.machines
    if guests - room.silent:
        return other(opponent)
    return opponent if len(guests - room.away_before_match) > 1 else None


def _void_for_silence(room: Room) -> Room:
    fighting = {person.machine for person in map(room.roster.in_seat, SEATS) if person}
    room = void_match(room)
    for machine in sorted(fighting & room.silent):
        room = attendance.lose_contact(room, machine)
    return room


def _score(room: Room, pair: Pair, events: list[Event]) -> Step:
    if Signal.MATCH_START in events:
        standings, away = room.contest.standings, room.roster.away_machines
        room = replace(room, standings_before_match=standings, away_before_match=away)
        room = replace(room, saved_ring=None).with_roster(voided=False)
    told: list[Event] = []
    for event in events:
        contest = room.contest.scored(event, pair)
        if isinstance(event, MatchOver):
            contest = room.format.record(contest, pair[event.winner], pair[other(event.winner)])
            if room.match.rules.twist:
                contest = with_next_twist(contest, room.match.seed)
        room = room if contest is room.contest else room.with_roster(contest=contest)
        room, guessed = requests.score(room, event)
        told += [event, *guessed]
    return room, told
