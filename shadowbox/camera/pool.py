"""Manages this machine's cameras together, because they share a backend and a USB bus.

All open cameras use one mode, which is a backend and a picture size. When a camera in play never
gives a picture, the pool moves every camera to the next mode: a smaller size if two cameras share
the bus, and then the next backend. The player is told only when every mode has failed. A preview,
on the screen where cameras are chosen, is always small and never changes the mode.
"""

import logging
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from shadowbox.camera.devices import CameraInfo, Device, Driver, Size, find_camera
from shadowbox.camera.feed import OPEN_TIMEOUT_S, Feed
from shadowbox.camera.handles import Handle, Handles
from shadowbox.camera.picture import Shows
from shadowbox.camera.ranking import Ranking
from shadowbox.camera.sources import check_readable, is_keys, needs_camera, video_path
from shadowbox.clock import now
from shadowbox.errors import ShadowboxError

FULL_SIZE, SMALL_SIZE = (640, 480), (320, 240)
_EXIT_WAIT_S = 0.3
_Mode = tuple[str, Size]
CameraSource = CameraInfo | Path
"""A player who does not look by keys uses a camera or a video file."""


_log = logging.getLogger(__name__)


class CameraPool:
    def __init__(self, driver: Driver, clock: Callable[[], float] = now) -> None:
        self.driver = driver
        self.problem: str | None = None  # This says why the cameras could not be listed.
        self.clock = clock
        self.ranking = Ranking()
        self._listed: list[CameraInfo] | None = None
        self._listing: threading.Thread | None = None
        self._mode: _Mode = (driver.backends[0], FULL_SIZE)
        # These two describe only the cameras that are now in use.
        self._mode_that_worked: _Mode | None = None
        self._failed_modes: set[_Mode] = set()
        self._handles = Handles(clock)
        self._closing_feeds: list[Feed] = []
        # This leaves out video files. Other threads read it, so it is replaced and never edited.
        self._feeds: list[Feed] = []
        self._users: Counter[Feed] = Counter()
        self._logged_problems: dict[Feed, str | None] = {}
        self._opening = threading.Lock()
        self._asked_permission = False

    @property
    def cameras(self) -> list[CameraInfo] | None:
        """The cameras, best first, or None until the first `refresh` has finished."""
        return None if self._listed is None else self.ranking.best_first(self._listed)

    def shows(self, camera: CameraInfo) -> Shows:
        return self.ranking.shows(camera)

    def refresh(self, wait: bool = False) -> None:
        if not (self._listing and self._listing.is_alive()):
            self._listing = threading.Thread(target=self._list, name="cameras", daemon=True)
            self._listing.start()
        if wait:
            self._listing.join()

    def resolve(
        self, wanted: str, taken: Sequence[CameraSource | None] = ()
    ) -> CameraSource | None:
        """Find the source that `wanted` names: None for keys, and the best camera if it is empty.

        Cameras can be found only after `refresh` has finished.
        """
        if is_keys(wanted):
            return None
        if path := video_path(wanted):
            check_readable(path)
            return path
        return find_camera(wanted, self._listed_or_raise()) if wanted else self.best(taken)

    def best(
        self,
        taken: Sequence[CameraSource | None],
        current: CameraSource | None = None,
        current_had_face: bool = False,
    ) -> CameraInfo:
        """Choose a camera for a player who uses `current`, while other players use `taken`."""
        if not (cameras := self._listed_or_raise()):
            raise ShadowboxError(
                f"No camera was found. Plug one in. {self.driver.permission_advice}"
            )
        taken_names = {source.name for source in taken if isinstance(source, CameraInfo)}
        own = current if isinstance(current, CameraInfo) else None
        own_name = own.name if own else None
        best = self.ranking.best_first(cameras, taken_names, own_name, current_had_face)[0]
        # A new listing may renumber the player's camera, which is no reason to reopen it.
        return own if own and best.name == own_name else best

    def resolve_now(self, wanted_list: Sequence[str]) -> list[CameraSource | None]:
        """Resolve each source, blocking while cameras are listed and tried."""
        if any(map(needs_camera, wanted_list)):
            self.refresh(wait=True)
        sources: list[CameraSource | None] = []
        for wanted in wanted_list:
            if not wanted and len(self.cameras or []) > 1:
                self._try_until_best_is_known(sources)
            sources.append(self.resolve(wanted, sources))
        return sources

    def open(self, source: CameraSource, preview: bool = False) -> Feed:
        """Return a feed to `poll` and later `release`. A camera's users share one feed."""
        feed = (
            self._new_feed(source)
            if isinstance(source, Path)
            else self._camera_feed(source, preview)
        )
        self._users[feed] += 1
        return feed

    def poll(self, feed: Feed, now: float) -> None:
        others_work = any(other.delivering for other in self._in_use if other is not feed)
        may_shrink = self._mode[1] == FULL_SIZE and not self._failed_modes
        feed.poll(now, crowded=others_work and may_shrink and not feed.preview)
        self._log_problem(feed)
        if feed in self._feeds:
            self._judge_picture(feed)
            if feed.delivering and not feed.preview:
                self._mode_that_worked = self._mode_that_worked or self._mode

    def release(self, feed: Feed) -> None:
        self._users[feed] -= 1
        if self._users[feed] <= 0:
            del self._users[feed]
            self._logged_problems.pop(feed, None)
            was_in_use = feed in self._in_use
            self._feeds = [other for other in self._feeds if other is not feed]
            feed.close()
            self._closing_feeds = [other for other in (*self._closing_feeds, feed) if other.closing]
            if was_in_use:
                self._forget_failed_modes()

    def close(self) -> None:
        """Close every feed at exit. A read can block for 10 s, so the wait for each is brief."""
        for feed in self._users:
            feed.close()
        for feed in (*self._users, *self._closing_feeds):
            for thread in feed.closing[-1:]:
                thread.join(_EXIT_WAIT_S)
        if self._listing:
            self._listing.join(_EXIT_WAIT_S)

    @property
    def _in_use(self) -> list[Feed]:
        return [feed for feed in self._feeds if not feed.preview]

    def _log_problem(self, feed: Feed) -> None:
        if feed.problem != self._logged_problems.get(feed):
            self._logged_problems[feed] = feed.problem
            if feed.problem:
                _log.warning("%s", feed.problem)

    def _listed_or_raise(self) -> list[CameraInfo]:
        if self.problem:
            raise ShadowboxError(self.problem)
        return self._listed or []

    def _judge_picture(self, feed: Feed) -> None:
        if feed.problem and feed.still:
            self.ranking.note_picture(feed.name, Shows.STILL)
        # A preview tries only one backend and size, so its failure proves nothing.
        elif feed.problem and not feed.preview:
            self.ranking.note_picture(feed.name, Shows.NOTHING)
        elif feed.delivering and feed.frame:
            feed.colour.see(feed.frame)
            self.ranking.note_picture(feed.name, feed.colour.verdict)

    def _try_until_best_is_known(self, taken: Sequence[CameraSource | None]) -> None:
        while self.shows(camera := self.best(taken)) is Shows.UNKNOWN:
            feed = self.open(camera)
            try:
                while self.shows(camera) is Shows.UNKNOWN:
                    self.poll(feed, self.clock())
                    feed.wait_for_newer(feed.frame, 0.05)
            finally:
                self.release(feed)

    @contextmanager
    def _open_camera(
        self, feed: Feed, camera: CameraInfo, abandoned: threading.Event
    ) -> Iterator[Device]:
        backend, size = self._mode
        size = SMALL_SIZE if feed.preview else size
        with self._one_at_a_time():
            feed.source = camera = self._locate(feed, camera, self.driver.cameras(backend))
        handle = Handle(camera, backend, abandoned)
        if not self._handles.claim(handle):
            raise ShadowboxError(f"{feed.name} was closed before it had opened.")
        try:
            with self._one_at_a_time():
                device = self.driver.open(camera, backend, size)
            with closing(device):
                yield device
        finally:
            self._handles.free(handle)

    @contextmanager
    def _one_at_a_time(self) -> Iterator[None]:
        """Keep driver calls apart, since they interfere, but stop waiting for one that hangs."""
        acquired = self._opening.acquire(timeout=OPEN_TIMEOUT_S / 2)
        try:
            yield
        finally:
            if acquired:
                self._opening.release()

    def _try_another_mode(self, feed: Feed, refusal: str | None) -> str | None:
        """Move every camera to the next mode. If none is left, return what to tell the player."""
        together = len(self._in_use) > 1
        if not feed.preview:
            sizes = (FULL_SIZE, SMALL_SIZE) if together else (FULL_SIZE,)
            modes = [(backend, size) for backend in self.driver.backends for size in sizes]
            self._failed_modes.add(self._mode)
            if untried := [mode for mode in modes if mode not in self._failed_modes]:
                self._switch_mode(untried[0])
                return None
            if together:
                self._switch_mode(self._mode_that_worked or modes[0])
            else:  # No other camera can be disturbed, so each backend is tried again and again.
                self._switch_mode(next((mode for mode in modes if mode != self._mode), self._mode))
        if refusal:
            return refusal
        advice = "Plug the two cameras into ports on different sides. " if together else ""
        return f"{feed.name} gives no picture. {advice}Close video calls and uncover the lens."

    def _forget_failed_modes(self) -> None:
        """A mode that failed with other cameras may work with those now in use."""
        worked, self._mode_that_worked = self._mode_that_worked, None
        self._failed_modes.clear()
        if not any(feed.has_worked for feed in self._in_use):
            self._switch_mode((worked[0] if worked else self.driver.backends[0], FULL_SIZE))

    def _switch_mode(self, mode: _Mode) -> None:
        if mode != self._mode:
            self._mode = mode
            for feed in self._feeds:
                feed.start_afresh()

    def _camera_feed(self, camera: CameraInfo, preview: bool) -> Feed:
        if not self._asked_permission:
            self._asked_permission = True
            self.driver.ask_permission(camera)
        feed = next((feed for feed in self._feeds if feed.name == camera.name), None)
        if feed is None:
            feed = self._new_feed(camera)
            feed.preview = True
            self._feeds = [*self._feeds, feed]
        if feed.preview and not preview:
            feed.preview = False
            feed.start_afresh()
            self._forget_failed_modes()
        return feed

    def _new_feed(self, source: CameraSource) -> Feed:
        return Feed(source, self.clock, self._open_camera, self._try_another_mode)

    def _locate(self, feed: Feed, wanted: CameraInfo, listed: list[CameraInfo]) -> CameraInfo:
        """Find `wanted` in a new listing. A replug or a nearby phone changes the numbers."""
        if wanted.unlisted:
            return wanted
        sources = [other.source for other in self._feeds if other is not feed]
        others = [source for source in sources if isinstance(source, CameraInfo)]
        alike = [camera for camera in listed if camera.model == wanted.model]
        same_place = [c for c in alike if c.path and c.path == wanted.path]
        same_name = [c for c in alike if c.name == wanted.name]
        free = [c for c in (*same_name, *alike) if not any(map(c.same_as, others))]
        if not (same_place or free):
            raise ShadowboxError(f"{feed.name} is not connected. Plug it in.")
        return (same_place or free)[0]

    def _list(self) -> None:
        try:
            listed, problem = self.driver.cameras(self._mode[0]), None
        except ShadowboxError as error:
            listed, problem = [], str(error)
        if (listed, problem) != (self._listed, self.problem):
            names = ", ".join(camera.name for camera in listed)
            _log.info("Cameras: %s", problem or names or "none")
        self.problem, self._listed = problem, listed
