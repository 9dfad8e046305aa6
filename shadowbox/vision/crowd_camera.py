"""The real crowd detector: one thread takes a feed's frames, and others read the faces in each.

Between beats it takes the newest frame. A beat keeps all of its own, and is read in order.
"""

import ctypes
import os
import sys
import threading
from collections import deque
from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

from shadowbox.camera.feed import Feed
from shadowbox.camera.picture import Frame, Image
from shadowbox.camera.pool import CameraPool
from shadowbox.errors import ShadowboxError
from shadowbox.game.crowd import MOST
from shadowbox.vision.beat import BeatReader
from shadowbox.vision.camera_detector import why_busy
from shadowbox.vision.crowd_detector import Beat, CrowdDetector, CrowdFace, FaceNumber
from shadowbox.vision.crowd_reader import CrowdReader, shown
from shadowbox.vision.detector import Report
from shadowbox.vision.hints import Hints
from shadowbox.vision.loader import TrackerLoader
from shadowbox.vision.moves import Move
from shadowbox.vision.reader import Reading, Sight
from shadowbox.wakeup import PLAYER_INPUT

_WAIT_S = 0.1
# A face takes about this many reads in a beat. They should be done within this long of the first,
# which is 0.6 s after the usual time for turning. The camera and the window leave this much CPU.
_READS_A_BEAT, _IN_TIME_S, _SPARE_SHARE = 18, 1.75, 0.6


def reading_threads() -> int:
    """A core is left for the window, unless that would leave only one for the faces."""
    cores = os.cpu_count() or 1
    return min(MOST, cores if cores <= 2 else cores - 1)


def faces_in_time(read_s: float, threads: int) -> int:
    """Estimate how many faces can be read before a reveal seems late, from one read's duration."""
    return min(MOST, int(_IN_TIME_S * _SPARE_SHARE * threads / (_READS_A_BEAT * read_s)))


class CrowdCamera(CrowdDetector):
    def __init__(self, pool: CameraPool, feed: Feed, loader: TrackerLoader) -> None:
        super().__init__()
        self.feed = feed
        self.reader: CrowdReader | None = None  # It is None while MediaPipe loads.
        self._pool, self._loader = pool, loader
        self._seen: tuple[Mapping[FaceNumber, CrowdFace], Report] | None = None
        self._shown: tuple[Frame, tuple[int, bool], Image] | None = None
        self._face_moves: deque[tuple[FaceNumber, Move]] = deque(maxlen=64)
        self._beat: BeatReader | None = None
        self._result: tuple[BeatReader, Beat] | None = None
        self._newest: Frame | None = None  # This has not been read.
        self._faceless_since: float | None = None
        self._failure: str | None = None
        self._closed = self._recalibrating = False
        self._arrived = threading.Condition()
        feed.listeners += (self._keep,)
        self._thread = threading.Thread(target=self._run, name="detect", daemon=True)
        self._thread.start()

    def poll(self, now: float) -> None:
        self._pool.poll(self.feed, now)
        self.faces, report = self._seen or ({}, Report())
        problem, progress = self._failure or self.feed.problem, self._loader.downloaded
        # Being behind with the reading is no stall, or a slow computer could never finish a beat.
        if problem or self._seen is None or not self.feed.live(now):
            busy = why_busy(self.feed, now, progress, tracking=False)
            report = replace(report, stalled=True, busy=busy, progress=progress, problem=problem)
        since = self._faceless_since
        faceless_s = 0.0 if since is None else max(0.0, now - since)
        self.report = replace(report, faceless_s=faceless_s, fps=self.feed.fps)

    def picture(self) -> Image | None:
        frame, last, how = self.feed.frame, self._shown, self._how_shown
        if frame is None:
            return None
        if last is None or last[0] is not frame or last[1] != how:
            last = self._shown = frame, how, shown(frame.image, *how)
        return last[2]

    def recalibrate(self) -> None:
        self._recalibrating = True

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self.feed.listeners = tuple(each for each in self.feed.listeners if each != self._keep)
            self._pool.release(self.feed)

    def take_face_moves(self) -> list[tuple[FaceNumber, Move]]:
        return [self._face_moves.popleft() for _ in range(len(self._face_moves))]

    def expect_beat(self, faces: Collection[FaceNumber], opens: float, closes: float) -> None:
        self._beat, self._result = BeatReader(faces, opens, closes), None

    def take_beat(self) -> Beat | None:
        result = self._result
        if result is None or result[0] is not self._beat:
            return None
        self._beat = self._result = None
        return result[1]

    @property
    def _how_shown(self) -> tuple[int, bool]:
        return self.reader.quarter_turns if self.reader else 0, self.mirrored

    def _keep(self, frame: Frame) -> None:
        with self._arrived:
            self._newest = frame
            if beat := self._beat:
                beat.keep(frame)
            self._arrived.notify()

    def _run(self) -> None:
        try:
            with (
                closing(self._loader.faces()) as faces,
                ThreadPoolExecutor(reading_threads(), "read") as threads,
            ):
                self.reader = CrowdReader(faces, threads.map)
                while not self._closed:
                    self._step(self.reader)
        except ShadowboxError as error:
            self._failure = str(error)
        except (RuntimeError, ValueError) as error:
            cause = str(error).partition("\n")[0][:200]
            self._failure = f"Head tracking stopped ({cause}). Go back to the menu, and try again."
        self._beat = self._result = None
        _return_freed_memory()

    def _step(self, reader: CrowdReader) -> None:
        with self._arrived:
            beat, result, newest = self._beat, self._result, self._newest
            if result and result[0] is beat:
                beat = None
            in_beat = beat.next_frame() if beat else None
            frame, self._newest = in_beat or (None if beat and beat.undecided else newest), None
            if beat and frame is None:
                beat.note_silence(self._pool.clock())
            if frame is None and not (beat and beat.finished):
                self._arrived.wait(_WAIT_S)
                return
        if frame and (in_beat or not (beat and beat.finished)):
            self._read(reader, frame, beat if in_beat else None)
        if beat and beat.finished:
            self._result = beat, beat.result(lambda picture: shown(picture, *self._how_shown))
            PLAYER_INPUT.announce()

    def _read(self, reader: CrowdReader, frame: Frame, beat: BeatReader | None) -> None:
        reader.thresholds, reader.mirrored = self.thresholds, self.mirrored
        reader.watched = self.watched
        if self._recalibrating and beat is None:
            self._recalibrating = False
            reader.recalibrate()
        moves, faces = reader.see(frame, beat), reader.faces
        in_sight = [face for face in faces.values() if face.in_sight]
        steady = any(face.steady for face in in_sight)
        if steady:
            self._faceless_since = None
        elif self._faceless_since is None:
            self._faceless_since = frame.time
        if in_sight:
            report = Report(Reading(Sight.CENTRED if steady else Sight.CALIBRATING), steady)
        else:
            faceless_s = frame.time - (self._faceless_since or frame.time)
            report = Report(hint=Hints().for_no_face(frame.image, faceless_s))
        self._seen = faces, report
        self._face_moves.extend(moves)


def _return_freed_memory() -> None:
    """Linux keeps what each thread freed, which would add 100 MB with every visit to a crowd."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
