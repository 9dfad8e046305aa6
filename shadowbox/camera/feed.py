"""Keeps one source delivering: reads it on a thread, watches that from outside, and reopens it."""

import threading
from collections.abc import Callable
from typing import Protocol

import numpy as np

from shadowbox.camera.devices import Device
from shadowbox.camera.picture import Frame, Image
from shadowbox.errors import ShadowboxError
from shadowbox.game.rules import CAMERA_SILENCE_S

OPEN_TIMEOUT_S = 20.0
WARM_UP_S = 3.0
DEAD_AFTER_S = 1.5
_BACK_OFF_S = (0.25, 0.5, 1.0, 2.0)
_FAILED_READ_S = 0.01
_JOIN_S = 0.3


class Source(Protocol):
    name: str
    may_repeat: bool  # a file may; a camera that repeats its picture has died

    def open(self) -> Device:
        """Called on the reading thread. Raises `ShadowboxError`."""

    def failed(self, refusal: str | None, delivered: bool) -> str | None:
        """An attempt has ended. Returns what to tell the player, or None if it is too soon."""


class _Attempt:
    """One open and its reads. It can be abandoned while blocked, and cleans up when it wakes."""

    def __init__(self, source: Source, feed: "Feed", clock: Callable[[], float]) -> None:
        self.started_at = clock()
        self.opened_at: float | None = None
        self.delivered_at: float | None = None
        self.refusal: str | None = None
        self.abandoned = threading.Event()
        self.thread = threading.Thread(
            target=self._run, args=(source, feed, clock), name="capture", daemon=True
        )
        self.thread.start()

    def dead(self, now: float) -> bool:
        if self.delivered_at is not None:
            return now - self.delivered_at > DEAD_AFTER_S
        if self.opened_at is not None:
            return now - self.opened_at > WARM_UP_S
        return self.refusal is not None or now - self.started_at > OPEN_TIMEOUT_S

    def _run(self, source: Source, feed: "Feed", clock: Callable[[], float]) -> None:
        device = None
        try:
            device = source.open()
            self.opened_at = clock()
            previous: Image | None = None
            # Reading without pause keeps the driver's queue empty, so each frame is the newest.
            while not self.abandoned.is_set():
                image = device.read()
                if image is None or not (source.may_repeat or _changed(previous, image)):
                    self.abandoned.wait(_FAILED_READ_S)
                elif not self.abandoned.is_set():
                    self.delivered_at = clock()
                    feed.publish(Frame(image, self.delivered_at))
                previous = previous if image is None else image
        except ShadowboxError as error:
            self.refusal = str(error)
        finally:
            if device:
                device.close()


def _changed(previous: Image | None, image: Image) -> bool:
    return previous is not None and not np.array_equal(previous[::7, ::7], image[::7, ::7])


class Feed:
    def __init__(self, source: Source, clock: Callable[[], float]) -> None:
        self.source = source
        self.frame: Frame | None = None  # the newest only
        self.problem: str | None = None
        self._clock = clock
        self._attempt: _Attempt | None = None
        self._abandoned: list[threading.Thread] = []
        self._failures = 0
        self._retry_at = float("-inf")
        self._arrived = threading.Condition()
        self._closed = False

    def live(self, now: float) -> bool:
        frame = self.frame
        return frame is not None and now - frame.time < CAMERA_SILENCE_S

    def poll(self, now: float) -> None:
        attempt = self._attempt
        if attempt is None:
            if now >= self._retry_at and not self._closed:
                self._attempt = _Attempt(self.source, self, self._clock)
        elif attempt.dead(now):
            self._retry_at = now + _BACK_OFF_S[min(self._failures, len(_BACK_OFF_S) - 1)]
            self._failures += 1
            self.reopen()
            self.problem = self.source.failed(attempt.refusal, attempt.delivered_at is not None)
        elif attempt.delivered_at is not None:
            self._failures, self.problem = 0, None

    def reopen(self) -> None:
        if self._attempt:
            self._attempt.abandoned.set()
            self._abandoned = [t for t in (*self._abandoned, self._attempt.thread) if t.is_alive()]
            self._attempt = None

    def publish(self, frame: Frame) -> None:
        with self._arrived:
            self.frame = frame
            self._arrived.notify_all()

    def wait_for_newer(self, than: Frame | None, timeout_s: float) -> Frame | None:
        with self._arrived:
            self._arrived.wait_for(lambda: self.frame is not than or self._closed, timeout_s)
            return None if self.frame is than else self.frame

    def close(self) -> None:
        with self._arrived:
            self._closed = True
            self._arrived.notify_all()
        self.reopen()
        if self._abandoned:
            self._abandoned[-1].join(_JOIN_S)  # a read can block for 10 s, so never wait it out
