"""A room's matches: time and inputs go in, and the room and the match's events come out."""

from dataclasses import replace

from shadowbox.game import match as rules
from shadowbox.game.events import Event, MatchOver
from shadowbox.game.inputs import Input, Leave, Ready, Status
from shadowbox.game.rules import SEATS, Phase, Rules, Seat, other
from shadowbox.game.state import Match
from shadowbox.room.attendance import remove_machine
from shadowbox.room.contest import Contest, Pair, PlayerId, Progression
from shadowbox.room.formats.table import FORMATS
from shadowbox.room.players import Machine
from shadowbox.room.seating import seat_next_pair
from shadowbox.room.state import Room

Step = tuple[Room, list[Event]]


def tick(room: Room, now: float) -> Step:
    if room.next_up_at is not None and now >= room.next_up_at:
        room = seat_next_pair(room)
    return _follow_match(room, *rules.tick(room.match, now))


def act(room: Room, machine: Machine, seat: Seat, given: Input) -> Step:
    """Apply one seat's input. A machine speaks only for its own seats."""
    moving_on = isinstance(given, Ready) and room.next_up_at is not None
    if seat not in room.roster.seats_of(machine) or moving_on:
        return room, []
    person = room.roster.in_seat(seat)
    if isinstance(given, Status) and person and person.control is not given.control:
        room = replace(room, roster=room.roster.with_person(person.id, control=given.control))
    return _follow_match(room, *rules.step(room.match, seat, given, room.match.now))


def act_for_all(room: Room, machine: Machine, given: Input) -> Step:
    """Apply something that happens to a whole machine, such as a silence, to each of its seats."""
    events: list[Event] = []
    for seat in room.roster.seats_of(machine):
        room, caused = act(room, machine, seat, given)
        events += caused
    return room, events


def depart(room: Room, machine: Machine, certain: bool = True) -> Step:
    events: list[Event] = []
    if room.match.undecided:
        room, events = act_for_all(room, machine, Leave(certain))
    return remove_machine(room, machine), events


def confirm_result(room: Room, round: int) -> Room:
    """The loser has accepted an uncertain result. `round` says which, as the room may move on."""
    match = room.match
    if match.round != round or match.match_over is None:
        return room
    return replace(room, match=replace(match, match_over=replace(match.match_over, certain=True)))


def next_match(room: Room, new_rules: Rules | None = None) -> Room:
    """Seat whoever plays next, in the lobby. It does nothing to a match that is under way."""
    return room if room.match.undecided else seat_next_pair(room, new_rules)


def reorder(room: Room, order: tuple[PlayerId, ...]) -> Room:
    """Choose who plays next, where the format allows that. It takes effect from the lobby."""
    room = room.with_roster(contest=replace(room.contest, order=order))
    return seat_next_pair(room) if room.match.phase is Phase.LOBBY else room


def start_contest(room: Room, contest: Contest) -> Room:
    """Begin `contest` afresh with everyone who is here, unless one is under way."""
    format, players = FORMATS[contest.format], room.roster.players
    idle = room.contest.progression in (Progression.GATHERING, Progression.FINISHED)
    if not idle or len(players) < format.fewest:
        return room
    seed = f"{room.match.seed} {room.match.round}"
    contest = replace(contest, progression=Progression.PLAYING)
    contest = format.start(contest, [player.id for player in players], seed)
    room = seat_next_pair(room.with_roster(people=tuple(players), contest=contest))
    # A seeded party repeats an earlier release's only if its rounds have the same numbers.
    return replace(room, match=replace(room.match, round=max(1, room.match.round)))


def skip(room: Room, seat: Seat) -> Room:
    """Pass over a player who has been called and is not there."""
    person = room.roster.in_seat(seat)
    if person is None or room.match.phase is not Phase.LOBBY:
        return room
    return seat_next_pair(room.with_roster(contest=room.format.skip(room.contest, person.id)))


def _follow_match(room: Room, match: Match, events: list[Event]) -> Step:
    room = room if match is room.match else replace(room, match=match)
    first, second = room.roster.ring
    if events and first is not None and second is not None:
        room = _score(room, (first, second), events)
    if match.phase is Phase.OVER and room.next_up_at is None and not room.format.rematches:
        room = replace(room, next_up_at=match.now + match.timing.result_s)
    # A fighter whom the match has given up on is out of the room, with their machine.
    for seat in SEATS:
        if not room.match.players[seat].present and (person := room.roster.in_seat(seat)):
            room = remove_machine(room, person.machine)
    return room, events


def _score(room: Room, pair: Pair, events: list[Event]) -> Room:
    contest = room.contest
    for event in events:
        contest = contest.scored(event, pair)
        if isinstance(event, MatchOver):
            contest = room.format.record(contest, pair[event.winner], pair[other(event.winner)])
    return room if contest is room.contest else room.with_roster(contest=contest)
