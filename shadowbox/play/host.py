"""Hosting: being found, choosing a guest, and running the match for both machines."""

import secrets
from dataclasses import replace

from shadowbox.camera.picture import Image
from shadowbox.game.events import Event
from shadowbox.game.inputs import Input, Leave, PlayerInput, Silence
from shadowbox.game.rules import Seat
from shadowbox.game.view import View
from shadowbox.net.discovery import Beacon
from shadowbox.net.listener import JoinRequest, Listener
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.link import Link
from shadowbox.net.video.link import VideoLink
from shadowbox.net.wire.messages import Offer, Resume, State, VideoHello
from shadowbox.play.controller import Controller
from shadowbox.play.local import LocalSession, Terms

HOST, GUEST = 0, 1
_REFRESH_S = 0.1
_SHORTEST_GAP_S = 0.003  # keeps a match between bots under the guest's rate limit
_EVENTS_PER_STATE = 32


class Hosting:
    """The open listener, from the moment of choosing Host until going back to the menu."""

    def __init__(
        self, controller: Controller, terms: Terms, listener: Listener, beacon: Beacon
    ) -> None:
        self.controller = controller
        self.terms = terms
        self.listener = listener
        self.beacon = beacon
        self._id = secrets.token_hex(8)

    def poll(self, now: float) -> list[tuple[Connection, VideoHello | Resume]]:
        """Returns the seated guest's further connections, so none while the seat is free."""
        rules = self.terms.rules
        name, busy = self.controller.name, self.listener.seat_taken
        offer = Offer(self._id, name, self.listener.port, rules.rule_set.value, rules.wins, busy)
        self.beacon.answer(offer, now)
        return self.listener.poll(now)

    def accept(self, knock: JoinRequest, now: float) -> "HostSession":
        return HostSession(self, knock, Link(self.listener.accept(knock), now))

    def close(self) -> None:
        self.listener.close()
        self.beacon.close()


class HostSession(LocalSession):
    can_pause = False

    def __init__(self, hosting: Hosting, knock: JoinRequest, link: Link) -> None:
        super().__init__([hosting.controller], hosting.terms, guest=knock.hello.name)
        self._hosting = hosting
        self._link: Link | None = link
        wants_video = "video" in knock.hello.capabilities
        self._video = VideoLink(lambda: self.picture(HOST)) if wants_video else None
        self._unsent: list[Event] = []
        self._sent: tuple[View, float] | None = None

    def picture(self, seat: Seat) -> Image | None:
        if seat == GUEST:
            return self._video.picture if self._video else None
        return super().picture(seat)

    def close(self) -> None:
        if self._link:
            if self._unsent:
                self._link.send(State(self.view, tuple(self._unsent[-_EVENTS_PER_STATE:])))
            self._link.close()
            self._hosting.listener.free_seat()
        if self._video:
            self._video.close()
        self._link = self._video = None

    def _advance(self, inputs: list[tuple[Seat, Input]], now: float) -> list[Event]:
        link = self._link
        if link is None:
            return super()._advance(inputs, now)
        for connection, asked in self._hosting.poll(now):
            if isinstance(asked, Resume):
                link.resume(connection, asked)
            elif self._video:
                self._video.attach(connection)
            else:
                connection.close()
        # Whatever a guest sends is its own seat's, and only what a player may say is heard.
        said: list[Input] = [m for m in link.receive(now) if isinstance(m, PlayerInput)]
        fault = link.fault or (self._video and self._video.fault)
        said = [Silence(link.silent_s), *said, *([Leave()] if link.closed or fault else [])]
        events = super()._advance([*inputs, *((GUEST, given) for given in said)], now)
        self._hosting.terms = replace(self._hosting.terms, rules=self.view.rules)
        if self.view.players[GUEST].present:
            self._tell_guest(link, events, now)
        else:
            self.parting = parting_words(self.view.names[GUEST], link.closed, fault or None)
            self._unsent = []
            self.close()
        return events

    def _tell_guest(self, link: Link, events: list[Event], now: float) -> None:
        self._unsent += events
        gist = self.view.without_timers()
        if self._sent:
            waited_s = now - self._sent[1]
            news = self._unsent or gist != self._sent[0]
            if waited_s < (_SHORTEST_GAP_S if news else _REFRESH_S):
                return
        batch, self._unsent = self._unsent[:_EVENTS_PER_STATE], self._unsent[_EVENTS_PER_STATE:]
        link.send(State(self.view, tuple(batch)))
        self._sent = gist, now


def parting_words(name: str, closed: bool, fault: str | None) -> str:
    if fault:
        return f"{name} was dropped: {fault}."
    return f"{name} left." if closed else f"The connection to {name} was lost."
