"""Peers without the capability "room". They know only a duel, with the guest in seat 1."""

from dataclasses import replace

from shadowbox.game.inputs import PlayerInput
from shadowbox.game.rules import SEATS, Rules, Seat
from shadowbox.net.wire.messages import Act, Goodbye, Hello, Message, Rename, State
from shadowbox.play.releases.current import Release
from shadowbox.room.contest import FormatName
from shadowbox.room.players import Person, Roster
from shadowbox.room.state import Room

GUEST_SEAT: Seat = 1


class Release1(Release):
    says_goodbye = can_undo_ready = can_return = takes_requests = False
    keeps_one_opponent = True

    def can_play(self, format: FormatName, rules: Rules) -> bool:
        return format is FormatName.DUEL and not rules.overtime

    def can_join(self, room: Room, hello: Hello) -> bool:
        first_is_seated = room.roster.ring[0] is not None
        return super().can_join(room, hello) and first_is_seated and len(hello.players) == 1

    def can_rename(self, roster: Roster) -> bool:
        return False

    def outgoing(self, message: Message) -> Message | None:
        match message:
            case State():
                return replace(message, room=None)
            case Act():
                return message.input
            case Rename() | Goodbye():
                return None
        return message

    def incoming(self, message: Message) -> Message:
        if isinstance(message, PlayerInput):
            return Act(GUEST_SEAT, message)
        if isinstance(message, State):
            seats = message.view.players
            people = tuple(Person(s, seats[s].name, s, seats[s].control) for s in SEATS)
            # Its own screen keeps Memory's chain face up, so ours does too.
            view = replace(message.view, rules=replace(message.view.rules, show_chain=True))
            return replace(message, view=view, room=Roster(people, SEATS))
        return message
