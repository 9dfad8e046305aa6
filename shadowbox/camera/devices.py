"""Lists and opens cameras on each operating system. Every quirk of OpenCV's capture is here."""

import logging
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from shadowbox.camera.backends import BACKENDS
from shadowbox.camera.picture import Image
from shadowbox.camera.sources import camera_number
from shadowbox.errors import ShadowboxError
from shadowbox.game.names import printable
from shadowbox.libraries import require

Size = tuple[int, int]
_PLATFORM_BACKENDS = {"win32": ("msmf", "dshow"), "darwin": ("avfoundation",)}
_WIDTH, _HEIGHT, _FORMAT = 3, 4, 6  # These are the values of cv2.CAP_PROP_*.
_MJPG = int.from_bytes(b"MJPG", "little")
_LINUX_NAME_LENGTH = 31
_PERMISSION = {
    "darwin": "Allow the camera in System Settings > Privacy & Security > Camera, for the app that "
    "you started the game from.",
    "win32": "Allow desktop apps in Settings > Privacy & security > Camera.",
}
_LINUX_PERMISSION = "If you lack permission: sudo usermod -aG video $USER, then log in again."


_log = logging.getLogger(__name__)


class Device(Protocol):
    def read(self) -> Image | None:
        """Return the next picture, or None if there was none. This may block for seconds."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class CameraInfo:
    index: int
    name: str  # No two cameras in a listing have the same name.
    path: str = ""
    unlisted: bool = False  # The camera is known only by its number.

    @property
    def model(self) -> str:
        return self.name.partition(" #")[0]

    @property
    def infrared(self) -> bool:
        words = self.name.lower().replace(":", " ").split()
        # Linux shortens long names, which can leave only the I of IR.
        cut_short = len(self.model) == _LINUX_NAME_LENGTH and self.model.endswith(" I")
        return cut_short or "ir" in words or "infrared" in words

    def same_as(self, other: "CameraInfo") -> bool:
        """Say whether two entries, both listed by the same backend, are one camera."""
        same_place = self.path == other.path if self.path else self.name == other.name
        return self.model == other.model and same_place


def find_camera(source: str, cameras: Sequence[CameraInfo]) -> CameraInfo:
    if (index := camera_number(source)) is not None:
        unlisted = CameraInfo(index, f"Camera {index}", unlisted=True)
        return next((camera for camera in cameras if camera.index == index), unlisted)
    wanted = source.strip().casefold()
    exact = [camera for camera in cameras if camera.name.casefold() == wanted]
    matches = exact or [camera for camera in cameras if wanted in camera.name.casefold()]
    if len(matches) == 1:
        return matches[0]
    listed = ", ".join(f"{camera.index} ({camera.name})" for camera in matches or cameras)
    if matches:
        raise ShadowboxError(f"'{source}' fits several cameras. Choose one of: {listed}.")
    choices = f"Choose one of: {listed}, or keys." if listed else "Plug one in, or use keys."
    raise ShadowboxError(f"No camera or video file is called '{source}'. {choices}")


class Driver:
    """Talks to the camera hardware through OpenCV. Tests replace `capture` and `enumerate`."""

    def __init__(self, backend: str = "auto", platform: str = sys.platform) -> None:
        self.platform = platform
        usual = _PLATFORM_BACKENDS.get(platform, ("v4l2",))
        self.backends = usual if backend == "auto" else (backend,)

    @property
    def permission_advice(self) -> str:
        return _PERMISSION.get(self.platform, _LINUX_PERMISSION)

    def cameras(self, backend: str) -> list[CameraInfo]:
        """List the cameras of one backend. Each backend numbers them differently."""
        seen: Counter[str] = Counter()
        listed = []
        for found in sorted(self.enumerate(backend), key=lambda camera: camera.index):
            name = printable(found.name or "") or f"Camera {found.index}"
            seen[name] += 1
            suffix = f" #{seen[name]}" if seen[name] > 1 else ""
            listed.append(CameraInfo(found.index, name + suffix, found.path or ""))
        return listed

    def open(self, camera: CameraInfo, backend: str, size: Size) -> Device:
        capture = self.capture(camera.index, backend)
        if not capture.isOpened():
            capture.release()
            raise ShadowboxError(
                f"{camera.name} will not open. Close video calls that may be using it. "
                + self.permission_advice
            )
        settings = [(_WIDTH, size[0]), (_HEIGHT, size[1])]
        # Uncompressed pictures would use up the USB bus. MSMF does not let us set the format.
        if backend in ("v4l2", "dshow"):
            settings.insert(0 if backend == "v4l2" else len(settings), (_FORMAT, _MJPG))
        for setting, value in settings:
            if capture.get(setting) != value:  # On Windows each set() can take seconds.
                capture.set(setting, value)
        _log.info("Opened %s with %s, asking for %dx%d.", camera.name, backend, *size)
        return CaptureDevice(capture)

    def ask_permission(self, camera: CameraInfo) -> None:
        """Make macOS show its prompt, which it does only when the main thread opens a camera."""
        if self.platform == "darwin":
            self.capture(camera.index, self.backends[0]).release()

    def capture(self, index: int, backend: str) -> Any:
        import cv2

        return cv2.VideoCapture(index, BACKENDS[backend])

    def enumerate(self, backend: str) -> list[Any]:
        require("cv2")
        try:
            from cv2_enumerate_cameras import enumerate_cameras

            return list(enumerate_cameras(BACKENDS[backend]))
        except NotImplementedError:
            raise ShadowboxError(
                f"This system has no '{backend}' cameras. Set camera_backend to \"auto\"."
            ) from None
        except (ImportError, OSError, RuntimeError):
            return []  # A camera can still be opened by its number.


class CaptureDevice:
    def __init__(self, capture: Any) -> None:
        self._capture = capture

    def read(self) -> Image | None:
        import cv2

        try:
            ok, image = self._capture.read()
        except cv2.error:
            return None
        if not ok or image is None or image.size == 0:
            return None
        if image.ndim == 2 or image.shape[2] != 3:
            image = np.dstack([np.atleast_3d(image)[..., 0]] * 3)
        return np.asarray(image, np.uint8)

    def close(self) -> None:
        self._capture.release()
