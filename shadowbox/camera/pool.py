"""Manages this machine's cameras together, because they share a backend and a USB bus.

All open cameras use one mode, which is a backend and a picture size. When a camera in play never
gives a picture, the pool moves every camera to the next mode. Two cameras try each smaller size and
then the next backend, and the player is told only when every mode has failed. A lone camera is
rarely short of bandwidth, so its player is told once each backend has failed, while the pool goes
on trying. A preview, on the screen where cameras are chosen, is always small and never changes the
mode of a camera in play.
"""

import logging
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from shadowbox.camera.capture import LARGE_SIZE, MEDIUM_SIZE, SIZES, SMALL_SIZE, Size
from shadowbox.camera.devices import CameraInfo, Device, Driver, find_camera
from shadowbox.camera.feed import OPEN_TIMEOUT_S, Feed
from shadowbox.camera.handles import Handle, Handles
from shadowbox.camera.picture import Shows
from shadowbox.camera.ranking import Ranking
from shadowbox.camera.sources import check_readable, is_keys, needs_camera, video_path
from shadowbox.camera.trouble import Trouble, UnavailableError
from shadowbox.clock import now
from shadowbox.errors import ShadowboxError

_EXIT_WAIT_S = 0.3
_Mode = tuple[str, Size]
CameraSource = CameraInfo | Path

_log = logging.getLogger(__name__)


class CameraPool:
    def __init__(self, driver: Driver, clock: Callable[[], float] = now) -> None:
        self.driver = driver
        self.problem: str | None = None  # This says why the cameras could not be listed.
        self.clock = clock
        self.ranking = Ranking()
        self._listed: list[CameraInfo] | None = None
        # This holds the name of the camera that each number, path or name has meant in this run.
        self._meant: dict[str, str] = {}
        self._listing: threading.Thread | None = None
        self._mode: _Mode = (driver.backends[0], LARGE_SIZE)
        # These two describe only the cameras that are now in use.
        self._mode_that_worked: _Mode | None = None
        self._failed_modes: set[_Mode] = set()
        self._handles = Handles(clock)
        self._closing_feeds: list[Feed] = []
        # This leaves out video files. Other threads read it, so it is replaced and never edited.
        self._feeds: list[Feed] = []
        self._users: Counter[Feed] = Counter()
        self._opening = threading.Lock()
        self._asked_permission = False

    @property
    def cameras(self) -> list[CameraInfo] | None:
        """The cameras, best first, or None until the first `refresh` has finished."""
        return None if self._listed is None else self.ranking.best_first(self._listed)

    def shows(self, camera: CameraInfo) -> Shows:
        return self.ranking.shows(camera)

    def refresh(self, wait: bool = False) -> None:
        if wait and self._listing:
            # A listing that is under way may have begun before a camera was plugged in or out.
            self._listing.join()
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
        return self._find(wanted) if wanted else self.best(taken)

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
        own_name = current.name if isinstance(current, CameraInfo) else None
        return self.ranking.best_first(cameras, taken_names, own_name, current_had_face)[0]

    def resolve_now(self, wanted: str) -> CameraSource | None:
        """Resolve a source, blocking while the cameras are listed."""
        if needs_camera(wanted):
            self.refresh(wait=True)
        return self.resolve(wanted)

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
        may_shrink = all(size != SMALL_SIZE for _, size in (self._mode, *self._failed_modes))
        feed.poll(now, crowded=others_work and may_shrink and not feed.preview)
        if feed in self._feeds:
            self._judge_picture(feed)
            if feed.delivering and not feed.preview:
                self._mode_that_worked = self._mode_that_worked or self._mode

    def release(self, feed: Feed) -> None:
        self._users[feed] -= 1
        if self._users[feed] <= 0:
            del self._users[feed]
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

    def _listed_or_raise(self) -> list[CameraInfo]:
        if self.problem:
            raise ShadowboxError(self.problem)
        return self._listed or []

    def _find(self, wanted: str) -> CameraInfo:
        """Keep to the camera that `wanted` first meant, since a later listing may renumber it."""
        listed = self._listed_or_raise()
        if name := self._meant.get(wanted):
            if same := [camera for camera in listed if camera.name == name]:
                return same[0]
            raise UnavailableError(name, Trouble.UNPLUGGED)
        camera = find_camera(wanted, listed)
        if not camera.unlisted:
            self._meant[wanted] = camera.name
        return camera

    def _judge_picture(self, feed: Feed) -> None:
        if feed.problem and feed.still:
            self.ranking.note_picture(feed.name, Shows.STILL)
        # A preview tries only one backend and size, so its failure proves nothing.
        elif feed.problem and not feed.preview:
            self.ranking.note_picture(feed.name, Shows.NOTHING)
        elif feed.delivering and feed.frame:
            feed.colour.see(feed.frame)
            self.ranking.note_picture(feed.name, feed.colour.verdict)

    @contextmanager
    def _open_camera(
        self, feed: Feed, camera: CameraInfo, abandoned: threading.Event
    ) -> Iterator[Device]:
        backend, size = self._mode
        size = SMALL_SIZE if feed.preview else size
        with self._one_at_a_time():
            camera = self._locate(feed, camera, backend)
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

    def _try_another_mode(self, feed: Feed, refusal: ShadowboxError | None) -> str | None:
        """Move every camera to the next mode. Return what to tell the player, if it is time to."""
        together = len(self._in_use) > 1
        if not feed.preview:
            self._failed_modes.add(self._mode)
            if isinstance(refusal, UnavailableError):
                self._failed_modes |= {(self._mode[0], size) for size in SIZES}
            if self._next_mode_together() if together else self._next_mode_alone(bool(refusal)):
                return None
        if refusal:
            return str(refusal)
        if feed.preview and self._in_use:
            return f"{feed.name} has no preview just now: the USB bus may be full. Try choosing it."
        advice = "Plug the two cameras into ports on different sides. " if together else ""
        return f"{feed.name} gives no picture. {advice}Close video calls and uncover the lens."

    def _next_mode_together(self) -> bool:
        """Return False if every mode has failed."""
        modes = [(backend, size) for backend in self._backends_for(self._in_use) for size in SIZES]
        untried = [mode for mode in modes if mode not in self._failed_modes]
        self._switch_mode(untried[0] if untried else self._mode_that_worked or modes[0])
        return bool(untried)

    def _next_mode_alone(self, refused: bool) -> bool:
        """Go round the modes, which disturbs nobody. Return False if every backend has failed."""
        backends = self._backends_for(self._in_use)
        # A camera that refuses to open has not yet been asked for any size.
        sizes = (LARGE_SIZE,) if refused else (LARGE_SIZE, MEDIUM_SIZE)
        modes = [(backend, size) for size in sizes for backend in backends]
        at = modes.index(self._mode) if self._mode in modes else -1
        self._switch_mode(modes[(at + 1) % len(modes)])
        return not {backend for backend, _ in self._failed_modes}.issuperset(backends)

    def _backends_for(self, feeds: Sequence[Feed]) -> Sequence[str]:
        """Return the backends that list all these cameras, or every backend if none does."""
        cameras = [feed.source for feed in feeds if isinstance(feed.source, CameraInfo)]
        shared = [b for b in self.driver.backends if all(c.known_to(b) for c in cameras)]
        return shared or self.driver.backends

    def _forget_failed_modes(self) -> None:
        """A mode that failed with other cameras may work with those now in use."""
        worked, self._mode_that_worked = self._mode_that_worked, None
        self._failed_modes.clear()
        if not any(feed.has_worked for feed in self._in_use):
            self._switch_mode((worked[0] if worked else self.driver.backends[0], LARGE_SIZE))
        self._use_a_backend_that_lists_the_cameras()

    def _use_a_backend_that_lists_the_cameras(self) -> None:
        if self._mode[0] not in (backends := self._backends_for(self._in_use or self._feeds)):
            self._switch_mode((backends[0], LARGE_SIZE))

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
        self._use_a_backend_that_lists_the_cameras()
        return feed

    def _new_feed(self, source: CameraSource) -> Feed:
        return Feed(source, self.clock, self._open_camera, self._try_another_mode)

    def _locate(self, feed: Feed, wanted: CameraInfo, backend: str) -> CameraInfo:
        """Find `wanted` in a new listing. A replug or a nearby phone changes the numbers."""
        if wanted.unlisted:
            return wanted
        for camera in self.driver.cameras(backend):
            if camera == wanted:
                return camera
        if feed.preview and not wanted.known_to(backend):
            # Two backends at once can break both cameras.
            raise ShadowboxError(f"{feed.name} has no preview just now. Choose it to see it.")
        raise UnavailableError(feed.name, Trouble.UNPLUGGED)

    def _list(self) -> None:
        try:
            listed, problem = self.driver.all_cameras(), None
        except ShadowboxError as error:
            listed, problem = [], str(error)
        if (listed, problem) != (self._listed, self.problem):
            names = ", ".join(camera.name for camera in listed)
            _log.info("Cameras: %s", problem or names or "none")
        self._meant.update({camera.name: camera.name for camera in listed})
        self.problem, self._listed = problem, listed
