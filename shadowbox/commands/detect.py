"""`detect`: prints the moves that the game's own reader finds in files and cameras."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from shadowbox.camera.sources import check_readable, is_keys, video_path
from shadowbox.camera.video_file import file_frames
from shadowbox.commands.terminal import show_download, warn
from shadowbox.errors import ShadowboxError, UsageError
from shadowbox.game.names import printable
from shadowbox.play.equipment import Equipment
from shadowbox.play.journal import Journal
from shadowbox.settings.schema import Settings
from shadowbox.vision.loader import TrackerLoader
from shadowbox.vision.moves import Move
from shadowbox.vision.pipeline import HeadPipeline
from shadowbox.vision.reader import HeadReader
from shadowbox.vision.thresholds import Thresholds

_POLL_S = 0.01


class _BadFileError(ShadowboxError):
    """Spoils one source, and not the rest."""


def detect(sources: list[str], settings: Settings, journal: Journal) -> int:
    if any(map(is_keys, sources)):
        raise UsageError("detect reads heads, not keys. Give it a camera or a video file.")
    thresholds = Thresholds(settings.sensitivity)
    failed = False
    with closing(Equipment.real(settings)) as equipment:
        equipment.loader.on_progress = show_download
        for source in sources:
            try:
                if path := video_path(source):
                    _read_file(source, path, equipment.loader, thresholds, journal)
            except _BadFileError as error:
                warn(str(error))
                failed = True
        if cameras := [source for source in sources if not video_path(source)]:
            _watch_cameras(cameras, equipment, thresholds, journal)
    return int(failed)


def _report(journal: Journal, source: str, move: Move, start: float = 0.0) -> None:
    t = round(move.time - start, 3)
    text = f"{printable(source)}  {t:7.2f} s  {move.direction}"
    journal.say(text, source=source, t=t, direction=move.direction)


def _read_file(
    source: str, path: Path, loader: TrackerLoader, thresholds: Thresholds, journal: Journal
) -> None:
    with _blaming_the_file():
        check_readable(path)
    reader = HeadReader(thresholds)
    with closing(loader.tracker()) as tracker, _blaming_the_file():
        from shadowbox.vision.trackers import find_face

        pipeline = HeadPipeline(partial(find_face, tracker), reader)
        for frame in file_frames(path):
            if move := pipeline.see(frame.image, frame.time).move:
                _report(journal, source, move)
    if not reader.calibrated:
        warn(f"{source}: no face held still for a second, so nothing could be read.")


@contextmanager
def _blaming_the_file() -> Iterator[None]:
    try:
        yield
    except ShadowboxError as error:
        raise _BadFileError(str(error)) from None


def _watch_cameras(
    sources: list[str], equipment: Equipment, thresholds: Thresholds, journal: Journal
) -> None:
    """All at once, until Ctrl-C."""
    with ExitStack() as stack:
        detectors = {
            source: stack.enter_context(closing(equipment.detector(eye)))
            for source, eye in zip(sources, equipment.resolve_now(sources), strict=True)
            if eye
        }
        warn("Face the screen and hold still for a second, then turn your head. Ctrl-C stops.")
        start = time.perf_counter()
        while True:
            for source, detector in detectors.items():
                detector.thresholds = thresholds
                detector.poll(time.perf_counter())
                if detector.report.problem:
                    raise ShadowboxError(detector.report.problem)
                for move in detector.take_moves():
                    _report(journal, source, move, start)
            time.sleep(_POLL_S)
