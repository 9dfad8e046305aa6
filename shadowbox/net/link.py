"""The game link: an accepted connection that both ends keep audibly alive."""

import threading
import time

from shadowbox.net.connection import Connection
from shadowbox.net.limits import MAX_MESSAGE_BYTES, PING_INTERVAL_S
from shadowbox.net.messages import Message, Ping

_OWNER_STALLED_S = 0.3


class Link:
    def __init__(self, connection: Connection, now: float) -> None:
        connection.allow_bytes(MAX_MESSAGE_BYTES)
        self._connection = connection
        self._heard_at = self._sent_at = self._now = now
        self._polled_at = time.perf_counter()
        self._closing = threading.Event()
        self._stand_in = threading.Thread(target=self._ping_for_owner, name="ping", daemon=True)
        self._stand_in.start()

    @property
    def closed(self) -> bool:
        return self._connection.closed

    @property
    def fault(self) -> str | None:
        return self._connection.fault

    @property
    def silent_s(self) -> float:
        return self._now - self._heard_at

    def send(self, message: Message) -> None:
        self._sent_at = self._now
        self._connection.send(message)

    def receive(self, now: float) -> list[Message]:
        self._now, self._polled_at = now, time.perf_counter()
        if now - self._sent_at >= PING_INTERVAL_S:
            self.send(Ping())
        messages = self._connection.receive(now)
        if messages:
            self._heard_at = now
        return [message for message in messages if message is not None]

    def close(self) -> None:
        self._closing.set()
        self._stand_in.join()
        self._connection.close()

    def _ping_for_owner(self) -> None:
        # Dragging a window stops its loop on Windows, which must not look like a dead network.
        while not self._closing.wait(PING_INTERVAL_S):
            if time.perf_counter() - self._polled_at > _OWNER_STALLED_S:
                self._connection.send(Ping())
