"""One end of a game link. It sends pings, times the other end's silence and keeps its state."""

import logging
import math

from shadowbox.game.freezes import LONGEST_POLL_S, LONGEST_SILENCE_S
from shadowbox.game.rules import SILENCE_S
from shadowbox.net.transport.connection import Connection
from shadowbox.net.video.channel import Channel
from shadowbox.net.wire.limits import GOODBYE_S, MAX_MESSAGE_BYTES, PING_INTERVAL_S
from shadowbox.net.wire.messages import Goodbye, Message, Ping
from shadowbox.play.link.states import Ending, LinkEvent, LinkState, LinkStatus

_TIME_OUT_S = LONGEST_SILENCE_S + 1.0  # The host has judged any match by then.
_log = logging.getLogger(__name__)


class Link:
    """A link pings only when it is polled, so the other end hears a stalled loop as silence."""

    def __init__(
        self, connection: Connection, now: float, code: str = "", video: Channel | None = None
    ) -> None:
        connection.allow_bytes(MAX_MESSAGE_BYTES)
        self.connection, self.video = connection, video
        self.code = code  # The players can compare this on their two screens.
        self.status = LinkStatus()
        self.silent_s = 0.0  # Any time for which our own loop stood still is left out.
        self.goodbye: Goodbye | None = None
        self._sent_at = self._now = now
        self._hang_up_at = math.inf

    @property
    def state(self) -> LinkState:
        return self.status.state

    @property
    def fault(self) -> str | None:
        """The limit that the other end broke, on this connection or on the video's."""
        return self.connection.fault or (self.video.fault if self.video else None)

    def send(self, message: Message) -> None:
        self._sent_at = self._now
        self.connection.send(message)

    def receive(self, now: float) -> list[Message]:
        passed_s, self._now = min(now - self._now, LONGEST_POLL_S), now
        arrived = self.connection.receive(now)
        self.silent_s = 0.0 if arrived else self.silent_s + passed_s
        if self.connection.closed:
            self.silent_s = max(self.silent_s, SILENCE_S)
        if now - self._sent_at >= PING_INTERVAL_S:
            self.send(Ping())
        self.goodbye = self.goodbye or next((m for m in arrived if isinstance(m, Goodbye)), None)
        self.note(self._observed())
        return [message for message in arrived if message]

    def note(self, event: LinkEvent) -> None:
        before, self.status = self.status, self.status.after(event)
        if self.status != before:
            _log.info("A link is %s after %s.", self.state.name, event.name)
            if self.state in (LinkState.AWAY, LinkState.CLOSED):
                self.connection.close()
                self._stop_video()

    def say_goodbye(self, goodbye: Goodbye, now: float) -> None:
        """Closing at once could destroy our last words, so the other end may hang up first."""
        self.note(LinkEvent.GOODBYE)
        self.send(goodbye)
        self._hang_up_at = now + GOODBYE_S
        self._stop_video()

    def close(self) -> None:
        self.note(LinkEvent.GOODBYE)
        self.note(LinkEvent.HUNG_UP)

    def explain_ending(self, name: str) -> str:
        if self.status.ending is Ending.DROPPED:
            return f"{name} was dropped: {self.fault}."
        return f"{name} was removed." if self.status.ending is Ending.REMOVED else f"{name} left."

    def _stop_video(self) -> None:
        if self.video:
            self.video.close()

    def _observed(self) -> LinkEvent:
        if self.status.ending and (self.connection.closed or self._now >= self._hang_up_at):
            return LinkEvent.HUNG_UP
        if self.fault:
            return LinkEvent.FAULT
        if self.goodbye and self.goodbye.removed:
            return LinkEvent.REMOVAL
        if self.goodbye:
            return LinkEvent.PARTY_SAVED if self.goodbye.will_resume else LinkEvent.GOODBYE
        if self.silent_s >= _TIME_OUT_S:
            return LinkEvent.TIMED_OUT
        return LinkEvent.SILENCE if self.silent_s >= SILENCE_S else LinkEvent.HEARD
