"""Lets a thread sleep until a socket is ready, or until another thread has something for it.

`select` can wait only on sockets, so a `Sleeper` keeps a socket pair, and any thread wakes it by
writing a byte. The byte stays there until the next sleep, so a wake-up is never lost.
"""

import contextlib
import select
import socket
import threading
from collections.abc import Sequence
from typing import Protocol, TypeVar


class HasSocket(Protocol):
    def fileno(self) -> int: ...


_S = TypeVar("_S", bound=HasSocket)


class Topic:
    """Something that happens on one thread, and that sleepers on other threads care about."""

    def __init__(self) -> None:
        self._sleepers: set[Sleeper] = set()
        self._lock = threading.Lock()

    def announce(self) -> None:
        with self._lock:  # The lock keeps a sleeper from closing its sockets in mid-write.
            for sleeper in self._sleepers:
                sleeper.wake()

    def add(self, sleeper: "Sleeper") -> None:
        with self._lock:
            self._sleepers.add(sleeper)

    def remove(self, sleeper: "Sleeper") -> None:
        with self._lock:
            self._sleepers.discard(sleeper)


# These belong to the process, because cameras come and go while the sleepers stay.
CAMERA_FRAME = Topic()
PLAYER_INPUT = Topic()  # A head has moved, or a phone has been tapped.


class Sleeper:
    """One thread sleeps on it. It is also woken whenever `topic` is announced."""

    def __init__(self, topic: Topic) -> None:
        self.was_woken = False  # Another thread ended the last sleep.
        self._reader, self._writer = socket.socketpair()
        self._reader.setblocking(False)
        self._writer.setblocking(False)
        with contextlib.suppress(OSError):  # Only on Windows is the pair a TCP connection.
            self._writer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._topic = topic
        topic.add(self)

    def wake(self) -> None:
        """End the present sleep, or else the next one. This never blocks."""
        with contextlib.suppress(OSError):  # A full buffer will wake the sleeper anyway.
            self._writer.send(b"\0")

    def sleep(
        self, timeout_s: float, sockets: Sequence[_S] = (), writing: Sequence[_S] = ()
    ) -> list[_S]:
        """Return those of `sockets` that are ready, as soon as any is or another thread wakes us.

        Those that are also in `writing` count as ready when they can be written to.
        """
        ready = _select([self._reader, *sockets], writing, timeout_s)
        self.was_woken = self._reader in ready
        if self.was_woken:
            with contextlib.suppress(OSError):
                self._reader.recv(4096)
        return [each for each in sockets if each in ready]

    def close(self) -> None:
        """Any thread may call this. It ends a sleep that is under way."""
        self._topic.remove(self)
        self.wake()
        self._writer.close()
        self._reader.close()


def ready_now(sockets: Sequence[_S], writing: Sequence[_S] = ()) -> list[_S]:
    """Answer as `Sleeper.sleep` does, without sleeping."""
    ready = _select(sockets, writing, 0.0)
    return [each for each in sockets if each in ready]


def _select(
    reading: Sequence[HasSocket], writing: Sequence[HasSocket], timeout_s: float
) -> set[HasSocket]:
    try:
        readable, writable, _ = select.select(reading, writing, [], max(0.0, timeout_s))
    except (OSError, ValueError):  # Another thread has just closed one of the sockets.
        return set()
    return {*readable, *writable}
