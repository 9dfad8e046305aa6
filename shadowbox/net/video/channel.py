"""Pictures to and from one other machine, on a connection of their own, newest first."""

import contextlib
import math
import threading
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.dial import Route, dial
from shadowbox.net.video.pacing import Pacer
from shadowbox.net.wire.limits import MAX_PICTURES_PER_S, MAX_VIDEO_MESSAGE_BYTES, ProtocolError
from shadowbox.net.wire.messages import Ack, Picture, Ping, VideoHello
from shadowbox.rate import Rate
from shadowbox.room.players import PlayerId

DEAD_AFTER_S = 2.5  # After this long, connecting again is quicker than TCP's own retries.
_RECONNECT_S = 0.3
_DIAL_TIMEOUT_S = 1.0
_PING_S = 0.5


@dataclass(frozen=True)
class Streams:
    """Whose pictures go out, and whose may come in."""

    outgoing: tuple[PlayerId, ...] = ()
    incoming: tuple[PlayerId, ...] = ()
    urgent: bool = True  # A machine that only watches the match is not urgent.


class Channel:
    """The guest connects; the host is handed its connections. Only the video thread pumps it."""

    def __init__(self, route: Route | None = None) -> None:
        self.streams = Streams()
        self.fault: str | None = None  # This says which limit the peer broke, if it did.
        self.connection: Connection | None = None
        self.closed = False
        self.unread = False  # A new connection has yet to be read.
        self.pacers: dict[PlayerId, Pacer] = defaultdict(Pacer)
        self.last_sent: dict[PlayerId, tuple[object, float]] = {}
        self._route = route
        self._offered: Connection | None = None
        self._lock = threading.Lock()
        self._rate = Rate(MAX_PICTURES_PER_S, MAX_PICTURES_PER_S)
        self._number = 0
        self._heard_at = self._pinged_at = self._dialled_at = float("-inf")

    def attach(self, connection: Connection) -> None:
        """Use this connection from now on. Any thread may call this."""
        with self._lock:
            unwanted, self._offered = (
                (connection, None) if self.closed else (self._offered, connection)
            )
        if unwanted:
            unwanted.close()

    def close(self) -> None:
        with self._lock:
            self.closed = True
            for connection in filter(None, (self._offered, self.connection)):
                connection.close()

    def keep_connected(self, now: float) -> None:
        if connection := self.connection:
            waited_s = max((p.unanswered_s(now) for p in self.pacers.values()), default=0.0)
            if (
                connection.closed
                or self._offered
                or max(now - self._heard_at, waited_s) > DEAD_AFTER_S
            ):
                connection.close()
                self.fault, self.connection = connection.fault, None
            elif now - self._pinged_at >= _PING_S:
                self._pinged_at = now
                connection.send(Ping())
        if self.connection is None and not self.fault:
            self._connect(now)

    def arrivals(self, now: float) -> Iterator[tuple[PlayerId, bytes]]:
        """Yield the newest picture of each player that the peer may show."""
        connection, allowed, newest = self.connection, self.streams.incoming, {}
        self.unread = False
        for message in connection.receive(now) if connection else ():
            self._heard_at = now
            if isinstance(message, Ack):
                for pacer in self.pacers.values():
                    pacer.acknowledged(message.number, now)
            elif isinstance(message, Picture) and connection:
                if not self._rate.allow(now):
                    raise ProtocolError("it sent too many pictures")
                connection.send(Ack(message.number))
                newest[message.player] = message.jpeg
        yield from ((player, data) for player, data in newest.items() if player in allowed)

    def wait_s(self, player: PlayerId, picture: object, now: float) -> float:
        """Return how long it is until `picture` may be sent, which may be infinite."""
        already_sent = self.last_sent.get(player, (None, 0.0))[0] is picture
        return math.inf if already_sent else self.pacers[player].wait_s(now)

    def send(self, player: PlayerId, picture: object, data: bytes, now: float) -> None:
        assert self.connection
        self._number += 1
        self.last_sent[player] = picture, now
        self.pacers[player].sent(self._number, len(data), now)
        self.connection.send(Picture(self._number, data, player))

    def forget_all_but(self, players: tuple[PlayerId, ...]) -> None:
        for player in self.pacers.keys() - players:
            del self.pacers[player]
            self.last_sent.pop(player, None)

    def _connect(self, now: float) -> None:
        # Dialling blocks, but a guest has this one channel and so nothing else to do.
        if (route := self._route) and not 0 <= now - self._dialled_at < _RECONNECT_S:
            self._dialled_at = now
            with contextlib.suppress(OSError):
                dialled = dial(route.address, route.bind, _DIAL_TIMEOUT_S, route.certificate)
                dialled.send(VideoHello(route.token))
                self.attach(dialled)
        with self._lock:
            self.connection, self._offered = self._offered, None
        if self.connection:
            self.connection.allow_bytes(MAX_VIDEO_MESSAGE_BYTES)
            self._heard_at, self.last_sent, self.unread = now, {}, True
            self.pacers.clear()
