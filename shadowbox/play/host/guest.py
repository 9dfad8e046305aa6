"""The host's record of one other machine, and of what it has been told. It outlives a link."""

import math
from collections import deque
from dataclasses import replace

from shadowbox.game.events import Event, MatchOver, Reveal, Signal
from shadowbox.game.view import View
from shadowbox.net.wire.messages import State
from shadowbox.play.link.link import Link
from shadowbox.room.history import Result
from shadowbox.room.players import Machine, Roster

_REFRESH_S = 0.1
_SHORTEST_GAP_S = 0.003  # This keeps a match between bots under the guest's rate limit.
_VIEWER_DELAY_S = 0.02  # A viewer is told later, so that the fighters' screens are drawn first.
_VIEWER_GROUPS = 3  # Viewers are told in turn, so that no one update of the host is a long one.
_EVENTS_PER_STATE = 32
_MOST_SENT_AGAIN = 64


class Guest:
    def __init__(self, machine: Machine, name: str, link: Link) -> None:
        self.machine, self.name, self.link = machine, name, link
        # A duel that it lost by silence is stored only once it admits that the fault was its own.
        self.unconfirmed: tuple[Result, View, Roster] | None = None
        self.polled_at = -math.inf
        self._unsent: list[Event] = []
        self._sent_with_events: deque[State] = deque(maxlen=_MOST_SENT_AGAIN)
        self._number = 0
        self._told: tuple[object, float] | None = None
        self._told_roster: Roster | None = None
        self._changed_at: float | None = None

    def rejoin(self, link: Link, heard: int) -> None:
        """Move to a new link, and send again the events that came after state number `heard`."""
        if link is not self.link:
            self.link.close()
        self.link, self._told, self._told_roster = link, None, None
        self._number = max(self._number, heard)  # A host that has restarted has lost the count.
        for state in self._sent_with_events:
            if state.number > heard:
                link.send(state)

    def tell(
        self, view: View, roster: Roster, without_timers: object, events: list[Event], now: float
    ) -> None:
        """Send a state if one is due: soon after any change, and regularly for the timers."""
        self._unsent += events
        # A result goes at once, while the view is still that match's.
        if self._told and not any(isinstance(event, MatchOver) for event in events):
            told_state, told_at = self._told
            if self._changed_at is None and (self._unsent or without_timers != told_state):
                self._changed_at = now
            if self._changed_at is None:
                due_at = told_at + _REFRESH_S
            elif roster.seats_of(self.machine) or self._may_start_guessing(roster):
                due_at = told_at + _SHORTEST_GAP_S
            else:
                due_at = self._changed_at + _VIEWER_DELAY_S * (1 + self.machine % _VIEWER_GROUPS)
            if now < due_at:
                return
        self.tell_now(view, roster, [])
        self._told, self._changed_at = (without_timers, now), None

    def tell_now(self, view: View, roster: Roster, events: list[Event]) -> None:
        """Send every waiting event, since one left for later could go with another match's view."""
        events, self._unsent, self._told = self._unsent + events, [], None
        for start in range(0, len(events) or 1, _EVENTS_PER_STATE):
            self._send_state(view, roster, tuple(events[start : start + _EVENTS_PER_STATE]))

    def _may_start_guessing(self, roster: Roster) -> bool:
        return Signal.ROUND_START in self._unsent and bool(roster.at(self.machine))

    def _send_state(self, view: View, roster: Roster, events: tuple[Event, ...]) -> None:
        self._number += bool(events)
        state = State(view, events, roster, self._number)
        if events:
            self._sent_with_events.append(state)
        # A roster is slow to read, so the figures that a reveal changes go with the next state.
        same_ring = self._told_roster is not None and self._told_roster.ring == roster.ring
        later = same_ring and view.undecided and any(isinstance(event, Reveal) for event in events)
        if later or roster == self._told_roster:
            self.link.send(replace(state, room=None))
        else:
            self.link.send(state)
            self._told_roster = roster
