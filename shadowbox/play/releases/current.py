"""A peer that needs no translation. An earlier release's adapter overrides what it lacks."""

from shadowbox.game.rules import Rules
from shadowbox.net.wire.messages import Hello, Message
from shadowbox.room.contest import FormatName
from shadowbox.room.players import Roster
from shadowbox.room.state import Room


class Release:
    says_goodbye = True  # If false, it leaves by hanging up.
    can_undo_ready = True
    takes_requests = True  # If true, as a host it has guessing, sitting out and latecomers.
    can_return = True  # If true, it comes back to a party by itself after being away.
    keeps_one_opponent = False  # If true, it must go when its opponent does.

    def can_play(self, format: FormatName, rules: Rules) -> bool:
        return True

    def can_join(self, room: Room, hello: Hello) -> bool:
        return self.can_play(room.contest.format, room.match.rules)

    def can_rename(self, roster: Roster) -> bool:
        """Whether, as the host, it would accept a new name."""
        return True

    def outgoing(self, message: Message) -> Message | None:
        """What to send it instead of `message`, if anything."""
        return message

    def incoming(self, message: Message) -> Message:
        """What it would have said if it were this release."""
        return message
