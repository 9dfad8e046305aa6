"""The server's record of one other machine: what it has been told, and its last exchange."""

from shadowbox.game.events import Event, MatchOver, Reveal, Signal
from shadowbox.game.rules import SILENCE_S
from shadowbox.game.view import View
from shadowbox.net.wire.limits import GOODBYE_S, LOST_LINK_KEPT_S
from shadowbox.net.wire.messages import Goodbye, State
from shadowbox.play.link.peer import Peer
from shadowbox.play.link.states import Ending
from shadowbox.room.history import Result
from shadowbox.room.players import Machine, Roster

_REFRESH_S = 0.1
_SHORTEST_GAP_S = 0.003  # This keeps a match between bots under the guest's rate limit.
_VIEWER_DELAY_S = 0.02  # A viewer is told later, so that the fighters' screens are drawn first.
_VIEWER_GROUPS = 3  # Viewers are told in turn, so that no one update of the host is a long one.
_EVENTS_PER_STATE = 32


class Guest:
    def __init__(self, machine: Machine, name: str, peer: Peer) -> None:
        self.machine, self.name, self.peer = machine, name, peer
        self.unconfirmed: Result | None = None  # It lost this by silence, and has yet to accept it.
        self.last_round = 0
        self.polled_at = float("-inf")
        self._unsent: list[Event] = []
        self._told: tuple[object, float] | None = None
        self._told_roster: Roster | None = None
        self._changed_at: float | None = None

    def tell(
        self,
        view: View,
        roster: Roster,
        state_without_timers: object,
        events: list[Event],
        now: float,
    ) -> None:
        """Send a state if one is due: soon after any change, and regularly for the timers."""
        self._unsent += events
        # A result goes at once, while the view is still that match's.
        if self._told and not any(isinstance(event, MatchOver) for event in events):
            told_state, told_at = self._told
            if self._changed_at is None and (self._unsent or state_without_timers != told_state):
                self._changed_at = now
            if self._changed_at is None:
                due_at = told_at + _REFRESH_S
            elif roster.seats_of(self.machine) or self._may_start_guessing(roster):
                due_at = told_at + _SHORTEST_GAP_S
            else:
                due_at = self._changed_at + _VIEWER_DELAY_S * (1 + self.machine % _VIEWER_GROUPS)
            if now < due_at:
                return
        self._send_states(view, roster)
        self._told, self._changed_at = (state_without_timers, now), None

    def say_goodbye(
        self, view: View, roster: Roster, events: list[Event], now: float, will_resume: bool
    ) -> None:
        """Send how things ended. The link stays, so that a machine that wakes will hear it."""
        peer, self.last_round = self.peer, view.round
        self._unsent += events
        self._send_states(view, roster)
        wait_s = LOST_LINK_KEPT_S if self.unconfirmed or view.match_over else GOODBYE_S
        silent = peer.link.silent_s >= SILENCE_S and not peer.may_return
        goodbye = Goodbye(silent, peer.status.ending is Ending.REMOVED, will_resume)
        peer.say_goodbye(goodbye, now + (0.0 if peer.fault else wait_s))

    def await_confirmation(self, now: float) -> Result | None:
        """Listen after our goodbye. Returns the uncertain result once the guest has accepted it."""
        peer, result = self.peer, None
        peer.receive(now)
        if peer.link.silent_s < SILENCE_S:
            # The guest should hang up first, since a reset could destroy our last words.
            peer.hang_up_at = min(peer.hang_up_at, now + SILENCE_S + GOODBYE_S)
        if peer.goodbye and not peer.goodbye.after_silence:
            result, self.unconfirmed = self.unconfirmed, None
        peer.hang_up_if_due(now)
        return result

    def _may_start_guessing(self, roster: Roster) -> bool:
        return Signal.ROUND_START in self._unsent and bool(roster.at(self.machine))

    def _send_states(self, view: View, roster: Roster) -> None:
        """Send every waiting event, since one left for later could go with another match's view."""
        self._send_state(view, roster)
        while self._unsent:
            self._send_state(view, roster)

    def _send_state(self, view: View, roster: Roster) -> None:
        batch, self._unsent = self._unsent[:_EVENTS_PER_STATE], self._unsent[_EVENTS_PER_STATE:]
        # A roster is slow to read, so the figures that a reveal changes go with the next state.
        same_ring = self._told_roster is not None and self._told_roster.ring == roster.ring
        later = same_ring and view.undecided and any(isinstance(event, Reveal) for event in batch)
        changed = not later and roster != self._told_roster
        self.peer.send(State(view, tuple(batch), room=roster if changed else None))
        self._told_roster = roster if changed else self._told_roster
