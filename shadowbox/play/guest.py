"""The server's record of one other machine: what it has been told, and its last exchange."""

from shadowbox.game.events import Event, MatchOver
from shadowbox.game.rules import SILENCE_S
from shadowbox.game.view import View
from shadowbox.net.wire.limits import GOODBYE_S, LOST_LINK_KEPT_S
from shadowbox.net.wire.messages import Goodbye, State
from shadowbox.play.peer import Peer
from shadowbox.room.history import Result
from shadowbox.room.players import Machine, Roster

_REFRESH_S = 0.1
_SHORTEST_GAP_S = 0.003  # keeps a match between bots under the guest's rate limit
_VIEWER_DELAY_S = 0.02  # so that the fighters' screens are drawn first; its video is later still
_EVENTS_PER_STATE = 32


class Guest:
    def __init__(self, machine: Machine, name: str, peer: Peer) -> None:
        self.machine, self.name, self.peer = machine, name, peer
        self.unconfirmed: Result | None = None  # a win by its silence, until it accepts the loss
        self.last_round = 0
        self.heard_at = float("-inf")
        self.removed = False
        self._unsent: list[Event] = []
        self._told: tuple[object, float] | None = None
        self._told_roster: Roster | None = None
        self._news_at: float | None = None
        self._hang_up_at = 0.0

    def tell(
        self, view: View, roster: Roster, gist: object, events: list[Event], now: float
    ) -> None:
        """`gist` changes whenever anything but time has."""
        self._unsent += events
        # A result goes at once, while the view is still that match's.
        if self._told and not any(isinstance(event, MatchOver) for event in events):
            if self._news_at is None and (self._unsent or gist != self._told[0]):
                self._news_at = now
            if self._news_at is None:
                due_at = self._told[1] + _REFRESH_S
            elif roster.seats_of(self.machine):
                due_at = self._told[1] + _SHORTEST_GAP_S
            else:
                due_at = self._news_at + _VIEWER_DELAY_S
            if now < due_at:
                return
        self._send_state(view, roster)
        self._told, self._news_at = (gist, now), None

    def dismiss(self, view: View, roster: Roster, events: list[Event], now: float) -> None:
        """Send how things ended. The link stays, so that a machine that wakes will hear it."""
        self.last_round = view.round
        self._unsent += events
        self._send_state(view, roster)
        while self._unsent:
            self._send_state(view, roster)
        self.peer.send(
            Goodbye(after_silence=self.peer.link.silent_s >= SILENCE_S, removed=self.removed)
        )
        has_news = self.unconfirmed or view.match_over
        self._hang_up_at = now + (
            0.0 if self.peer.fault else LOST_LINK_KEPT_S if has_news else GOODBYE_S
        )
        self.peer.stop_video()

    def hear_out(self, now: float) -> Result | None:
        """After `dismiss`: the result, if this is the guest accepting it."""
        goodbyes = [m for m in self.peer.receive(now) if isinstance(m, Goodbye)]
        if self.peer.link.silent_s < SILENCE_S:
            # It should hang up first, since a reset could destroy our last words.
            self._hang_up_at = min(self._hang_up_at, now + SILENCE_S + GOODBYE_S)
        if not goodbyes:
            return None
        result, self.unconfirmed = self.unconfirmed, None
        return None if goodbyes[0].after_silence else result

    def heard_out(self, now: float) -> bool:
        return self.peer.link.closed or now >= self._hang_up_at

    def _send_state(self, view: View, roster: Roster) -> None:
        batch, self._unsent = self._unsent[:_EVENTS_PER_STATE], self._unsent[_EVENTS_PER_STATE:]
        self.peer.send(State(view, tuple(batch), None if roster == self._told_roster else roster))
        self._told_roster = roster
