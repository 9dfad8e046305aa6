"""The game link: every message once and in order, over whichever connection is getting through."""

import threading
import time
from collections import deque

from shadowbox.game.rules import SILENCE_S
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.resume import Redial, Resumer
from shadowbox.net.wire.limits import MAX_MESSAGE_BYTES, PING_INTERVAL_S, RESENDABLE_MESSAGES
from shadowbox.net.wire.messages import Message, Ping, Resume, Resumed

_OWNER_STALLED_S = 0.3


class Link:
    def __init__(self, connection: Connection, now: float, redial: Redial | None = None) -> None:
        connection.allow_bytes(MAX_MESSAGE_BYTES)
        self._connection = connection
        self._resumer = Resumer(redial) if redial else None
        self._history: deque[Message] = deque(maxlen=RESENDABLE_MESSAGES)
        self._sent = self._received = self._repeats_due = self._attempt = 0  # pings do not count
        self._heard_at = self._sent_at = self._now = now
        self._polled_at = time.perf_counter()
        self._closing = threading.Event()
        self._stand_in = threading.Thread(target=self._ping_for_owner, name="ping", daemon=True)
        self._stand_in.start()

    @property
    def closed(self) -> bool:
        # The host closes the old connection when it moves to a new one.
        return self._connection.closed and not (self._resumer and self._resumer.waiting)

    @property
    def fault(self) -> str | None:
        return self._connection.fault

    @property
    def silent_s(self) -> float:
        return self._now - self._heard_at

    def send(self, message: Message) -> None:
        self._sent_at = self._now
        self._sent += 1
        self._history.append(message)
        self._connection.send(message)

    def receive(self, now: float) -> list[Message]:
        self._now, self._polled_at = now, time.perf_counter()
        if now - self._sent_at >= PING_INTERVAL_S:
            self._sent_at = now
            self._connection.send(Ping())
        arrived = self._read()
        if self._resumer and not self.fault:
            silent = self.silent_s >= SILENCE_S and not self._connection.closed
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
        self._closing.set()
        self._stand_in.join()
        self._connection.close()
        if self._resumer:
            self._resumer.close()

    def _read(self) -> list[Message]:
        arrived: list[Message] = []
        for message in self._connection.receive(self._now):
            self._heard_at = self._now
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

    def _ping_for_owner(self) -> None:
        # Dragging a window stops its loop on Windows, which must not look like a dead network.
        while not self._closing.wait(PING_INTERVAL_S):
            if time.perf_counter() - self._polled_at > _OWNER_STALLED_S:
                self._connection.send(Ping())
