"""Reads an open camera, at the largest picture size that does not cost it its frame rate.

A camera that cannot compress gives 10 frames a second at 1280x720, and not every backend admits
it. So a few frames are timed before the first is returned. If they are slow, the next size is
timed too, and is kept only if it is clearly faster: dim light slows every size alike. The
camera is reopened for each size, because MSMF may refuse a new one once it is streaming.
"""

import logging
import statistics
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

import numpy as np

from shadowbox.camera.picture import Image
from shadowbox.native_log import without_chatter

Size = tuple[int, int]
SIZES = LARGE_SIZE, MEDIUM_SIZE, SMALL_SIZE = (1280, 720), (640, 480), (320, 240)
# Below this many frames a second, the size beside it is tried.
_STEP_DOWN = {LARGE_SIZE: (20, MEDIUM_SIZE), MEDIUM_SIZE: (12, SMALL_SIZE)}
_CLEARLY_FASTER = 1.3
_TIMED_FRAMES = 7
_WIDTH, _HEIGHT, _FORMAT = 3, 4, 6  # They match cv2.CAP_PROP_*.
_MJPG = int.from_bytes(b"MJPG", "little")

_log = logging.getLogger(__name__)


class CaptureDevice:
    """`chosen` maps each size that this camera was asked for to the size that timing chose."""

    def __init__(
        self,
        open_capture: Callable[[], Any],
        backend: str,
        size: Size,
        chosen: dict[Size, Size],
        timer: Callable[[], float],
    ) -> None:
        self._open_capture, self._backend, self._timer = open_capture, backend, timer
        self._asked, self._chosen = size, chosen
        self._larger: tuple[Size, float] | None = None  # A slow size is kept with its frame rate.
        self._open_at(chosen.get(size, size))

    def read(self) -> Image | None:
        while self._asked not in self._chosen and self._asked in _STEP_DOWN:
            if (fps := self._time_frames()) is None:
                return None
            self._choose_size(fps)
        return self._next_picture()

    def close(self) -> None:
        self._capture.release()

    def _choose_size(self, fps: float) -> None:
        _log.info("Asked for %dx%d, the camera gives %.0f fps.", *self._size, fps)
        if self._larger and fps < self._larger[1] * _CLEARLY_FASTER:
            # This is noted first, so that it holds even if the camera is slow to reopen.
            self._chosen[self._asked] = self._larger[0]
            self._reopen_at(self._larger[0])
        elif self._size in _STEP_DOWN and fps < _STEP_DOWN[self._size][0]:
            self._larger = self._size, fps
            self._reopen_at(_STEP_DOWN[self._size][1])
        else:
            self._chosen[self._asked] = self._size

    def _time_frames(self) -> float | None:
        times = []
        for _ in range(_TIMED_FRAMES):
            if not self._skip_picture():
                return None
            times.append(self._timer())
        return 1 / max(1e-3, float(statistics.median(np.diff(times))))

    def _skip_picture(self) -> bool:
        """Wait for a frame without decoding it, so that a busy computer is not what is timed."""
        if self._backend == "dshow":  # Its grab() does not wait.
            return self._next_picture() is not None
        import cv2

        try:
            return bool(self._capture.grab())
        except cv2.error:
            return False

    def _reopen_at(self, size: Size) -> None:
        self.close()
        self._open_at(size)

    def _open_at(self, size: Size) -> None:
        self._capture, self._size = self._open_capture(), size
        # V4L2 applies a size only once it has both the width and the height.
        steps = [{_WIDTH: size[0], _HEIGHT: size[1]}]
        # Uncompressed pictures would use up the USB bus. MSMF does not let us set the format.
        if self._backend in ("v4l2", "dshow"):
            steps.insert(0 if self._backend == "v4l2" else 1, {_FORMAT: _MJPG})
        for step in steps:
            # On Windows each set() can take seconds.
            if any(self._capture.get(setting) != value for setting, value in step.items()):
                for setting, value in step.items():
                    self._capture.set(setting, value)

    def _next_picture(self) -> Image | None:
        # With V4L2, OpenCV decodes the JPEGs itself, and libjpeg complains of any padding.
        return next_picture(self._capture, quietly=self._backend == "v4l2")


def next_picture(capture: Any, quietly: bool = False) -> Image | None:
    import cv2

    try:
        if not capture.grab():
            return None
        with without_chatter() if quietly else nullcontext():
            ok, image = capture.retrieve()
    except cv2.error:
        return None
    if not ok or image is None or image.size == 0:
        return None
    if image.ndim == 2 or image.shape[2] != 3:
        image = np.dstack([np.atleast_3d(image)[..., 0]] * 3)
    return np.asarray(image, np.uint8)
