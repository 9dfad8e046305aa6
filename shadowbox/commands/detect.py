"""`detect`: prints the moves that the game's own reader finds in files and cameras."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from shadowbox import clock
from shadowbox.camera.devices import Driver
from shadowbox.camera.picture import Frame
from shadowbox.camera.pool import CameraPool
from shadowbox.camera.sources import check_readable, is_keys, video_path
from shadowbox.camera.video_file import file_frames
from shadowbox.commands.event_log import EventLog
from shadowbox.commands.terminal import show_download, warn
from shadowbox.errors import ShadowboxError, UsageError
from shadowbox.game.names import printable
from shadowbox.game.rules import Direction
from shadowbox.settings.schema import Settings
from shadowbox.vision import recording
from shadowbox.vision.camera_detector import CameraDetector
from shadowbox.vision.detector import Report
from shadowbox.vision.faces import Faces
from shadowbox.vision.loader import TrackerLoader
from shadowbox.vision.moves import Move
from shadowbox.vision.pipeline import HeadPipeline
from shadowbox.vision.reader import HeadReader
from shadowbox.vision.stretch import unstretched
from shadowbox.vision.thresholds import Thresholds

_POLL_S = 0.01
_TOO_SLOW_FPS = 5
_FIND_FACE_S = 10.0
_SAME_READ_S = 0.15  # Two reads within one frame of a slow camera are the same read.
_MOST_LISTED = 8
_NO_STILL_FACE = "no face held still for a second, so nothing could be read."
_HOW_TO_START = "Face the screen and hold still for a second, then turn your head. Ctrl-C stops."

_Read = tuple[float, Direction]


class _BadFileError(ShadowboxError):
    """One file cannot be read. The other sources are still read."""


def detect(sources: list[str], settings: Settings, log: EventLog, crowd: bool = False) -> int:
    if any(map(is_keys, sources)):
        raise UsageError("detect reads heads, not keys. Give it a camera or a video file.")
    if crowd and any(map(_is_recording, sources)):
        raise UsageError("A head recording holds one face. Read it without --crowd.")
    thresholds = Thresholds(settings.sensitivity)
    failed = False
    loader = TrackerLoader(settings.model)
    loader.on_progress = show_download
    for source in sources:
        try:
            if _is_recording(source):
                _replay(source, log)
            elif path := video_path(source):
                (_read_crowd_file if crowd else _read_file)(source, path, loader, thresholds, log)
        except _BadFileError as error:
            warn(str(error))
            failed = True
    if cameras := [s for s in sources if not (_is_recording(s) or video_path(s))]:
        with closing(CameraPool(Driver(settings.camera_backend))) as pool:
            (_watch_crowds if crowd else _watch_cameras)(cameras, pool, loader, thresholds, log)
    return int(failed)


def _report(log: EventLog, source: str, move: Move, start: float = 0.0) -> None:
    t = round(move.time - start, 3)
    text = f"{printable(source)}  {t:7.2f} s  {move.direction}"
    log.say(text, source=source, t=t, direction=move.direction)


@contextmanager
def _open_video(
    source: str, path: Path, loader: TrackerLoader
) -> Iterator[tuple[Faces, Iterator[Frame]]]:
    with _as_bad_file_error():
        check_readable(path)
    with closing(loader.faces()) as faces, _as_bad_file_error():
        yield faces, unstretched(_warn_if_slow(source, file_frames(path)), faces)


def _read_file(
    source: str, path: Path, loader: TrackerLoader, thresholds: Thresholds, log: EventLog
) -> None:
    reader = HeadReader(thresholds)
    with _open_video(source, path, loader) as (faces, frames):
        pipeline = HeadPipeline(faces, reader)
        for frame in frames:
            if move := pipeline.see(frame.image, frame.time).move:
                _report(log, source, move)
    if not reader.calibrated:
        warn(f"{source}: {_NO_STILL_FACE}")


def _read_crowd_file(
    source: str, path: Path, loader: TrackerLoader, thresholds: Thresholds, log: EventLog
) -> None:
    with _open_video(source, path, loader) as (faces, frames):
        for frame in frames:
            _read_crowd(source, faces, frame, thresholds, log)
        if not any(track.steady for track in faces.tracks):
            warn(f"{source}: {_NO_STILL_FACE}")


def _read_crowd(
    source: str, faces: Faces, frame: Frame, thresholds: Thresholds, log: EventLog
) -> None:
    faces.update(frame.image, frame.time)
    for track in faces.tracks:
        track.reader.thresholds = thresholds
        if move := faces.read(track, frame.image, frame.time).move:
            t, (width, height) = round(move.time, 3), faces.size
            x, y = round(track.place.x / width, 3), round(track.place.y / height, 3)
            text = f"{printable(source)}  {t:7.2f} s  face {track.number}  {move.direction}"
            log.say(text, source=source, t=t, direction=move.direction, face=track.number, x=x, y=y)


def _warn_if_slow(source: str, frames: Iterator[Frame]) -> Iterator[Frame]:
    count, seconds = 0, 0.0
    for frame in frames:
        count, seconds = count + 1, frame.time
        yield frame
    if seconds and (fps := (count - 1) / seconds) < _TOO_SLOW_FPS:
        warn(f"{source}: {_too_slow(fps)} Record at 15 or more.")


def _is_recording(source: str) -> bool:
    return source.lower().endswith(recording.SUFFIX)


def _replay(source: str, log: EventLog) -> None:
    with _as_bad_file_error():
        frames = recording.load(video_path(source) or Path(source))
    reader, now = HeadReader(Thresholds()), []
    for move in recording.replay(frames, reader):
        _report(log, source, move)
        now.append((move.time, move.direction))
    then = [(frame.t, frame.read) for frame in frames if frame.read]
    lost, gained = _unmatched(then, now), _unmatched(now, then)
    if lost or gained:
        warn(
            f"{source}: the replay differs from what was read at the time. "
            f"Only then: {_describe_reads(lost)}. Only now: {_describe_reads(gained)}."
        )
    elif not (now or reader.calibrations):
        warn(f"{source}: {_NO_STILL_FACE}")


def _unmatched(reads: list[_Read], others: list[_Read]) -> list[_Read]:
    return [
        (t, way)
        for t, way in reads
        if not any(way is other and abs(t - at) <= _SAME_READ_S for at, other in others)
    ]


def _describe_reads(reads: list[_Read]) -> str:
    words = ", ".join(f"{way} at {t:.2f} s" for t, way in reads[:_MOST_LISTED]) or "nothing"
    return words + (f" and {len(reads) - _MOST_LISTED} more" if reads[_MOST_LISTED:] else "")


def _too_slow(fps: float) -> str:
    return f"{fps:.1f} frames a second is too slow to read turns from."


def _warnings(report: Report) -> Iterator[tuple[str, str]]:
    """Yield each reason why a working camera may give no moves, as a kind and a message."""
    if report.fps and report.fps < _TOO_SLOW_FPS:
        yield "slow", f"{_too_slow(report.fps)} Add light, or use another camera."
    if report.faceless_s > _FIND_FACE_S:
        yield "faceless", "no face has held still for a second, so nothing can be read yet."


@contextmanager
def _as_bad_file_error() -> Iterator[None]:
    try:
        yield
    except ShadowboxError as error:
        raise _BadFileError(str(error)) from None


def _watch_cameras(
    sources: list[str],
    pool: CameraPool,
    loader: TrackerLoader,
    thresholds: Thresholds,
    log: EventLog,
) -> None:
    """Read all the cameras together until Ctrl-C. Each kind of warning is given once."""
    with ExitStack() as stack:
        detectors = {
            source: stack.enter_context(closing(CameraDetector(pool, pool.open(camera), loader)))
            for source in sources
            if (camera := pool.resolve_now(source))
        }
        warn(_HOW_TO_START)
        start = clock.now()
        warned = set()
        while True:
            for source, detector in detectors.items():
                detector.thresholds = thresholds
                detector.poll(clock.now())
                if detector.report.problem:
                    raise ShadowboxError(detector.report.problem)
                for kind, words in _warnings(detector.report):
                    if (source, kind) not in warned:
                        warned.add((source, kind))
                        warn(f"{source}: {words}")
                for move in detector.take_moves():
                    _report(log, source, move, start)
            time.sleep(_POLL_S)


def _watch_crowds(
    sources: list[str],
    pool: CameraPool,
    loader: TrackerLoader,
    thresholds: Thresholds,
    log: EventLog,
) -> None:
    """Read every face in each camera's newest frame until Ctrl-C."""
    with ExitStack() as stack:
        feeds = {source: pool.open(c) for source in sources if (c := pool.resolve_now(source))}
        faces = {source: stack.enter_context(closing(loader.faces())) for source in feeds}
        read: dict[str, Frame] = {}
        warn(_HOW_TO_START)
        start = clock.now()
        while True:
            for source, feed in feeds.items():
                pool.poll(feed, clock.now())
                if feed.problem:
                    raise ShadowboxError(feed.problem)
                if frame := feed.wait_for_newer(read.get(source), _POLL_S):
                    read[source], timed = frame, Frame(frame.image, frame.time - start)
                    _read_crowd(source, faces[source], timed, thresholds, log)
