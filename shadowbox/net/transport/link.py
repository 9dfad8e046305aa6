"""The game link: every message once and in order, over whichever connection is getting through."""

from collections import deque

from shadowbox.game.rules import SILENCE_S
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.dial import Route
from shadowbox.net.transport.resume import Resumer
from shadowbox.net.wire.limits import MAX_MESSAGE_BYTES, PING_INTERVAL_S, RESENDABLE_MESSAGES
from shadowbox.net.wire.messages import Goodbye, Message, Ping, Resume, Resumed

LONGEST_POLL_S = 0.25  # a longer gap between polls is our own loop standing still


class Link:
    """It speaks only when polled, so to the other side a held loop is a silence."""

    def __init__(self, connection: Connection, now: float, route: Route | None = None) -> None:
        connection.allow_bytes(MAX_MESSAGE_BYTES)
        self.silent_s = 0.0  # leaves out any time when we were not listening
        self._connection = connection
        self._resumer = Resumer(route) if route else None
        self._history: deque[Message] = deque(maxlen=RESENDABLE_MESSAGES)
        self._sent = self._received = self._repeats_due = self._attempt = 0  # pings do not count
        self._sent_at = self._now = now
        self._ending = False
        self._held_back: list[Message] | None = None

    @property
    def closed(self) -> bool:
        """Whether the other side has hung up, or has been dropped."""
        # The host closes the old connection when it moves to a new one.
        moving = self._resumer is not None and self._resumer.waiting
        ended = self._connection.closed and not (moving or self._connection.broken)
        return ended and self._held_back is None

    @property
    def connection(self) -> Connection:
        """The connection that the link is using now."""
        return self._connection

    @property
    def fault(self) -> str | None:
        return self._connection.fault

    def send(self, message: Message) -> None:
        self._sent_at = self._now
        self._sent += 1
        self._history.append(message)
        self._connection.send(message)

    def receive(self, now: float) -> list[Message]:
        self.silent_s += min(now - self._now, LONGEST_POLL_S)
        self._now = now
        arrived = self._read_with_endings_late()
        if now - self._sent_at >= PING_INTERVAL_S:
            self._sent_at = now
            self._connection.send(Ping())
        if self._resumer and not self.fault:
            silent = self.silent_s >= SILENCE_S and (
                self._connection.broken or not self._connection.closed
            )
            if moved := self._resumer.poll(now, silent, self._received):
                connection, asked, answer = moved
                self._repeats_due = self._received - asked.received
                self._move_to(connection, answer.received)
        return arrived

    def resume(self, connection: Connection, asked: Resume) -> None:
        """The host's side: carry on over the guest's new connection."""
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

    def _read_with_endings_late(self) -> list[Message]:
        """An ending waits one poll. If we slept after `now` was read, the next `now` shows it."""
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
            if self._repeats_due:
                self._repeats_due -= 1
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
        if not 0 <= missed <= len(self._history):
            connection.drop("it could not pick up where it left off")
            return
        for message in list(self._history)[len(self._history) - missed :]:
            connection.send(message)
