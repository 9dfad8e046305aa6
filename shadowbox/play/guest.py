"""Joining: a guest sends inputs, shows the host's view, and decides only that the host is gone."""

from dataclasses import replace

from shadowbox.camera.picture import Image
from shadowbox.errors import ShadowboxError
from shadowbox.game.events import Event, MatchOver, Signal
from shadowbox.game.inputs import Forfeit, Input, PlayerInput
from shadowbox.game.names import told_apart
from shadowbox.game.rules import FREEZE_BUDGET_S, SILENCE_S, Phase, Reason, Seat, Stall
from shadowbox.game.view import View
from shadowbox.net.address import Address
from shadowbox.net.handshake import Handshake
from shadowbox.net.transport.link import Link
from shadowbox.net.transport.resume import Redial
from shadowbox.net.video.link import VideoLink
from shadowbox.net.wire.limits import CONNECT_TIMEOUT_S
from shadowbox.net.wire.messages import State
from shadowbox.play.controller import Controller
from shadowbox.play.host import GUEST, HOST, parting_words
from shadowbox.play.local import LOOP_STALL_S
from shadowbox.play.session import Session

_COASTING_S = 0.25  # how long the timer runs on without word from the host
_FORFEIT_ANSWER_S = 1.0


class Joining:
    def __init__(self, controller: Controller, address: Address, bind: str = "") -> None:
        self.address = address
        self._controller = controller
        self._bind = bind
        self._handshake = Handshake(address, controller.name, bind)
        self._accepted: tuple[Link, Redial | None, float] | None = None

    @property
    def waiting(self) -> bool:
        """Whether the host's player is being asked."""
        return self._handshake.waiting

    def poll(self, now: float) -> "GuestSession | None":
        """The session once there is one. Raises, with advice, if there will not be."""
        if self._accepted is None:
            if (answer := self._handshake.poll(now)) is None:
                return None
            connection, welcome = answer
            redial = Redial(self._handshake.address, self._bind, welcome.token)
            redial_for = dict.fromkeys(welcome.capabilities, redial)
            link = Link(connection, now, redial_for.get("resume"))
            self._accepted = link, redial_for.get("video"), now
        link, video, since = self._accepted
        if states := [message for message in link.receive(now) if isinstance(message, State)]:
            self._accepted = None
            return GuestSession(self._controller, link, states, video, now)
        if link.closed or now - since > CONNECT_TIMEOUT_S + FREEZE_BUDGET_S:
            self.close()
            raise ShadowboxError("The host accepted and then did not start a game. Join again.")
        return None

    def close(self) -> None:
        self._handshake.close()
        if self._accepted:
            self._accepted[0].close()


class GuestSession(Session):
    def __init__(
        self,
        controller: Controller,
        link: Link,
        states: list[State],
        redial: Redial | None,
        now: float,
    ) -> None:
        super().__init__([controller])
        self._link: Link | None = link
        self._video = VideoLink(lambda: self.picture(GUEST), redial) if redial else None
        self._events: list[Event] = []
        self._updated_at = now
        self._freeze_left_s = FREEZE_BUDGET_S
        self._forfeited_at: float | None = None
        self._names = told_apart(*states[0].view.names)  # a host cannot rename anyone later
        for state in states:
            self._hear(state, now)
        self.view = self._told

    def picture(self, seat: Seat) -> Image | None:
        if seat == HOST:
            return self._video.picture if self._video else None
        return super().picture(seat)

    def close(self) -> None:
        for link in (self._link, self._video):
            if link:
                link.close()
        self._link = self._video = None

    def _advance(self, inputs: list[tuple[Seat, Input]], now: float) -> list[Event]:
        link = self._link
        if link is None:
            return []
        for _, given in inputs:
            if isinstance(given, PlayerInput):
                link.send(given)
            if isinstance(given, Forfeit) and self._told.undecided:
                self._forfeited_at = self._forfeited_at or now
        for message in link.receive(now):
            if isinstance(message, State):
                self._hear(message, now)
        self.view = self._view_now(link.silent_s, now)
        fault = link.fault or (self._video and self._video.fault)
        unanswered = self._forfeited_at is not None and now - self._forfeited_at > _FORFEIT_ANSWER_S
        if link.closed or fault or unanswered or self.view.players[HOST].freeze_left_s < 0:
            self.parting = parting_words(self.view.names[HOST], link.closed, fault or None)
            self._finish_alone()
        events, self._events = self._events, []
        return events

    def _hear(self, state: State, now: float) -> None:
        host, guest = state.view.players
        players = (
            replace(host, name=self._names[HOST], present=True),
            replace(guest, name=self._names[GUEST], present=True),
        )
        self._told, self._told_at = replace(state.view, players=players, paused=False), now
        self._events += state.events
        if Signal.MATCH_START in state.events:
            self._freeze_left_s = FREEZE_BUDGET_S
        if not state.view.undecided:
            self._forfeited_at = None

    def _view_now(self, silent_s: float, now: float) -> View:
        view, passed = self._told, now - self._updated_at
        self._updated_at = now
        if silent_s < SILENCE_S:
            coasted_s = 0.0 if view.frozen else min(now - self._told_at, _COASTING_S)
            return replace(view, remaining_s=max(0.0, view.remaining_s - coasted_s))
        host, guest = view.players
        if view.phase.timed:
            frozen_s = min(passed, LOOP_STALL_S, silent_s - SILENCE_S)
            left_s = self._freeze_left_s = min(self._freeze_left_s, host.freeze_left_s) - frozen_s
        else:
            left_s = SILENCE_S + FREEZE_BUDGET_S - silent_s
        host = replace(host, stall=Stall.NETWORK, freeze_left_s=left_s)
        return replace(view, players=(host, guest))

    def _finish_alone(self) -> None:
        self.close()
        view, over = self.view, self.view.match_over
        if view.undecided:
            gave_up = self._forfeited_at is not None
            winner, reason = (HOST, Reason.FORFEIT) if gave_up else (GUEST, Reason.DISCONNECT)
            over = MatchOver(winner, reason, view.score)
            self._events.append(over)
        host, guest = (replace(p, stall=None, ready=False) for p in view.players)
        self.view = replace(
            view,
            players=(replace(host, present=False, freeze_left_s=0.0), guest),
            phase=Phase.OVER if over else Phase.LOBBY,
            match_over=over,
        )
