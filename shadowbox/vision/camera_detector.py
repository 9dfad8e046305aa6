"""The real detector: MediaPipe on its own thread, reading the newest frame of a feed."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

import numpy as np

from shadowbox.camera.feed import Feed
from shadowbox.camera.picture import Frame, Image
from shadowbox.camera.pool import CameraPool
from shadowbox.errors import ShadowboxError
from shadowbox.vision.detector import Attention, Detector, Report
from shadowbox.vision.faces import Faces
from shadowbox.vision.framing import ZOOMED_SIZE, Framing
from shadowbox.vision.loader import TrackerLoader
from shadowbox.vision.pipeline import HeadPipeline, view_of
from shadowbox.vision.reader import HeadReader, Reading
from shadowbox.vision.region import size_of
from shadowbox.vision.upright import turned
from shadowbox.vision.whose_face import Side
from shadowbox.wakeup import PLAYER_INPUT

IDLE_INTERVAL_S = 0.19
_DETECTION_SILENCE_S = 1.5


def why_busy(feed: Feed, now: float, downloaded: float | None, tracking: bool) -> str:
    if downloaded is not None:
        return "Downloading the face model (4 MB, once)"
    if not feed.live(now):
        return f"Starting {feed.name}"
    return "Looking for a face" if tracking else "Loading head tracking"


class SharedFaces:
    """Keeps one list of faces for each camera, for as long as any detector reads it."""

    def __init__(self) -> None:
        self._lists: dict[Feed, Faces] = {}
        self._readers: Counter[Feed] = Counter()
        self._lock = threading.Lock()

    @contextmanager
    def of(self, feed: Feed, loader: TrackerLoader) -> Iterator[Faces]:
        with self._lock:
            faces = self._lists[feed] = self._lists.get(feed) or loader.faces()
            self._readers[feed] += 1
        try:
            yield faces
        finally:
            with self._lock:
                self._readers -= Counter([feed])
                if feed not in self._readers:
                    self._lists.pop(feed).close()


class CameraDetector(Detector):
    def __init__(
        self,
        pool: CameraPool,
        feed: Feed,
        loader: TrackerLoader,
        side: Side | None = None,
        shared: SharedFaces | None = None,
    ) -> None:
        """Two detectors that share a camera are given the same `shared`."""
        super().__init__()
        self.feed = feed
        self.frames_read = 0
        self._pool, self._loader, self._side = pool, loader, side
        self._seen: tuple[Report, float] | None = None
        self._shown: tuple[Frame, tuple[bool, int], Image] | None = None
        self._shared = shared if side and shared else SharedFaces()
        self._quarter_turns = 0
        self._framing: Framing | None = None
        self._offered = False
        self._chosen: tuple[float, float] | None = None
        self._failure: str | None = None
        self._tracking = False
        self._faceless_since: float | None = None
        self._recalibrating = threading.Event()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="detect", daemon=True)
        self._thread.start()

    def poll(self, now: float) -> None:
        self._pool.poll(self.feed, now)
        since = self._faceless_since
        faceless_s = 0.0 if since is None else max(0.0, now - since)
        self.report = replace(self._latest(now), faceless_s=faceless_s, fps=self.feed.fps)

    def picture(self) -> Image | None:
        frame, shown, how = self.feed.frame, self._shown, (self.mirrored, self._quarter_turns)
        if frame is None:
            return None
        if shown is None or shown[0] is not frame or shown[1] != how:
            import cv2

            whole, framing = turned(frame.image, how[1]), self._framing
            image = view_of(size_of(whole), self._side, framing, frame.time).of(whole)
            if framing:
                image = np.asarray(cv2.resize(image, ZOOMED_SIZE), np.uint8)
            if how[0]:
                image = np.asarray(cv2.flip(image, 1), np.uint8)
            shown = self._shown = frame, how, image
        return shown[2]

    def recalibrate(self) -> None:
        self._recalibrating.set()
        self.report = replace(self.report, calibrated=False)

    def choose_face(self, x: float, y: float) -> None:
        self._chosen = 1 - x if self.mirrored else x, y

    def offer_to_others(self) -> None:
        self._offered = True

    def close(self) -> None:
        if not self._closing.is_set():
            self._closing.set()
            self._pool.release(self.feed)

    def _latest(self, now: float) -> Report:
        seen = None if self._recalibrating.is_set() else self._seen
        problem = self._failure or self.feed.problem
        if seen and not problem and self.feed.live(now) and now - seen[1] < _DETECTION_SILENCE_S:
            return seen[0]
        progress = self._loader.downloaded
        return Report(
            calibrated=bool(seen and seen[0].calibrated),
            stalled=bool(problem or self._seen is None or not self._recalibrating.is_set()),
            busy=why_busy(self.feed, now, progress, self._tracking),
            progress=progress,
            problem=problem,
        )

    def _run(self) -> None:
        try:
            with self._shared.of(self.feed, self._loader) as faces:
                self._tracking, reader = True, HeadReader()
                with closing(HeadPipeline(faces, reader, self._side)) as pipeline:
                    self._watch(pipeline, reader)
        except ShadowboxError as error:
            self._failure = str(error)
        except (RuntimeError, ValueError) as error:
            cause = str(error).partition("\n")[0][:200]
            self._failure = f"Head tracking stopped ({cause}). Set the camera up again."

    def _watch(self, pipeline: HeadPipeline, reader: HeadReader) -> None:
        frame, read_at = None, float("-inf")
        while not self._closing.is_set():
            if (newer := self.feed.wait_for_newer(frame, 0.1)) is None:
                continue
            frame = newer
            if recalibrating := self._recalibrating.is_set():
                pipeline.start_afresh()
            if chosen := self._chosen:
                self._chosen = None
                pipeline.choose_face(*chosen)
            if self._offered:
                self._offered = False
                pipeline.offer_to_others(frame.time)
            idle = self.attention is Attention.IDLE and reader.calibrated
            if idle and frame.time - read_at < IDLE_INTERVAL_S:
                continue
            read_at = frame.time
            reading = self._read(pipeline, reader, frame)
            if recalibrating:
                self._recalibrating.clear()
            self.frames_read += 1
            if reading.move:
                PLAYER_INPUT.announce()

    def _read(self, pipeline: HeadPipeline, reader: HeadReader, frame: Frame) -> Reading:
        reader.thresholds, reader.mirrored = self.thresholds, self.mirrored
        reader.looking = self.attention is Attention.LOOKING
        reading = pipeline.see(frame.image, frame.time)
        if reading.move:
            self._moves.append(reading.move)
        self.recording.add(frame.time, pipeline.points, reader, reading.move)
        self._quarter_turns, self._framing = pipeline.quarter_turns, pipeline.framing
        report = Report(
            reading,
            reader.calibrated,
            hint=pipeline.hint,
            faces=pipeline.marks,
            takes_shakes=pipeline.takes_shakes,
        )
        self._seen = report, frame.time
        if reader.calibrated:
            self._faceless_since = None
        elif self._faceless_since is None:
            self._faceless_since = frame.time
        return reading
