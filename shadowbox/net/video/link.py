"""The video link: pictures both ways on their own connection and thread, newest first."""

import threading
from collections.abc import Callable

from shadowbox import clock
from shadowbox.net.rate import Rate
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.dial import Route
from shadowbox.net.video import jpeg
from shadowbox.net.video.jpeg import Image
from shadowbox.net.video.pacing import LADDER, Pacer
from shadowbox.net.wire.limits import MAX_PICTURES_PER_S, MAX_VIDEO_MESSAGE_BYTES, ProtocolError
from shadowbox.net.wire.messages import Ack, Picture, Ping, VideoHello

_POLL_S = 0.004
_RECONNECT_S = 0.3
_DIAL_TIMEOUT_S = 1.0
_PING_S = 0.5
DEAD_AFTER_S = 2.5  # sooner than TCP's own back-off would recover


class VideoLink:
    """The guest connects; the host is handed its connections."""

    def __init__(
        self,
        own_picture: Callable[[], Image | None],
        route: Route | None = None,
        clock: Callable[[], float] = clock.now,
    ) -> None:
        self.fault: str | None = None  # set when the peer broke a limit
        self._own_picture = own_picture
        self._route = route
        self._clock = clock
        self._received: tuple[Image, float] | None = None
        self._offered: Connection | None = None
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="video", daemon=True)
        self._thread.start()

    @property
    def picture(self) -> Image | None:
        """The other player's newest picture, unless it is stale."""
        received = self._received
        return received[0] if received and self._clock() - received[1] < DEAD_AFTER_S else None

    def attach(self, connection: Connection | None) -> None:
        """Use this connection from now on."""
        with self._lock:
            if self._offered:
                self._offered.close()
            self._offered = connection

    def close(self) -> None:
        self._closing.set()
        # Only a dial into a dead network outlasts this, and the thread then ends by itself.
        self._thread.join(0.2)
        self.attach(None)

    def _run(self) -> None:
        try:
            import cv2  # noqa: F401
        except ImportError:
            return  # a machine where OpenCV cannot load still plays, by keys and without video
        while not self._closing.is_set() and not self.fault:
            if connection := self._connect():
                try:
                    self._exchange(connection)
                except ProtocolError as error:
                    connection.drop(str(error))
                connection.close()
                self.fault = connection.fault
            self._closing.wait(_RECONNECT_S if self._route else 5 * _POLL_S)

    def _connect(self) -> Connection | None:
        if self._route is None:
            with self._lock:
                connection, self._offered = self._offered, None
            return connection
        if connection := self._route.connect(_DIAL_TIMEOUT_S):
            connection.send(VideoHello(self._route.token))
        return connection

    def _exchange(self, connection: Connection) -> None:
        connection.allow_bytes(MAX_VIDEO_MESSAGE_BYTES)
        pacer, rate = Pacer(), Rate(MAX_PICTURES_PER_S, MAX_PICTURES_PER_S)
        heard_at = pinged_at = self._clock()
        number, last_sent = 0, None
        while not (self._closing.is_set() or connection.closed or self._offered):
            connection.wait(_POLL_S)
            now = self._clock()
            if self._take_arrivals(connection, pacer, rate, now):
                heard_at = now
            if max(now - heard_at, pacer.unanswered_s(now)) > DEAD_AFTER_S:
                return
            image = self._own_picture()
            if image is not None and image is not last_sent and pacer.may_send(now):
                number, last_sent = number + 1, image
                data = jpeg.compress(image, *LADDER[pacer.rung])
                pacer.sent(number, len(data), self._clock())
                connection.send(Picture(number, data))
            if now - pinged_at >= _PING_S:
                pinged_at = now
                connection.send(Ping())

    def _take_arrivals(self, connection: Connection, pacer: Pacer, rate: Rate, now: float) -> bool:
        newest = None
        messages = connection.receive(now)
        for message in messages:
            if isinstance(message, Ack):
                pacer.acknowledged(message.number, now)
            elif isinstance(message, Picture):
                if not rate.allow(now):
                    raise ProtocolError("it sent too many pictures")
                connection.send(Ack(message.number))
                newest = message
        if newest:
            self._received = jpeg.decompress(newest.jpeg), now
        return bool(messages)
