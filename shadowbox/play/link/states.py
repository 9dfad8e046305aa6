"""The life of a game link, as one table that the host and the guest both follow.

A link is LIVE while messages arrive. It is SILENT after a second without one, or as soon as its
connection breaks, and the guest then starts trying to rejoin. When the silence has outlasted any
player's freezes, the link is AWAY: its connection is closed, and only a rejoin can replace it.

No silence ends a link. Only a choice or a broken limit does, which makes it CLOSING, with an
`Ending` that says why. It then stays open for a moment, so that the last result gets through.
An event that the table does not list for a state changes nothing.
"""

from dataclasses import dataclass
from enum import Enum, auto


class LinkState(Enum):
    LIVE = auto()
    SILENT = auto()
    AWAY = auto()
    CLOSING = auto()
    CLOSED = auto()


class LinkEvent(Enum):
    HEARD = auto()
    SILENCE = auto()
    TIMED_OUT = auto()
    GOODBYE = auto()  # Either machine chose to go.
    PARTY_SAVED = auto()  # The host has gone, but means to resume the party.
    FAULT = auto()  # The other machine broke a limit.
    REMOVAL = auto()  # The host put the guest out.
    HUNG_UP = auto()  # The wait for the last words is over.


class Ending(Enum):
    LEFT = auto()
    DROPPED = auto()
    REMOVED = auto()


@dataclass(frozen=True)
class LinkStatus:
    state: LinkState = LinkState.LIVE
    ending: Ending | None = None

    def after(self, event: LinkEvent) -> "LinkStatus":
        state, ending = _TRANSITIONS[self.state].get(event, (self.state, None))
        return LinkStatus(state, self.ending or ending)


_Row = dict[LinkEvent, tuple[LinkState, Ending | None]]
_BREAKS: _Row = {
    LinkEvent.TIMED_OUT: (LinkState.AWAY, None),
    LinkEvent.PARTY_SAVED: (LinkState.AWAY, None),
    LinkEvent.GOODBYE: (LinkState.CLOSING, Ending.LEFT),
    LinkEvent.FAULT: (LinkState.CLOSING, Ending.DROPPED),
    LinkEvent.REMOVAL: (LinkState.CLOSING, Ending.REMOVED),
}
_TRANSITIONS: dict[LinkState, _Row] = {
    LinkState.LIVE: {LinkEvent.SILENCE: (LinkState.SILENT, None), **_BREAKS},
    LinkState.SILENT: {LinkEvent.HEARD: (LinkState.LIVE, None), **_BREAKS},
    LinkState.AWAY: _BREAKS,
    LinkState.CLOSING: {LinkEvent.HUNG_UP: (LinkState.CLOSED, None)},
    LinkState.CLOSED: {},
}
