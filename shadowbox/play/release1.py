"""Peers without the capability "room". They know only a duel, with the guest in seat 1."""

from dataclasses import replace

from shadowbox.game.inputs import PlayerInput
from shadowbox.game.rules import SEATS, Seat
from shadowbox.net.wire.messages import Act, Goodbye, Message, Rename, State
from shadowbox.room.players import Player, Roster

GUEST_SEAT: Seat = 1


def for_old_peer(message: Message) -> Message | None:
    """What to send instead, if anything."""
    match message:
        case State():
            return replace(message, roster=None)
        case Act():
            return message.input
        case Rename() | Goodbye():
            return None
    return message


def from_old_peer(message: Message) -> Message:
    """What it would have said with the capability."""
    if isinstance(message, PlayerInput):
        return Act(GUEST_SEAT, message)
    if isinstance(message, State):
        seats = message.view.players
        players = tuple(Player(seat, seats[seat].name, seat, seats[seat].control) for seat in SEATS)
        # Its own screen keeps Memory's chain face up, so ours does too.
        view = replace(message.view, rules=replace(message.view.rules, show_chain=True))
        return replace(message, view=view, roster=Roster(players, SEATS))
    return message
