"""The life of a game link, as one table that the host and the guest both follow.

A link starts LIVE. It is SILENT while nothing has been heard for a second, and LIVE again at the
next message. Whatever ends it moves it to CLOSING, and the table says which `Ending` that was. The
same event can mean two things: a peer that hangs up on a live link has left, but one that hangs up
during a silence may only have given up waiting. A CLOSING link carries no more play. It stays open
so that each side can hear the other's last word on the result, and is CLOSED when the peer hangs
up or the wait runs out.

In a party, a guest has a token to come back with. Its link is then never lost: whatever would have
lost it makes it AWAY instead. An AWAY link has no connection, and a new link takes its place when
the guest rejoins. An event that the table does not list for a state changes nothing.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto


class LinkState(Enum):
    LIVE = auto()
    SILENT = auto()
    AWAY = auto()
    CLOSING = auto()
    CLOSED = auto()


class LinkEvent(Enum):
    HEARD = auto()
    SILENCE = auto()  # Nothing was heard for a second, or our own loop stood still for as long.
    TIMED_OUT = auto()  # We have waited for as long as the rules allow.
    PEER_TIMED_OUT = auto()  # The peer's goodbye says that it gave up waiting for us.
    GOODBYE = auto()
    PARTY_SAVED = auto()  # The host's goodbye says that it means to resume the party.
    HUNG_UP = auto()
    FAULT = auto()  # The peer broke a limit.
    REMOVAL = auto()  # The host chose to put the guest out.
    LEAVING = auto()  # This machine chose to go.
    WAIT_OVER = auto()


class Ending(Enum):
    LEFT = auto()
    LOST = auto()  # Either machine may be the one that went away.
    DROPPED = auto()
    REMOVED = auto()


@dataclass(frozen=True)
class LinkStatus:
    state: LinkState = LinkState.LIVE
    ending: Ending | None = None
    may_return: bool = False

    @property
    def open(self) -> bool:
        return self.state in (LinkState.LIVE, LinkState.SILENT)

    def after(self, event: LinkEvent) -> "LinkStatus":
        if self.may_return and self.open and event in _AWAY_INSTEAD:
            return replace(self, state=LinkState.AWAY)
        state, ending = _TRANSITIONS[self.state].get(event, (self.state, None))
        return replace(self, state=state, ending=self.ending or ending)


_Row = dict[LinkEvent, tuple[LinkState, Ending | None]]
_ENDINGS: _Row = {
    LinkEvent.TIMED_OUT: (LinkState.CLOSING, Ending.LOST),
    LinkEvent.PEER_TIMED_OUT: (LinkState.CLOSING, Ending.LOST),
    LinkEvent.GOODBYE: (LinkState.CLOSING, Ending.LEFT),
    LinkEvent.PARTY_SAVED: (LinkState.CLOSING, Ending.LEFT),
    LinkEvent.FAULT: (LinkState.CLOSING, Ending.DROPPED),
    LinkEvent.REMOVAL: (LinkState.CLOSING, Ending.REMOVED),
    LinkEvent.LEAVING: (LinkState.CLOSING, Ending.LEFT),
}
_AWAY_INSTEAD = {LinkEvent.TIMED_OUT, LinkEvent.HUNG_UP, LinkEvent.PARTY_SAVED}
_TRANSITIONS: dict[LinkState, _Row] = {
    LinkState.LIVE: {
        LinkEvent.SILENCE: (LinkState.SILENT, None),
        LinkEvent.HUNG_UP: (LinkState.CLOSING, Ending.LEFT),
        **_ENDINGS,
    },
    LinkState.SILENT: {
        LinkEvent.HEARD: (LinkState.LIVE, None),
        LinkEvent.HUNG_UP: (LinkState.CLOSING, Ending.LOST),
        **_ENDINGS,
    },
    LinkState.AWAY: {event: _ENDINGS[event] for event in (LinkEvent.REMOVAL, LinkEvent.LEAVING)},
    LinkState.CLOSING: {LinkEvent.WAIT_OVER: (LinkState.CLOSED, None)},
    LinkState.CLOSED: {},
}
