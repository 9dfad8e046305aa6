"""A video file, either read as fast as possible or played at its own speed like a camera."""

import math
import time
from collections.abc import Callable, Generator
from pathlib import Path

from shadowbox.camera.capture import next_picture
from shadowbox.camera.picture import Frame, Image
from shadowbox.camera.sources import check_readable
from shadowbox.clock import now
from shadowbox.errors import ShadowboxError
from shadowbox.libraries import require

_USUAL_FPS = 30.0


def file_frames(path: Path) -> Generator[Frame, None, None]:
    check_readable(path)
    require("cv2")
    import cv2

    # The path is made absolute, so that OpenCV cannot take it for a network address.
    capture = cv2.VideoCapture(str(path.resolve()))
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # OpenCV 4.11 otherwise ignores a rotation tag.
    fps = capture.get(cv2.CAP_PROP_FPS)
    step_s = 1 / (fps if math.isfinite(fps) and 1 <= fps <= 240 else _USUAL_FPS)
    last: float | None = None
    try:
        while (image := next_picture(capture)) is not None:
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            last = 0.0 if last is None else stamp if stamp > last else last + step_s
            yield Frame(image, last)
    finally:
        capture.release()
    if last is None:
        raise ShadowboxError(f"{path} is not a video that can be played. Try an MP4 file.")


class LoopingFile:
    """A `Device` that hands out a file's frames at the moments a camera would."""

    def __init__(
        self,
        path: Path,
        clock: Callable[[], float] = now,
        wait: Callable[[float], object] = time.sleep,
    ) -> None:
        self._path, self._clock, self._wait = path, clock, wait
        self._frames = file_frames(path)
        self._next = next(self._frames)
        self._started_at = clock()

    def read(self) -> Image | None:
        frame = self._next
        early_s = self._started_at + frame.time - self._clock()
        if early_s > 0:
            self._wait(min(early_s, 1.0))
        elif early_s < -0.25:
            self._started_at -= early_s  # After a delay, the file does not speed up to catch up.
        if (upcoming := next(self._frames, None)) is None:
            self._frames = file_frames(self._path)
            upcoming = next(self._frames)
            self._started_at += frame.time + 1 / _USUAL_FPS
        self._next = upcoming
        return frame.image

    def close(self) -> None:
        self._frames.close()
