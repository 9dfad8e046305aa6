"""All of a machine's video, on one thread: its own players' pictures out, and the others' in.

A host passes on the bytes that it was sent. Fighters are served first; viewers share
what is left of the budget, the longest-waiting first, so a slow one costs nobody else anything.
"""

import contextlib
import select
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

_POLL_S = 0.004
_VIEWER_FPS = 13  # what pictures are sized to allow
_BURST_S = 0.05
_OVERDRAFT_S = 0.1  # for fighters only; it runs out if a peer's pictures are far too big
_VIEWER_SENDS_PER_PASS = 4  # so that a fighter's picture never waits behind a whole audience


@dataclass(frozen=True)
class _Shot:
    data: bytes
    image: Image
    time: float


class VideoExchange:
    def __init__(self, clock: Callable[[], float] = clock.now) -> None:
        # The loop replaces these whole, so the thread needs no lock to read them.
        self.cameras: dict[PlayerId, Callable[[], Image | None]] = {}
        self.viewers = 0  # machines in the room with nobody in the ring
        self._channels: tuple[Channel, ...] = ()
        self._shots: dict[PlayerId, _Shot] = {}
        self._clock = clock
        self._allowance, self._topped_up_at = 0.0, clock()
        self._viewer_rung = 0
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="video", daemon=True)
        self._thread.start()

    def add(self, channel: Channel) -> Channel:
        self._channels = (*(c for c in self._channels if not c.closed), channel)
        return channel

    def picture(self, player: PlayerId | None) -> Image | None:
        """That player's newest picture, unless it is stale."""
        shot = None if player is None else self._shots.get(player)
        return shot.image if shot and self._clock() - shot.time < DEAD_AFTER_S else None

    def close(self) -> None:
        self._closing.set()
        for channel in self._channels:
            channel.close()

    def pump(self) -> None:
        """One pass of the video thread."""
        channels = [channel for channel in self._channels if not channel.closed]
        self._receive(channels)
        for channel in channels:
            channel.keep_connected(self._clock())
            channel.forget_all_but(channel.streams.outgoing)
        self._send([channel for channel in channels if channel.connection], self._clock())

    @property
    def _most_bytes(self) -> float:
        """Every sender sizes its pictures so that the host can afford its audience."""
        per_second = 2 * (MAX_FPS + _VIEWER_FPS * self.viewers)
        return min(MAX_BYTES_PER_PICTURE, VIDEO_BYTES_PER_S / per_second)

    def _run(self) -> None:
        try:
            import cv2  # noqa: F401
        except ImportError:
            return  # a machine where OpenCV cannot load still plays, by keys and without video
        while not self._closing.is_set():
            self.pump()

    def _receive(self, channels: list[Channel]) -> None:
        connected = {c.connection: c for c in channels if c.connection and not c.connection.closed}
        ready = list(connected)
        if not connected:
            self._closing.wait(5 * _POLL_S)
        # Another thread may close a socket at any moment.
        with contextlib.suppress(OSError, ValueError):
            unsent = [connection for connection in connected if connection.has_unsent]
            readable, writable, _ = (
                select.select(connected, unsent, [], _POLL_S) if ready else ([], [], [])
            )
            # Pictures that were read along with the hello do not show on the socket.
            new = [connection for connection, channel in connected.items() if channel.unread]
            ready = [*readable, *writable, *new]
        for connection in ready:
            try:
                for player, data in connected[connection].arrivals(now := self._clock()):
                    # Decoded before it is passed on, so that a viewer is never sent a bad one.
                    self._keep(player, _Shot(data, jpeg.decompress(data), now))
            except ProtocolError as error:
                connection.drop(str(error))

    def _keep(self, player: PlayerId, shot: _Shot) -> None:
        fresh = {p: s for p, s in self._shots.items() if shot.time - s.time < DEAD_AFTER_S}
        self._shots = fresh | {player: shot}

    def _send(self, channels: list[Channel], now: float) -> None:
        earned = (now - self._topped_up_at) * VIDEO_BYTES_PER_S
        self._allowance = min(self._allowance + earned, _BURST_S * VIDEO_BYTES_PER_S)
        self._topped_up_at = now
        streams = [(c, player) for c in channels for player in c.streams.outgoing]
        for player, camera in self.cameras.items():
            takers = [channel for channel, wanted in streams if wanted == player]
            if takers and (image := camera()) is not None:
                self._encode(player, image, takers, now)
        sends = 0
        for channel, player in sorted(
            streams, key=lambda s: (not s[0].streams.urgent, _sent_at(*s))
        ):
            floor = -_OVERDRAFT_S * VIDEO_BYTES_PER_S if channel.streams.urgent else 0.0
            if self._allowance <= floor or sends >= _VIEWER_SENDS_PER_PASS:
                return
            shot = self._shots.get(player)
            if shot and now - shot.time < DEAD_AFTER_S and channel.wants(player, shot.image, now):
                channel.send(player, shot.image, shot.data, self._clock())
                self._allowance -= len(shot.data)
                sends += not channel.streams.urgent

    def _encode(self, player: PlayerId, image: Image, takers: list[Channel], now: float) -> None:
        """Once for everyone: at the size that the opponent's link can take, if there is one."""
        shot = self._shots.get(player)
        if shot and shot.image is image:
            return
        if urgent := next((channel for channel in takers if channel.streams.urgent), None):
            if not urgent.wants(player, image, now):
                return
            urgent.pacers[player].most_bytes = self._most_bytes
            data = jpeg.compress(image, *LADDER[urgent.pacers[player].rung])
        else:
            data = jpeg.compress(image, *LADDER[self._viewer_rung])
            step = -1 if len(data) > self._most_bytes else len(data) * 1.5 < self._most_bytes
            self._viewer_rung = min(max(self._viewer_rung + step, 0), len(LADDER) - 1)
        self._keep(player, _Shot(data, image, now))


def _sent_at(channel: Channel, player: PlayerId) -> float:
    return channel.last_sent.get(player, (None, float("-inf")))[1]
