"""Every transition of a room. Each returns the room afterwards, and any events of its match."""

from dataclasses import replace
from typing import Any

from shadowbox.game import match as rules
from shadowbox.game.events import Event, MatchOver
from shadowbox.game.inputs import Input, Leave, Ready, Status
from shadowbox.game.names import told_apart
from shadowbox.game.rules import SEATS, Control, Phase, Rules, Seat, other
from shadowbox.game.state import Match
from shadowbox.room.party import FEWEST_PLAYERS, Party
from shadowbox.room.players import Machine, Player, PlayerId, Spectator
from shadowbox.room.seating import FORMATS, seated, settled
from shadowbox.room.state import Room

Step = tuple[Room, list[Event]]
_RESULT_REVEALS = 5  # a party's result stays up for this many reveals: a replay, then the photos
_SHORTEST_RESULT_S = 0.05


def tick(room: Room, now: float) -> Step:
    if room.next_up_at is not None and now >= room.next_up_at:
        room = seated(room)
    return _played(room, *rules.tick(room.match, now))


def act(room: Room, machine: Machine, seat: Seat, given: Input) -> Step:
    """One seat's input. A machine speaks only for its own seats."""
    rematch = isinstance(given, Ready) and room.match.phase is Phase.OVER
    if seat not in room.roster.seats_of(machine) or (rematch and room.roster.party):
        return room, []
    if isinstance(given, Status):
        room = _with_player(room, room.roster.ring[seat], control=given.control)
    return _played(room, *rules.step(room.match, seat, given, room.match.now))


def act_for_all(room: Room, machine: Machine, given: Input) -> Step:
    """Something that befalls a whole machine, such as a silence."""
    events: list[Event] = []
    for seat in room.roster.seats_of(machine):
        room, caused = act(room, machine, seat, given)
        events += caused
    return room, events


def arrive(room: Room, machine: Machine, name: str, control: Control = Control.KEYS) -> Room:
    player = Player(room.arrivals, told_apart(name, room.roster.names), machine, control)
    room = replace(room, arrivals=room.arrivals + 1).with_roster(
        players=(*room.roster.players, player)
    )
    return _after_change(room) if room.roster.party else next_match(room)


def watch(room: Room, machine: Machine, name: str) -> Room:
    return room.with_roster(spectators=(*room.roster.spectators, Spectator(machine, name)))


def depart(room: Room, machine: Machine, certain: bool = True) -> Step:
    events: list[Event] = []
    if room.match.undecided:
        room, events = act_for_all(room, machine, Leave(certain))
    return _without(room, machine), events


def confirm_result(room: Room, round: int) -> Room:
    """The loser has accepted an uncertain result. `round` says which, as the room may move on."""
    match = room.match
    if match.round != round or match.match_over is None:
        return room
    return replace(room, match=replace(match, match_over=replace(match.match_over, certain=True)))


def rename(room: Room, machine: Machine, player: PlayerId, name: str) -> Room:
    """A new name is a new opponent, so it waits for the end of a match and needs a fresh Ready."""
    name = told_apart(name, (p.name for p in room.roster.players if p.id != player))
    changes = any(p.id == player and p.name != name for p in room.roster.at(machine))
    if room.match.undecided or room.roster.party or not changes:
        return room
    return next_match(_with_player(room, player, name=name))


def next_match(room: Room, new_rules: Rules | None = None) -> Room:
    """Seat whoever plays next, in the lobby. It does nothing to a match that is under way."""
    return room if room.match.undecided else seated(room, new_rules)


def start_party(room: Room, party: Party) -> Room:
    """Begin `party` afresh with everyone who is here, unless one is under way."""
    old, names = room.roster.party, room.roster.names
    if old is None or (old.started and not old.champion) or len(names) < FEWEST_PLAYERS:
        return room
    seed = f"{room.match.seed} {room.match.round}"
    party = FORMATS[party.kind].start(replace(party, started=True), names, seed)
    return seated(room.with_roster(party=party))


def skip(room: Room, seat: Seat) -> Room:
    """Pass over a player who has been called and is not there."""
    party, player = room.roster.party, room.roster.in_seat(seat)
    if party is None or player is None or room.match.phase is not Phase.LOBBY:
        return room
    return seated(room.with_roster(party=FORMATS[party.kind].lost(party, player.name)))


def _played(room: Room, match: Match, events: list[Event]) -> Step:
    room = room if match is room.match else replace(room, match=match)
    if room.roster.party:
        room = _scored(room, room.roster.party, events)
    # A fighter whom the match has given up on is out of the room, with their machine.
    for seat in SEATS:
        if not room.match.players[seat].present and (player := room.roster.in_seat(seat)):
            room = _without(room, player.machine)
    return room, events


def _scored(room: Room, party: Party, events: list[Event]) -> Room:
    match = room.match
    names = match.players[0].name, match.players[1].name
    for event in events:
        party = party.scored(event, names)
        if isinstance(event, MatchOver):
            party = FORMATS[party.kind].lost(party, names[other(event.winner)])
    if match.phase is Phase.OVER and room.next_up_at is None:
        shown_s = max(_SHORTEST_RESULT_S, _RESULT_REVEALS * match.timing.reveal_s)
        room = replace(room, next_up_at=match.now + shown_s)
    return room.with_roster(party=party) if events else room


def _without(room: Room, machine: Machine) -> Room:
    roster, match = room.roster, room.match
    seats = roster.seats_of(machine)
    for seat in seats:
        match = match.with_player(seat, present=False, ready=False)
    room = replace(room, match=match).with_roster(
        players=tuple(player for player in roster.players if player.machine != machine),
        spectators=tuple(s for s in roster.spectators if s.machine != machine),
        ring=tuple(None if seat in seats else roster.ring[seat] for seat in SEATS),
    )
    # A result stays on the screen; a lobby goes on to whoever is next.
    return seated(room) if seats and match.phase is Phase.LOBBY else _after_change(room)


def _after_change(room: Room) -> Room:
    """Somebody outside the ring has come or gone, which moves the queue and nothing else."""
    decided = room.match.match_over is not None  # then the call of who is next will see to it
    return room if decided else room.with_roster(party=settled(room.roster))


def _with_player(room: Room, id: PlayerId | None, **changes: Any) -> Room:
    players = tuple(replace(p, **changes) if p.id == id else p for p in room.roster.players)
    return room.with_roster(players=players)
