"""The game link, which delivers every message once and in order, even if its connection changes.

Each end counts the messages that it has sent and received, apart from pings, and keeps the latest
that it sent. When the host falls silent, the guest opens a new connection (see `resume.py`). The
ends exchange their counts on it, and each sends again what the other has missed.

The end of a link, whether a Goodbye or a closed connection, is reported one poll late. This machine
may have slept between reading the clock and reading the socket, and the peer may have left because
of that sleep. Only the next poll's time shows the sleep, and the caller needs to know of it before
it decides who lost.
"""

from collections import deque

from shadowbox.game.rules import SILENCE_S
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.dial import Route
from shadowbox.net.transport.resume import Resumer
from shadowbox.net.wire.limits import MAX_MESSAGE_BYTES, PING_INTERVAL_S, RESENDABLE_MESSAGES
from shadowbox.net.wire.messages import Goodbye, Message, Ping, Resume, Resumed

LONGEST_POLL_S = 0.25  # A longer gap between polls means that our own loop was stalled.


class Link:
    """A link pings only when it is polled, so the other end hears a stalled loop as silence."""

    def __init__(self, connection: Connection, now: float, route: Route | None = None) -> None:
        connection.allow_bytes(MAX_MESSAGE_BYTES)
        self.silent_s = 0.0  # This leaves out any time for which our own loop was stalled.
        self._connection = connection
        self._resumer = Resumer(route) if route else None
        self._recently_sent: deque[Message] = deque(maxlen=RESENDABLE_MESSAGES)
        self._sent = self._received = self._duplicates_to_skip = self._attempt = 0
        self._sent_at = self._now = now
        self._ending = False
        self._held_back: list[Message] | None = None

    @property
    def closed(self) -> bool:
        """This is true once the other end has closed the link, or we have dropped it."""
        # The host closes the old connection when it moves to a new one.
        moving = self._resumer is not None and self._resumer.waiting
        ended = self._connection.closed and not (moving or self._connection.broken)
        return ended and self._held_back is None

    @property
    def connection(self) -> Connection:
        """Return the connection that the link is using now."""
        return self._connection

    @property
    def fault(self) -> str | None:
        return self._connection.fault

    def send(self, message: Message) -> None:
        self._sent_at = self._now
        self._sent += 1
        self._recently_sent.append(message)
        self._connection.send(message)

    def receive(self, now: float) -> list[Message]:
        self.silent_s += min(now - self._now, LONGEST_POLL_S)
        self._now = now
        arrived = self._read_delaying_the_end()
        if now - self._sent_at >= PING_INTERVAL_S:
            self._sent_at = now
            self._connection.send(Ping())
        if self._resumer and not self.fault:
            closed_on_purpose = self._connection.closed and not self._connection.broken
            silent = self.silent_s >= SILENCE_S and not closed_on_purpose
            if moved := self._resumer.poll(now, silent, self._received):
                connection, asked, answer = moved
                self._duplicates_to_skip = self._received - asked.received
                self._move_to(connection, answer.received)
        return arrived

    def resume(self, connection: Connection, asked: Resume) -> None:
        """Move the host's end to the guest's new connection, unless the request is out of date."""
        if asked.attempt <= self._attempt:
            connection.close()
            return
        self._attempt = asked.attempt
        connection.send(Resumed(self._received))
        self._move_to(connection, asked.received)

    def close(self) -> None:
        self._held_back = None
        self._connection.close()
        if self._resumer:
            self._resumer.close()

    def _read_delaying_the_end(self) -> list[Message]:
        """Read the new messages. If the link has just ended, hold them back until the next poll."""
        silent_s, was_ending = self.silent_s, self._ending
        if self._held_back:
            self.silent_s = 0.0
        arrived, self._held_back = (self._held_back or []) + self._read(), None
        self._ending = self._connection.closed or any(isinstance(m, Goodbye) for m in arrived)
        if self._ending and not (was_ending or self.fault):
            self.silent_s, self._held_back = silent_s, arrived
            return []
        return arrived

    def _read(self) -> list[Message]:
        arrived: list[Message] = []
        for message in self._connection.receive(self._now):
            self.silent_s = 0.0
            if isinstance(message, Ping):
                continue
            if self._duplicates_to_skip:
                self._duplicates_to_skip -= 1
                continue
            self._received += 1
            if message is not None:
                arrived.append(message)
        return arrived

    def _move_to(self, connection: Connection, peer_received: int) -> None:
        old, self._connection = self._connection, connection
        old.close()
        connection.allow_bytes(MAX_MESSAGE_BYTES)
        missed = self._sent - peer_received
        if not 0 <= missed <= len(self._recently_sent):
            connection.drop("it could not pick up where it left off")
            return
        for message in list(self._recently_sent)[len(self._recently_sent) - missed :]:
            connection.send(message)
