"""This machine's cameras, managed together because they share a backend and a USB bus."""

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from shadowbox.camera.devices import CameraInfo, Device, Driver, Size, find_camera
from shadowbox.camera.feed import OPEN_TIMEOUT_S, Feed
from shadowbox.camera.picture import colourless
from shadowbox.camera.sources import check_readable, is_keys, needs_camera, video_path
from shadowbox.clock import now
from shadowbox.errors import ShadowboxError

FULL_SIZE, SMALL_SIZE = (640, 480), (320, 240)
_Mode = tuple[str, Size]
CameraSource = CameraInfo | Path
"""Something to look with, other than keys."""


class CameraPool:
    def __init__(self, driver: Driver, clock: Callable[[], float] = now) -> None:
        self.driver = driver
        self.problem: str | None = None  # why there is no list
        self.clock = clock
        self._listed: list[CameraInfo] | None = None
        self._listing: threading.Thread | None = None
        self._colourless: set[str] = set()
        self._mode: _Mode = (driver.backends[0], FULL_SIZE)
        self._mode_that_worked = self._mode
        self._feeds: list[Feed] = []  # of cameras; replaced whole, since other threads read it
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

    def resolve(
        self, wanted: str, taken: Sequence[CameraSource | None] = ()
    ) -> CameraSource | None:
        """None for keys. A camera needs `refresh` first. An empty `wanted` takes the best."""
        if is_keys(wanted):
            return None
        if path := video_path(wanted):
            check_readable(path)
            return path
        if self.problem:
            raise ShadowboxError(self.problem)
        cameras = self.cameras or []
        if wanted:
            return find_camera(wanted, cameras)
        if not cameras:
            raise ShadowboxError(
                f"No camera was found. Plug one in. {self.driver.permission_advice}"
            )
        # Half of a good picture beats a login camera to oneself.
        usable = [camera for camera in cameras if self.in_colour(camera)] or cameras
        return next((camera for camera in usable if camera not in taken), usable[0])

    def resolve_now(self, wanted_list: Sequence[str]) -> list[CameraSource | None]:
        """Like `resolve`, for a caller that may block while the cameras are listed."""
        if any(map(needs_camera, wanted_list)):
            self.refresh(wait=True)
        sources: list[CameraSource | None] = []
        for wanted in wanted_list:
            sources.append(self.resolve(wanted, sources))
        return sources

    def open(self, source: CameraSource, preview: bool = False) -> Feed:
        """A feed to `poll` and later `release`. A camera asked for twice is opened once."""
        feed = (
            self._new_feed(source)
            if isinstance(source, Path)
            else self._camera_feed(source, preview)
        )
        self._users[feed] += 1
        return feed

    def poll(self, feed: Feed, now: float) -> None:
        feed.poll(now)
        if feed in self._feeds and feed.frame and not feed.has_worked:
            feed.has_worked, self._mode_that_worked = True, self._mode
            if colourless(feed.frame.image):
                self._colourless.add(feed.name)

    def release(self, feed: Feed) -> None:
        self._users[feed] -= 1
        if self._users[feed] <= 0:
            del self._users[feed]
            self._feeds = [other for other in self._feeds if other is not feed]
            feed.close()

    def close(self) -> None:
        for feed in self._users:
            feed.close()
        if self._listing:
            self._listing.join(0.3)

    def _open_camera(self, feed: Feed, camera: CameraInfo) -> Device:
        # In turn, since drivers trip over each other; but not behind one that has hung.
        my_turn = self._opening.acquire(timeout=OPEN_TIMEOUT_S / 2)
        try:
            backend, size = self._mode
            feed.source = camera = self._locate(feed, camera, self.driver.cameras(backend))
            return self.driver.open(camera, backend, SMALL_SIZE if feed.preview else size)
        finally:
            if my_turn:
                self._opening.release()

    def _try_another_mode(self, feed: Feed, refusal: str | None) -> str | None:
        """Move every camera to the next backend or size, or say that none is left."""
        together = sum(not other.preview for other in self._feeds) > 1
        sizes = (FULL_SIZE, SMALL_SIZE) if together else (FULL_SIZE,)
        first_time = self._mode not in feed.tried
        feed.tried.add(self._mode)
        modes = [(b, s) for b in self.driver.backends for s in sizes if (b, s) not in feed.tried]
        if not feed.preview and modes:
            self._switch(modes[0])
            return None
        if not feed.preview and first_time:
            self._switch(self._mode_that_worked)
        if refusal:
            return refusal
        advice = "Plug the two cameras into ports on different sides. " if together else ""
        return f"{feed.name} gives no picture. {advice}Close video calls and uncover the lens."

    def _switch(self, mode: _Mode) -> None:
        if mode != self._mode:
            self._mode = mode
            for feed in self._feeds:
                feed.reopen()

    def _camera_feed(self, camera: CameraInfo, preview: bool) -> Feed:
        if not self._asked_permission:
            self._asked_permission = True
            self.driver.ask_permission(camera)
        for feed in self._feeds:
            if feed.name == camera.name:
                if feed.preview and not preview:
                    feed.preview = False
                    feed.reopen()
                return feed
        feed = self._new_feed(camera)
        feed.preview = preview
        self._feeds = [*self._feeds, feed]
        return feed

    def _new_feed(self, source: CameraSource) -> Feed:
        return Feed(source, self.clock, self._open_camera, self._try_another_mode)

    def _locate(self, feed: Feed, wanted: CameraInfo, listed: list[CameraInfo]) -> CameraInfo:
        """Where the camera is now: a replug or a nearby phone changes the numbers."""
        if wanted.unlisted:
            return wanted
        sources = [other.source for other in self._feeds if other is not feed]
        others = [source for source in sources if isinstance(source, CameraInfo)]
        alike = [camera for camera in listed if camera.model == wanted.model]
        same_place = [c for c in alike if c.path and c.path == wanted.path]
        same_name = [c for c in alike if c.name == wanted.name]
        free = [c for c in (*same_name, *alike) if all(not _same(c, other) for other in others)]
        if not (same_place or free):
            raise ShadowboxError(f"{feed.name} is not connected. Plug it in.")
        return (same_place or free)[0]

    def _list(self) -> None:
        try:
            self._listed, self.problem = self.driver.cameras(self._mode[0]), None
        except ShadowboxError as error:
            self.problem, self._listed = str(error), []


def _same(a: CameraInfo, b: CameraInfo) -> bool:
    return a.model == b.model and (a.path == b.path if a.path else a.name == b.name)
