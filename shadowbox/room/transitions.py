"""Every transition of a room. Each returns the room afterwards, and any events of its match."""

from dataclasses import replace
from typing import Any

from shadowbox.game import match as rules
from shadowbox.game.events import Event
from shadowbox.game.inputs import Input, Leave, Status
from shadowbox.game.names import told_apart
from shadowbox.game.rules import SEATS, Control, Phase, Rules, Seat
from shadowbox.game.state import Fighter, Match
from shadowbox.room.players import HOST, Machine, Player, PlayerId, Roster
from shadowbox.room.state import EMPTY_SEAT, Room

Step = tuple[Room, list[Event]]


def tick(room: Room, now: float) -> Step:
    return _played(room, *rules.tick(room.match, now))


def act(room: Room, machine: Machine, seat: Seat, given: Input) -> Step:
    """One seat's input. A machine speaks only for its own seats."""
    if seat not in room.roster.seats_of(machine):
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
    players = room.roster.players
    player = Player(room.arrivals, told_apart(name, (p.name for p in players)), machine, control)
    roster = replace(room.roster, players=(*players, player))
    return next_match(replace(room, roster=roster, arrivals=room.arrivals + 1))


def depart(room: Room, machine: Machine, certain: bool = True) -> Step:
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
    if room.match.undecided or not changes:
        return room
    return next_match(_with_player(room, player, name=name))


def next_match(room: Room, new_rules: Rules | None = None) -> Room:
    """Seat whoever plays next, in the lobby. It does nothing to a match that is under way."""
    old = room.match
    if old.undecided:
        return room
    roster = replace(room.roster, ring=room.format.next_ring(room.roster))
    first, second = (_fighter(room, roster, seat) for seat in SEATS)
    # A new round number voids any Ready that was meant for the old match.
    offered = old.phase is not Phase.LOBBY or all(player.present for player in old.players)
    match = Match(
        (first, second),
        new_rules or old.rules,
        old.timing,
        old.seed,
        old.now,
        round=old.round + offered,
    )
    return replace(room, roster=roster, match=match)


def _fighter(room: Room, roster: Roster, seat: Seat) -> Fighter:
    player = roster.in_seat(seat)
    if player is None:
        return EMPTY_SEAT
    fighter = Fighter(player.name, player.machine != HOST, player.control)
    stays = room.roster.ring[seat] == player.id
    return replace(fighter, head=room.match.players[seat].head) if stays else fighter


def _played(room: Room, match: Match, events: list[Event]) -> Step:
    """A fighter whom the match has given up on is out of the room, with their machine."""
    room = room if match is room.match else replace(room, match=match)
    for seat in SEATS:
        if not room.match.players[seat].present and (player := room.roster.in_seat(seat)):
            room = _without(room, player.machine)
    return room, events


def _without(room: Room, machine: Machine) -> Room:
    seats, match = room.roster.seats_of(machine), room.match
    for seat in seats:
        match = match.with_player(seat, present=False, ready=False)
    first, second = (None if seat in seats else room.roster.ring[seat] for seat in SEATS)
    players = tuple(player for player in room.roster.players if player.machine != machine)
    room = replace(
        room, match=match, roster=replace(room.roster, players=players, ring=(first, second))
    )
    # A result stays on the screen; a lobby goes back to waiting.
    return next_match(room) if seats and match.phase is Phase.LOBBY else room


def _with_player(room: Room, id: PlayerId | None, **changes: Any) -> Room:
    players = tuple(replace(p, **changes) if p.id == id else p for p in room.roster.players)
    return replace(room, roster=replace(room.roster, players=players))
