"""Keeps one source delivering: reads it on a thread, watches that from outside, and reopens it."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from pathlib import Path

from shadowbox.camera.devices import CameraInfo, Device
from shadowbox.camera.picture import ColourJudge, Frame, Image, dark
from shadowbox.camera.trouble import UnavailableError
from shadowbox.camera.video_file import LoopingFile
from shadowbox.errors import ShadowboxError
from shadowbox.game.rules import CAMERA_SILENCE_S
from shadowbox.wakeup import CAMERA_FRAME

OPEN_TIMEOUT_S = 20.0
FIRST_FRAME_S = (12.0, 24.0)  # MSMF can take 10 s, and a retry waits longer than the first try.
GIVE_UP_EARLY_S = 3.0  # A still picture, or failed reads on a shared USB bus, get only this long.
DEAD_AFTER_S = 1.5
_BACK_OFF_S = (0.25, 0.5, 1.0, 2.0)
_FAILED_READ_S = 0.01
_RATE_FRAMES = 4
_TIMED_OUT_READ_S = 1.5  # A read that fails after this long was waiting, and was not refused.
_REMEMBERED_PICTURES = 8  # A dead camera may go round its driver's stale buffers.

_log = logging.getLogger(__name__)


class _Attempt:
    """Opens a device once and reads it. If abandoned in a blocked read, it cleans up later."""

    def __init__(self, feed: "Feed", clock: Callable[[], float], patience_s: float) -> None:
        self.started_at = clock()
        self.opened_at: float | None = None
        self.delivered_at: float | None = None
        self.failing = False  # The last read was refused.
        self.still_s = 0.0  # The camera has repeated one lit picture for this long.
        self.refusal: ShadowboxError | None = None
        self.abandoned = threading.Event()
        self._patience_s = patience_s
        self.thread = threading.Thread(
            target=self._run, args=(feed, clock), name="capture", daemon=True
        )
        self.thread.start()

    @property
    def still(self) -> bool:
        return self.delivered_at is None and self.still_s > GIVE_UP_EARLY_S

    def dead(self, now: float, crowded: bool) -> bool:
        if self.delivered_at is not None:
            return now - self.delivered_at > DEAD_AFTER_S
        if self.opened_at is not None:
            wait_s = GIVE_UP_EARLY_S if crowded and self.failing else self._patience_s
            return self.still or now - self.opened_at > wait_s
        return self.refusal is not None or now - self.started_at > OPEN_TIMEOUT_S

    def _run(self, feed: "Feed", clock: Callable[[], float]) -> None:
        try:
            with feed.open_device(self.abandoned) as device:
                self.opened_at = clock()
                self._read(device, feed, clock)
        except ShadowboxError as error:
            self.refusal = error.with_traceback(None)

    def _read(self, device: Device, feed: "Feed", clock: Callable[[], float]) -> None:
        # A file may repeat its picture; a camera that does has died.
        may_repeat = isinstance(feed.source, Path)
        recent: deque[int] = deque(maxlen=_REMEMBERED_PICTURES)
        first_at = 0.0
        # Reading without pause keeps the driver's queue empty, so each frame is the newest.
        while not self.abandoned.is_set():
            asked_at = clock()
            image = device.read()
            self.failing = image is None and clock() - asked_at < _TIMED_OUT_READ_S
            if image is None:
                self.abandoned.wait(_FAILED_READ_S)
                continue
            fingerprint = _fingerprint(image)
            if not may_repeat and (not recent or fingerprint in recent):
                if not recent:
                    first_at = clock()
                elif not dark(image):
                    # A black picture may only mean that the camera has not started.
                    self.still_s = clock() - first_at
                self.abandoned.wait(_FAILED_READ_S)
            elif not self.abandoned.is_set():
                self.delivered_at = clock()
                feed.publish(Frame(image, self.delivered_at))
            recent.append(fingerprint)


def _fingerprint(image: Image) -> int:
    return hash(image[::7, ::7].tobytes())


class Feed:
    """`open_camera` runs on the reading thread, and raises `ShadowboxError`.

    `never_worked` is told of a failed attempt and any refusal. It returns what to tell the player,
    or None if there is something left to try.
    """

    def __init__(
        self,
        source: CameraInfo | Path,
        clock: Callable[[], float],
        open_camera: Callable[
            ["Feed", CameraInfo, threading.Event], AbstractContextManager[Device]
        ],
        never_worked: Callable[["Feed", ShadowboxError | None], str | None],
    ) -> None:
        self.source = source
        self.name = source.name
        self.preview = False
        self.has_worked = False  # Only the present size and backend count.
        self.still = False  # The last attempt gave one picture over and over.
        self.colour = ColourJudge()
        self.fps: float | None = None  # It covers the last few frames.
        self.frame: Frame | None = None  # Only the newest frame is kept.
        # These are given every frame on the reading thread, so they must be quick.
        self.listeners: tuple[Callable[[Frame], None], ...] = ()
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

    @property
    def delivering(self) -> bool:
        return self._attempt is not None and self._attempt.delivered_at is not None

    @property
    def closing(self) -> list[threading.Thread]:
        """These threads have yet to close their device."""
        return [thread for thread in self._abandoned if thread.is_alive()]

    def poll(self, now: float, crowded: bool = False) -> None:
        """`crowded` says that another camera may have used up the bus."""
        attempt = self._attempt
        if attempt is None:
            if now >= self._retry_at and not self._closed:
                patience_s = FIRST_FRAME_S[self.problem is not None]
                self._attempt = _Attempt(self, self._clock, patience_s)
        elif attempt.dead(now, crowded):
            self._retry_at = now + _BACK_OFF_S[min(self._failures, len(_BACK_OFF_S) - 1)]
            self._failures += 1
            self.still = attempt.still
            self.reopen()
            before, self.problem = self.problem, self._explain(attempt)
            if self.problem not in (None, before):
                _log.warning("%s", self.problem)
        elif attempt.delivered_at is not None:
            self._failures, self.problem = 0, None
            self.has_worked, self.still = True, False

    def open_device(self, abandoned: threading.Event) -> AbstractContextManager[Device]:
        if isinstance(self.source, Path):
            return closing(LoopingFile(self.source, self._clock))
        return self._open_camera(self, self.source, abandoned)

    def start_afresh(self) -> None:
        """Reopen at another size or backend, and forget that the old one worked."""
        self.reopen()
        self.has_worked, self.problem = False, None

    def reopen(self) -> None:
        if self._attempt:
            self._attempt.abandoned.set()
            self._abandoned = [*self.closing, self._attempt.thread]
            self._attempt = None

    def publish(self, frame: Frame) -> None:
        with self._arrived:
            self.frame = frame
            self._times.append(frame.time)
            if len(self._times) == _RATE_FRAMES and frame.time > self._times[0]:
                self.fps = (_RATE_FRAMES - 1) / (frame.time - self._times[0])
            self._arrived.notify_all()
        for listener in self.listeners:
            listener(frame)
        CAMERA_FRAME.announce()

    def wait_for_newer(self, than: Frame | None, timeout_s: float) -> Frame | None:
        with self._arrived:
            self._arrived.wait_for(lambda: self.frame is not than or self._closed, timeout_s)
            return None if self.frame is than else self.frame

    def close(self) -> None:
        """Return at once: the reading thread closes the device when its read returns."""
        with self._arrived:
            self._closed = True
            self._arrived.notify_all()
        self.reopen()

    def _explain(self, attempt: _Attempt) -> str | None:
        if isinstance(self.source, Path):
            return str(attempt.refusal) if attempt.refusal else None
        self.has_worked |= attempt.delivered_at is not None
        if self.has_worked:
            if isinstance(attempt.refusal, UnavailableError):
                return f"{attempt.refusal} It will resume by itself."
            return f"{self.name} has stopped. Check its cable: it will resume by itself."
        if attempt.still:
            return (
                f"{self.name} shows one still picture. Close video calls, start it if it is a "
                "virtual camera, or choose another."
            )
        return self._never_worked(self, attempt.refusal)
