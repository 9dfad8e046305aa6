"""Keeps one source delivering: reads it on a thread, watches that from outside, and reopens it."""

import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path

import numpy as np

from shadowbox.camera.devices import CameraInfo, Device, Size
from shadowbox.camera.picture import Frame, Image
from shadowbox.camera.video_file import LoopingFile
from shadowbox.errors import ShadowboxError
from shadowbox.game.rules import CAMERA_SILENCE_S

OPEN_TIMEOUT_S = 20.0
WARM_UP_S = 3.0
DEAD_AFTER_S = 1.5
_BACK_OFF_S = (0.25, 0.5, 1.0, 2.0)
_FAILED_READ_S = 0.01
_JOIN_S = 0.3
_RATE_FRAMES = 4


class _Attempt:
    """One open and its reads. It can be abandoned while blocked, and cleans up when it wakes."""

    def __init__(self, feed: "Feed", clock: Callable[[], float]) -> None:
        self.started_at = clock()
        self.opened_at: float | None = None
        self.delivered_at: float | None = None
        self.refusal: str | None = None
        self.abandoned = threading.Event()
        self.thread = threading.Thread(
            target=self._run, args=(feed, clock), name="capture", daemon=True
        )
        self.thread.start()

    def dead(self, now: float) -> bool:
        if self.delivered_at is not None:
            return now - self.delivered_at > DEAD_AFTER_S
        if self.opened_at is not None:
            return now - self.opened_at > WARM_UP_S
        return self.refusal is not None or now - self.started_at > OPEN_TIMEOUT_S

    def _run(self, feed: "Feed", clock: Callable[[], float]) -> None:
        device = None
        try:
            device = feed.open_device()
            # A file may repeat its picture; a camera that does has died.
            may_repeat = isinstance(feed.source, Path)
            self.opened_at = clock()
            previous: Image | None = None
            # Reading without pause keeps the driver's queue empty, so each frame is the newest.
            while not self.abandoned.is_set():
                image = device.read()
                if image is None or not (may_repeat or _changed(previous, image)):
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
    """`open_camera` runs on the reading thread, and raises `ShadowboxError`.

    `never_worked` is told of a failed attempt and any refusal. It returns what to tell the player,
    or None if there is something left to try.
    """

    def __init__(
        self,
        source: CameraInfo | Path,
        clock: Callable[[], float],
        open_camera: Callable[["Feed", CameraInfo], Device],
        never_worked: Callable[["Feed", str | None], str | None],
    ) -> None:
        self.source = source  # a camera's number can change
        self.name = source.name
        self.preview = False
        self.has_worked = False
        self.tried: set[tuple[str, Size]] = set()  # backends and sizes
        self.fps: float | None = None  # of the last few frames
        self.frame: Frame | None = None  # the newest only
        self.problem: str | None = None
        self._clock, self._open_camera, self._never_worked = clock, open_camera, never_worked
        self._times: deque[float] = deque(maxlen=_RATE_FRAMES)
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
                self._attempt = _Attempt(self, self._clock)
        elif attempt.dead(now):
            self._retry_at = now + _BACK_OFF_S[min(self._failures, len(_BACK_OFF_S) - 1)]
            self._failures += 1
            self.reopen()
            self.problem = self._explain(attempt)
        elif attempt.delivered_at is not None:
            self._failures, self.problem = 0, None

    def open_device(self) -> Device:
        if isinstance(self.source, Path):
            return LoopingFile(self.source, self._clock)
        return self._open_camera(self, self.source)

    def reopen(self) -> None:
        if self._attempt:
            self._attempt.abandoned.set()
            self._abandoned = [t for t in (*self._abandoned, self._attempt.thread) if t.is_alive()]
            self._attempt = None

    def publish(self, frame: Frame) -> None:
        with self._arrived:
            self.frame = frame
            self._times.append(frame.time)
            if len(self._times) == _RATE_FRAMES and frame.time > self._times[0]:
                self.fps = (_RATE_FRAMES - 1) / (frame.time - self._times[0])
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

    def _explain(self, attempt: _Attempt) -> str | None:
        if isinstance(self.source, Path):
            return attempt.refusal
        self.has_worked |= attempt.delivered_at is not None
        if self.has_worked:
            return f"{self.name} has stopped. Check its cable: it will resume by itself."
        return self._never_worked(self, attempt.refusal)
