"""The guest's way back to a silent host.

After an outage TCP waits for its next retransmission, and those double: a 3 s gap can stay silent
for 6 s, and a 7 s one for 13. A new connection gets through as soon as the network does.
"""

import threading

from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.dial import Route
from shadowbox.net.wire.messages import Resume, Resumed

_DIAL_TIMEOUT_S = 0.3
_ANSWER_S = 2.0
_MOST_OPEN = 8


class Resumer:
    def __init__(self, route: Route) -> None:
        self._route = route
        # Once asked, the host may move to a connection at any moment, so we never close one
        # until it has moved to a later one.
        self._asked: list[tuple[Connection, Resume]] = []
        self._attempts = 0
        self._next_dial_at = float("-inf")
        self._dialling: threading.Thread | None = None
        self._connected: Connection | None = None
        self._lock = threading.Lock()
        self._closed = False

    @property
    def waiting(self) -> bool:
        return bool(self._asked)

    def poll(
        self, now: float, silent: bool, received: int
    ) -> tuple[Connection, Resume, Resumed] | None:
        """A connection that the host has moved to, if there is one."""
        self._route.follow_host(now, silent)
        with self._lock:
            fresh, self._connected = self._connected, None
        if fresh and silent:
            self._attempts += 1
            self._asked.append((fresh, Resume(self._route.token, self._attempts, received)))
            fresh.send(self._asked[-1][1])
            self._next_dial_at = now + _ANSWER_S
        elif fresh:
            fresh.close()
        idle = not (self._dialling and self._dialling.is_alive())
        if silent and idle and now >= self._next_dial_at and len(self._asked) < _MOST_OPEN:
            self._next_dial_at = now + _DIAL_TIMEOUT_S
            self._dialling = threading.Thread(target=self._dial, name="resume", daemon=True)
            self._dialling.start()
        return self._answered(now)

    def close(self) -> None:
        self._route.close()
        with self._lock:
            self._closed = True
            if self._connected:
                self._connected.close()
        while self._asked:
            self._asked.pop()[0].close()

    def _answered(self, now: float) -> tuple[Connection, Resume, Resumed] | None:
        for index, (connection, resume) in enumerate(self._asked):
            for answer in connection.receive(now, most=1):
                if isinstance(answer, Resumed):
                    for earlier, _ in self._asked[:index]:
                        earlier.close()
                    del self._asked[: index + 1]
                    return connection, resume, answer
                connection.close()
        self._asked = [asked for asked in self._asked if not asked[0].closed]
        return None

    def _dial(self) -> None:
        connection = self._route.connect(_DIAL_TIMEOUT_S)
        with self._lock:
            if connection and (self._closed or self._connected):
                connection.close()
            elif connection:
                self._connected = connection
