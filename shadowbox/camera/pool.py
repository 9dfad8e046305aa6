"""This machine's cameras, managed together because they share a backend and a USB bus."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from shadowbox.camera.devices import CameraInfo, Device, Driver, Size
from shadowbox.camera.feed import OPEN_TIMEOUT_S, Feed
from shadowbox.camera.picture import colourless
from shadowbox.camera.video_file import LoopingFile
from shadowbox.errors import ShadowboxError

FULL_SIZE, SMALL_SIZE = (640, 480), (320, 240)
_Mode = tuple[str, Size]


class _FileSource:
    may_repeat = True

    def __init__(self, path: Path, clock: Callable[[], float]) -> None:
        self.name = path.name
        self._path, self.clock = path, clock

    def open(self) -> Device:
        return LoopingFile(self._path, self.clock)

    def failed(self, refusal: str | None, delivered: bool) -> str | None:
        return refusal


class _CameraSource:
    may_repeat = False

    def __init__(self, pool: "CameraPool", camera: CameraInfo, preview: bool) -> None:
        self.name = camera.name
        self.camera = camera
        self.preview = preview
        self.has_worked = False
        self.tried: set[_Mode] = set()
        self._pool = pool

    def open(self) -> Device:
        return self._pool.open_device(self)

    def failed(self, refusal: str | None, delivered: bool) -> str | None:
        self.has_worked |= delivered
        if self.has_worked:
            return f"{self.name} has stopped. Check its cable: it will resume by itself."
        return self._pool.try_another_mode(self, refusal)


class CameraPool:
    def __init__(self, driver: Driver, clock: Callable[[], float] = time.perf_counter) -> None:
        self.driver = driver
        self.problem: str | None = None  # why there is no list
        self.clock = clock
        self._listed: list[CameraInfo] | None = None
        self._listing: threading.Thread | None = None
        self._colourless: set[str] = set()
        self._mode: _Mode = (driver.backends[0], FULL_SIZE)
        self._mode_that_worked = self._mode
        self._feeds: dict[_CameraSource, Feed] = {}
        self._users: Counter[Feed] = Counter()
        self._opening = threading.Lock()
        self._asked_permission = False

    @property
    def cameras(self) -> list[CameraInfo] | None:
        """Likeliest first. None until `refresh` has finished."""
        if self._listed is None:
            return None
        return sorted(self._listed, key=lambda camera: not self.in_colour(camera))

    def in_colour(self, camera: CameraInfo) -> bool:
        """As far as its name and any picture so far can tell."""
        return not camera.infrared and camera.name not in self._colourless

    def refresh(self, wait: bool = False) -> None:
        if not (self._listing and self._listing.is_alive()):
            self._listing = threading.Thread(target=self._list, name="cameras", daemon=True)
            self._listing.start()
        if wait:
            self._listing.join()

    def open(self, what: CameraInfo | Path, preview: bool = False) -> Feed:
        """A feed to `poll` and later `release`. A camera asked for twice is opened once."""
        if isinstance(what, Path):
            feed = Feed(_FileSource(what, self.clock), self.clock)
        else:
            feed = self._camera_feed(what, preview)
        self._users[feed] += 1
        return feed

    def poll(self, feed: Feed, now: float) -> None:
        feed.poll(now)
        source = feed.source
        if isinstance(source, _CameraSource) and feed.frame and not source.has_worked:
            source.has_worked, self._mode_that_worked = True, self._mode
            if colourless(feed.frame.image):
                self._colourless.add(source.name)

    def release(self, feed: Feed) -> None:
        self._users[feed] -= 1
        if self._users[feed] <= 0:
            del self._users[feed]
            self._feeds = {source: f for source, f in self._feeds.items() if f is not feed}
            feed.close()

    def close(self) -> None:
        for feed in self._users:
            feed.close()
        if self._listing:
            self._listing.join(0.3)

    def open_device(self, source: _CameraSource) -> Device:
        # In turn, since drivers trip over each other; but not behind one that has hung.
        my_turn = self._opening.acquire(timeout=OPEN_TIMEOUT_S / 2)
        try:
            backend, size = self._mode
            source.camera = self._locate(source, self.driver.cameras(backend))
            return self.driver.open(source.camera, backend, SMALL_SIZE if source.preview else size)
        finally:
            if my_turn:
                self._opening.release()

    def try_another_mode(self, source: _CameraSource, refusal: str | None) -> str | None:
        """Move every camera to the next backend or size, or say that none is left."""
        together = sum(not other.preview for other in self._feeds) > 1
        sizes = (FULL_SIZE, SMALL_SIZE) if together else (FULL_SIZE,)
        first_time = self._mode not in source.tried
        source.tried.add(self._mode)
        modes = [(b, s) for b in self.driver.backends for s in sizes if (b, s) not in source.tried]
        if not source.preview and modes:
            self._switch(modes[0])
            return None
        if not source.preview and first_time:
            self._switch(self._mode_that_worked)
        if refusal:
            return refusal
        advice = "Plug the two cameras into ports on different sides. " if together else ""
        return f"{source.name} gives no picture. {advice}Close video calls and uncover the lens."

    def _switch(self, mode: _Mode) -> None:
        if mode != self._mode:
            self._mode = mode
            for feed in self._feeds.values():
                feed.reopen()

    def _camera_feed(self, camera: CameraInfo, preview: bool) -> Feed:
        if not self._asked_permission:
            self._asked_permission = True
            self.driver.ask_permission(camera)
        for source, feed in self._feeds.items():
            if source.name == camera.name:
                if source.preview and not preview:
                    source.preview = False
                    feed.reopen()
                return feed
        source = _CameraSource(self, camera, preview)
        self._feeds = self._feeds | {source: Feed(source, self.clock)}  # other threads read it
        return self._feeds[source]

    def _locate(self, source: _CameraSource, listed: list[CameraInfo]) -> CameraInfo:
        """Where the camera is now: a replug or a nearby phone changes the numbers."""
        wanted = source.camera
        if wanted.unlisted:
            return wanted
        others = [other.camera for other in self._feeds if other is not source]
        alike = [camera for camera in listed if camera.model == wanted.model]
        same_place = [c for c in alike if c.path and c.path == wanted.path]
        same_name = [c for c in alike if c.name == wanted.name]
        free = [c for c in (*same_name, *alike) if all(not _same(c, other) for other in others)]
        if not (same_place or free):
            raise ShadowboxError(f"{source.name} is not connected. Plug it in.")
        return (same_place or free)[0]

    def _list(self) -> None:
        try:
            self._listed, self.problem = self.driver.cameras(self._mode[0]), None
        except ShadowboxError as error:
            self.problem, self._listed = str(error), []


def _same(a: CameraInfo, b: CameraInfo) -> bool:
    return a.model == b.model and (a.path == b.path if a.path else a.name == b.name)
