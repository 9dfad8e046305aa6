"""A machine in another's room: it sends inputs, and shows the host's view.

It may end a match alone, for the screen, but it stores only what the host has said. That is why two
machines cannot store different results. `Outcome` names how far the current match has got.
"""

from collections.abc import Iterable
from dataclasses import replace
from enum import Enum, auto

from shadowbox.game.events import Event, MatchOver, Signal
from shadowbox.game.inputs import Forfeit, Ready
from shadowbox.game.rules import SILENCE_S, Phase, Reason, other
from shadowbox.game.view import View
from shadowbox.net.transport.connection import Connection
from shadowbox.net.video.channel import Streams
from shadowbox.net.video.exchange import VideoExchange
from shadowbox.net.wire.limits import GOODBYE_S, LOST_LINK_KEPT_S
from shadowbox.net.wire.messages import HOST, Act, Goodbye, Message, Rename, State
from shadowbox.play.guest.host_view import HostView
from shadowbox.play.link.peer import Peer
from shadowbox.play.link.states import Ending, LinkEvent, LinkState
from shadowbox.play.local.player import LocalPlayer
from shadowbox.play.local.session import Session
from shadowbox.play.reports import Played
from shadowbox.room.players import Machine, Roster
from shadowbox.room.requests import Request


class Outcome(Enum):
    SETTLED = auto()  # No match begins without our Ready, whatever a host may claim.
    EXPECTED = auto()  # We have pressed Ready, or have just arrived.
    UNDECIDED = auto()
    SHOWN = auto()  # We ended the match alone, and the host has yet to confirm the result.
    DISPUTED = auto()  # As SHOWN, but we named our own player, so only a certain result will do.
    UNCONFIRMED = auto()  # The host gave up on another machine, which has yet to accept its loss.

    @property
    def awaited(self) -> bool:
        return self in (Outcome.UNDECIDED, Outcome.SHOWN, Outcome.DISPUTED)


_ENDED_BY_LOBBY = Outcome.UNDECIDED, Outcome.UNCONFIRMED


class Client(Session):
    accepts_uncertain_loss = True

    def __init__(
        self, players: Iterable[LocalPlayer], machine: Machine, host: Peer, heard: list[Message]
    ) -> None:
        """`heard` is what has arrived so far, and has a state in it."""
        super().__init__(machine, players)
        first = next(message for message in heard if isinstance(message, State))
        self.view, self.roster = first.view, first.room or Roster()
        self._use_link(host)
        self._backlog = heard
        self._host_view = HostView(first.view)
        self._events: list[Event] = []
        self._outcome = Outcome.EXPECTED
        self._forfeited_at: float | None = None

    @property
    def finished(self) -> bool:
        return self.host.closed

    @property
    def check_codes(self) -> dict[Machine, str | None]:
        return {} if self.finished else {HOST: self.host.code}

    @property
    def urgent_connections(self) -> list[Connection]:
        return [] if self.finished else [self.host.link.connection]

    @property
    def link_state(self) -> LinkState:
        return self.host.status.state

    @property
    def can_undo_ready(self) -> bool:
        return self.host.release.can_undo_ready

    @property
    def can_rename(self) -> bool:
        return super().can_rename and self.host.release.can_rename(self.roster)

    @property
    def takes_requests(self) -> bool:
        return self.host.release.takes_requests and self.host.status.open

    def request(self, request: Request) -> None:
        if self.takes_requests:
            self.host.send(request)

    def rename(self, index: int, name: str) -> None:
        if self.host.status.open and (person := self._own_person(index)) is not None:
            self.players[index].name = name
            self.host.send(Rename(person, name))

    def leave(self, now: float) -> list[Event]:
        for seat in self.seated:
            self.forfeit(seat)
        events = self.update(now)
        if self.host.status.open or self.host.away:
            self.host.say_goodbye(Goodbye(), now)
        self.host.hang_up_at = now + (GOODBYE_S if self._outcome.awaited else 0.0)
        return events

    def close(self) -> None:
        self.host.close()
        if self.video:
            self.video.close()

    def _advance(self, acts: list[Act], now: float, passed_s: float) -> list[Event]:
        had_goodbye = self.host.goodbye is not None
        if self.host.status.open or self.host.away:
            self._send(acts, now)
            self._follow_host(now, passed_s)
        elif not self.finished:
            self._hear_all(now, passed_s, playing=False)
        if self.link_state is LinkState.CLOSING:
            self._finish_closing(now, had_goodbye)
        events, self._events = self._events, []
        return events

    def _use_link(self, host: Peer) -> None:
        self.host = host
        if host.video:
            self.video = self.video or VideoExchange()
            self.video.add(host.video)

    def _send(self, acts: list[Act], now: float) -> None:
        for act in acts:
            self.host.send(act)
            if isinstance(act.input, Ready) and not self._outcome.awaited:
                self._outcome = Outcome.EXPECTED
            if isinstance(act.input, Forfeit) and self._outcome is Outcome.UNDECIDED:
                self._forfeited_at = self._forfeited_at or now

    def _follow_host(self, now: float, passed_s: float) -> None:
        host, shown = self.host, self._host_view
        slept = any(shown.held_too_long(seat, passed_s) for seat in self.seated)
        self._hear_all(now, passed_s, playing=True)
        silent_s = host.link.silent_s
        self.view = (
            shown.frozen(self.seated, silent_s, passed_s)
            if silent_s >= SILENCE_S
            else shown.running(now)
        )
        out_of_freezes = any(player.freeze_left_s < 0 for player in self.view.players)
        unanswered = self._forfeited_at is not None and now - self._forfeited_at > GOODBYE_S
        if slept or out_of_freezes or unanswered:
            host.note(LinkEvent.TIMED_OUT)
        if not host.status.open:
            self._disconnect(now, own_fault=slept or self._forfeited_at is not None)

    def _hear_all(self, now: float, passed_s: float, playing: bool) -> None:
        """Once the link is no longer `playing`, only the result of our last match matters."""
        messages, self._backlog = self._backlog + self.host.receive(now, passed_s), []
        for message in messages:
            if isinstance(message, State):
                self._hear_state(message, now, playing)
                self._hear_events(message, playing)
            else:
                self._hear_other(message)

    def _hear_other(self, message: Message) -> None:
        """Handle a message that is not a state. The peer has already dealt with a goodbye."""

    def _hear_events(self, state: State, playing: bool) -> None:
        for event in state.events:
            if isinstance(event, MatchOver):
                self._hear_result(event, playing)
            elif playing:
                self._announce(event)
        over, outcome = state.view.match_over, self._outcome
        if outcome is Outcome.UNCONFIRMED and over and over.certain:
            self._outcome = Outcome.SETTLED
            self.results.append(self._result(over))
        elif outcome in _ENDED_BY_LOBBY and state.view.phase is Phase.LOBBY:
            self._outcome = Outcome.SETTLED  # The match was void, or was never confirmed.

    def _hear_state(self, state: State, now: float, playing: bool) -> None:
        # The last state leaves us out, and the result still needs to know which seat was ours.
        if state.room and self.machine in state.room.machines:
            self.roster = state.room
            self._route_video()
        under_way = state.view.undecided or Signal.MATCH_START in state.events
        agreed = self._outcome is Outcome.EXPECTED or not (self.seated or self._outcome.awaited)
        begins = playing and under_way and agreed
        if begins:
            self._outcome = Outcome.UNDECIDED
        self._host_view.hear(state.view, now, begins)

    def _hear_result(self, over: MatchOver, playing: bool) -> None:
        outcome, self._outcome, self._forfeited_at = self._outcome, Outcome.SETTLED, None
        if outcome is Outcome.UNDECIDED:
            self._announce(over)
        # After a silence, only the loser can say who left. If it gave up on the host, nobody can.
        lost = other(over.winner) in self.seated and outcome is not Outcome.DISPUTED
        if outcome.awaited and not (over.certain or (lost and self.accepts_uncertain_loss)):
            self._outcome = Outcome.UNCONFIRMED if playing else Outcome.SETTLED
        elif outcome.awaited:
            view = replace(self._host_view.latest, match_over=replace(over, certain=True))
            self._host_view.latest = view
            self.view = view if playing else self._without_host(view)
            self.results.append(self._result(over))

    def _announce(self, event: Event) -> None:
        self._events.append(event)
        self.played.append(Played(event, self._host_view.latest.names))

    def _route_video(self) -> None:
        self._show_own_players()
        if self.video and self.host.video:
            own = tuple(self.video.cameras)
            others = tuple(id for id in self.roster.ring if id is not None and id not in own)
            self.host.video.streams = Streams(own, others)

    def _disconnect(self, now: float, own_fault: bool) -> None:
        """The link has just ended. It is our `own_fault` if we slept or were forfeiting."""
        host, undecided = self.host, self._outcome is Outcome.UNDECIDED
        gave_up = not own_fault and (undecided or host.goodbye is None)
        if undecided and len(self.seated) == 1:
            self._end_match_alone(won=gave_up)
        self.view = self._without_host(self.view)
        self._explain_disconnect()
        waiting = self._outcome.awaited and host.release.says_goodbye and not host.fault
        host.say_goodbye(Goodbye(after_silence=gave_up), now + (LOST_LINK_KEPT_S if waiting else 0))

    def _explain_disconnect(self) -> None:
        self.disconnect_message = (
            "The host removed this computer from the room."
            if self.host.status.ending is Ending.REMOVED
            else self.host.disconnect_message(self.roster.name_of(HOST) or "The host")
        )

    def _end_match_alone(self, won: bool) -> None:
        view, own = self.view, min(self.seated)
        reason = Reason.DISCONNECT if self._forfeited_at is None else Reason.FORFEIT
        # A host that cannot say goodbye concedes by hanging up.
        conceded = self.host.status.ending is Ending.LEFT and not self.host.release.says_goodbye
        over = view.match_over or MatchOver(
            own if won else other(own), reason, view.score, conceded
        )
        self._announce(over)
        self.view = replace(view, match_over=over)
        self._outcome = Outcome.DISPUTED if won else Outcome.SHOWN
        if over.certain:
            self._outcome = Outcome.SETTLED
            self.results.append(self._result(over))

    def _without_host(self, view: View) -> View:
        first, second = (
            replace(p, stall=None, ready=False, freeze_left_s=0.0, present=seat in self.seated)
            for seat, p in enumerate(view.players)
        )
        phase = Phase.OVER if view.match_over else Phase.LOBBY
        return replace(view, players=(first, second), phase=phase)

    def _finish_closing(self, now: float, had_goodbye: bool) -> None:
        host = self.host
        if host.goodbye and not had_goodbye:
            # After a silence our own goodbye may still be waiting to be sent again.
            host.hang_up_at = now + (GOODBYE_S if host.goodbye.after_silence else 0.0)
        host.hang_up_if_due(now)
        if host.closed:
            self.close()
