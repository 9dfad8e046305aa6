"""A video file, either read as fast as possible or played at its own speed like a camera."""

import math
import os
import time
from base64 import b64encode
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from shadowbox.camera.capture import next_picture
from shadowbox.camera.picture import Frame, Image, widened
from shadowbox.camera.sources import check_readable
from shadowbox.clock import now
from shadowbox.errors import ShadowboxError
from shadowbox.libraries import require

_USUAL_FPS = 30.0
_MOST_STRETCH = 4  # An aspect tag beyond this is damaged.
_HEADER_BYTES = 8192
_DECODER_DELAY = 4  # A decoder holds this many frames, and may drop them at a change of size.


def file_frames(path: Path) -> Generator[Frame, None, None]:
    check_readable(path)
    require("cv2")
    import cv2

    last: float | None = None
    with _opened(path) as capture, closing(_size_changes(path)) as changes:
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # OpenCV 4.11 otherwise ignores the tag.
        fps = capture.get(cv2.CAP_PROP_FPS)
        step_s = 1 / (fps if math.isfinite(fps) and 1 <= fps <= 240 else _USUAL_FPS)
        changes_ahead = islice(changes, _DECODER_DELAY, None)
        while (image := next_picture(capture)) is not None:
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            last = 0.0 if last is None else stamp if stamp > last else last + step_s
            yield Frame(_with_square_pixels(image, capture), last)
            if next(changes_ahead, False):
                raise ShadowboxError(
                    f"{path} changes its picture size after {last:.1f} s, and the rest cannot be "
                    "read. Convert it to an MP4 file of one size."
                )
    if last is None:
        raise ShadowboxError(f"{path} is not a video that can be played. Try an MP4 file.")


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    import cv2

    with ExitStack() as stack:
        # The path is made absolute, so that OpenCV cannot take it for a network address.
        name = str(path.resolve())
        if os.fsencode(name) != name.encode(errors="replace"):
            # OpenCV crashes on a name that is not UTF-8.
            name = f"/dev/fd/{stack.enter_context(path.open('rb')).fileno()}"
        capture = cv2.VideoCapture(name)
        stack.callback(capture.release)
        yield capture


def _with_square_pixels(image: Image, capture: Any) -> Image:
    """Honour the aspect tag, since a stretched face gives wrong angles."""
    import cv2

    wide, high = capture.get(cv2.CAP_PROP_SAR_NUM), capture.get(cv2.CAP_PROP_SAR_DEN)
    if wide == high or not 0 < wide / _MOST_STRETCH <= high <= wide * _MOST_STRETCH:
        return image
    return widened(image, wide / high, capture.get(cv2.CAP_PROP_ORIENTATION_META) % 180 == 90)


def _size_changes(path: Path) -> Generator[bool, None, None]:
    """Say of each frame whether the picture has changed its size, if the format tells.

    OpenCV keeps the first size, and gives scrambled or frozen pictures after a change. So the
    frames are also read undecoded, and each key frame's header is opened as a video of its own.
    """
    import cv2

    if not path.is_file():  # A pipe can be read only once.
        return
    sizes = set()
    with _opened(path) as packets:
        undecoded = packets.set(cv2.CAP_PROP_FORMAT, -1)
        while undecoded and (packet := packets.read()[1]) is not None:
            if packets.get(cv2.CAP_PROP_LRF_HAS_KEY_FRAME):
                header = b64encode(packet.tobytes()[:_HEADER_BYTES]).decode()
                alone = cv2.VideoCapture(f"data:video/raw;base64,{header}", cv2.CAP_FFMPEG)
                size = alone.get(cv2.CAP_PROP_FRAME_WIDTH), alone.get(cv2.CAP_PROP_FRAME_HEIGHT)
                if min(size) > 0:
                    sizes.add(size)
                elif not sizes:
                    return
            if sizes:
                yield len(sizes) > 1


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
