"""All of a machine's video, on one thread: its own players' pictures out, and the others' in.

The thread sleeps until a camera has a frame, a socket is ready, or a picture that was held back
may go. A host passes on the bytes that it was sent, without encoding them again. Fighters are
served first. Viewers share what is left of the budget, the longest-waiting first, so a slow one
costs nobody else anything.
"""

import math
import threading
from collections.abc import Callable
from dataclasses import dataclass

from shadowbox import clock
from shadowbox.net.video import jpeg
from shadowbox.net.video.channel import DEAD_AFTER_S, Channel
from shadowbox.net.video.jpeg import Image
from shadowbox.net.video.pacing import LADDER, MAX_BYTES_PER_PICTURE, MAX_FPS
from shadowbox.net.wire.limits import VIDEO_BYTES_PER_S, ProtocolError
from shadowbox.room.players import PlayerId
from shadowbox.wakeup import CAMERA_FRAME, Sleeper, ready_now

_LONGEST_SLEEP_S = 0.05  # New connections, pings and time-outs are noticed within this time.
_VIEWER_FPS = 13  # Pictures are made small enough for each viewer to get this many a second.
_BURST_S = 0.05
_OVERDRAFT_S = 0.1  # Fighters may go this far over budget, which only huge pictures use up.
_VIEWER_SENDS_PER_PASS = 4  # A fighter's picture must never wait behind a whole audience.
_VIEWER_GAP_S = 0.006  # Viewers are served in batches, which leaves the interpreter to the game.


@dataclass(frozen=True)
class _Encoded:
    data: bytes
    image: Image
    time: float


class VideoExchange:
    def __init__(self, clock: Callable[[], float] = clock.now) -> None:
        # The loop replaces these whole, so the thread needs no lock to read them.
        self.cameras: dict[PlayerId, Callable[[], Image | None]] = {}
        self.viewers = 0  # This counts the machines that have nobody in the ring.
        self._channels: tuple[Channel, ...] = ()
        self._newest: dict[PlayerId, _Encoded] = {}
        self._clock = clock
        self._allowance, self._topped_up_at = 0.0, clock()
        self._viewer_rung = 0
        self._closing = threading.Event()
        self._sleeper = Sleeper(CAMERA_FRAME)
        self._thread = threading.Thread(target=self._run, name="video", daemon=True)
        self._thread.start()

    def add(self, channel: Channel) -> Channel:
        self._channels = (*(c for c in self._channels if not c.closed), channel)
        return channel

    def picture(self, player: PlayerId | None) -> Image | None:
        """Return that player's newest picture, unless it is stale."""
        newest = None if player is None else self._newest.get(player)
        return newest.image if newest and self._clock() - newest.time < DEAD_AFTER_S else None

    def close(self) -> None:
        self._closing.set()
        for channel in self._channels:
            channel.close()
        self._sleeper.close()

    def pump(self, longest_sleep_s: float = 0.0) -> float:
        """Make one pass of the video thread. Return how long the next pass may sleep."""
        self._receive(self._open_channels, longest_sleep_s)
        channels = self._open_channels
        for channel in channels:
            channel.keep_connected(self._clock())
            channel.forget_all_but(channel.streams.outgoing)
        return self._send([channel for channel in channels if channel.connection], self._clock())

    @property
    def _open_channels(self) -> list[Channel]:
        return [channel for channel in self._channels if not channel.closed]

    @property
    def _most_bytes(self) -> float:
        """Every sender sizes its pictures so that the host can afford its audience."""
        per_second = 2 * (MAX_FPS + _VIEWER_FPS * self.viewers)
        return min(MAX_BYTES_PER_PICTURE, VIDEO_BYTES_PER_S / per_second)

    def _run(self) -> None:
        try:
            import cv2  # noqa: F401
        except ImportError:
            return  # A machine where OpenCV cannot load still plays, by keys and without video.
        sleep_s = 0.0
        while not self._closing.is_set():
            sleep_s = self.pump(sleep_s)

    def _receive(self, channels: list[Channel], longest_sleep_s: float) -> None:
        connected = {c.connection: c for c in channels if c.connection and not c.connection.closed}
        unsent = [connection for connection in connected if connection.has_unsent]
        # Pictures that were read along with the hello do not show on the socket.
        new = [connection for connection, channel in connected.items() if channel.unread]
        # Viewers only acknowledge pictures, which is not worth waking for.
        urgent = [c for c, channel in connected.items() if channel.streams.urgent]
        ready = new + self._sleeper.sleep(0.0 if new else longest_sleep_s, urgent, unsent)
        if viewers := [connection for connection in connected if connection not in urgent]:
            ready += ready_now(viewers, unsent)
        for connection in ready:
            try:
                for player, data in connected[connection].arrivals(now := self._clock()):
                    # Decoding comes before passing on, so that a viewer is never sent a bad one.
                    self._keep(player, _Encoded(data, jpeg.decompress(data), now))
            except ProtocolError as error:
                connection.drop(str(error))

    def _keep(self, player: PlayerId, newest: _Encoded) -> None:
        fresh = {p: s for p, s in self._newest.items() if newest.time - s.time < DEAD_AFTER_S}
        self._newest = fresh | {player: newest}

    def _send(self, channels: list[Channel], now: float) -> float:
        """Return how long it is until a picture that was held back may go."""
        earned = (now - self._topped_up_at) * VIDEO_BYTES_PER_S
        self._allowance = min(self._allowance + earned, _BURST_S * VIDEO_BYTES_PER_S)
        self._topped_up_at = now
        streams = [(c, player) for c in channels for player in c.streams.outgoing]
        waits_s = [_LONGEST_SLEEP_S]
        for player, camera in self.cameras.items():
            takers = [channel for channel, wanted in streams if wanted == player]
            if takers and (image := camera()) is not None:
                waits_s.append(self._encode(player, image, takers, now))
        streams.sort(key=lambda stream: (not stream[0].streams.urgent, _sent_at(*stream)))
        viewer_sends = 0
        for channel, player in streams:
            newest = self._newest.get(player)
            if newest is None or now - newest.time >= DEAD_AFTER_S:
                continue
            wait_s = max(channel.wait_s(player, newest.image, now), self._budget_wait_s(channel))
            if wait_s > 0 or viewer_sends >= _VIEWER_SENDS_PER_PASS:
                waits_s.append(wait_s if channel.streams.urgent else max(wait_s, _VIEWER_GAP_S))
                continue
            channel.send(player, newest.image, newest.data, self._clock())
            self._allowance -= len(newest.data)
            viewer_sends += not channel.streams.urgent
        return min(waits_s)

    def _budget_wait_s(self, channel: Channel) -> float:
        overdraft_s = _OVERDRAFT_S if channel.streams.urgent else 0.0
        return -self._allowance / VIDEO_BYTES_PER_S - overdraft_s

    def _encode(self, player: PlayerId, image: Image, takers: list[Channel], now: float) -> float:
        """Encode a picture once for everyone, at the size that the opponent's link can take.

        If that link is not ready for it, return how long it will be until it is.
        """
        newest = self._newest.get(player)
        if newest and newest.image is image:
            return math.inf
        if urgent := next((channel for channel in takers if channel.streams.urgent), None):
            if (wait_s := urgent.wait_s(player, image, now)) > 0:
                return wait_s
            urgent.pacers[player].most_bytes = self._most_bytes
            data = jpeg.compress(image, *LADDER[urgent.pacers[player].rung])
        else:
            data = jpeg.compress(image, *LADDER[self._viewer_rung])
            step = -1 if len(data) > self._most_bytes else len(data) * 1.5 < self._most_bytes
            self._viewer_rung = min(max(self._viewer_rung + step, 0), len(LADDER) - 1)
        self._keep(player, _Encoded(data, image, now))
        return math.inf


def _sent_at(channel: Channel, player: PlayerId) -> float:
    return channel.last_sent.get(player, (None, float("-inf")))[1]
