"""Reconnects a guest to a host that has fallen silent.

After an outage, TCP waits for its next retransmission, and that wait doubles each time. So a 3 s
outage can keep a connection silent for 6 s, and a 7 s outage for 13 s. A new connection works as
soon as the network does. The guest keeps dialling while the host is silent, sends Resume on each
connection that opens, and moves to the one on which the host answers Resumed.
"""

from shadowbox.net.transport.background_dial import BackgroundDial
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.dial import Route
from shadowbox.net.wire.messages import Resume, Resumed

_DIAL_TIMEOUT_S = 0.3
_ANSWER_WAIT_S = 2.0
_MAX_UNANSWERED = 8


class Resumer:
    def __init__(self, route: Route) -> None:
        self._route = route
        # The host may move to any connection on which we have sent Resume, so each stays open
        # until the host has moved to a later one.
        self._unanswered: list[tuple[Connection, Resume]] = []
        self._attempts = 0
        self._next_dial_at = float("-inf")
        self._dial = BackgroundDial(lambda: route.connect(_DIAL_TIMEOUT_S))

    @property
    def waiting(self) -> bool:
        return bool(self._unanswered)

    def poll(
        self, now: float, silent: bool, received: int
    ) -> tuple[Connection, Resume, Resumed] | None:
        """Return the connection that the host has moved to, with our request and its answer."""
        self._route.follow_host(now, silent)
        fresh = self._dial.take()
        if fresh and silent:
            self._attempts += 1
            self._unanswered.append((fresh, Resume(self._route.token, self._attempts, received)))
            fresh.send(self._unanswered[-1][1])
            self._next_dial_at = now + _ANSWER_WAIT_S
        elif fresh:
            fresh.close()
        due = now >= self._next_dial_at and len(self._unanswered) < _MAX_UNANSWERED
        if silent and due and not self._dial.busy:
            self._next_dial_at = now + _DIAL_TIMEOUT_S
            self._dial.start()
        return self._take_answer(now)

    def close(self) -> None:
        self._route.close()
        self._dial.close()
        while self._unanswered:
            self._unanswered.pop()[0].close()

    def _take_answer(self, now: float) -> tuple[Connection, Resume, Resumed] | None:
        for index, (connection, resume) in enumerate(self._unanswered):
            for answer in connection.receive(now, most=1):
                if isinstance(answer, Resumed):
                    for earlier, _ in self._unanswered[:index]:
                        earlier.close()
                    del self._unanswered[: index + 1]
                    return connection, resume, answer
                connection.close()
        self._unanswered = [asked for asked in self._unanswered if not asked[0].closed]
        return None
