"""Lists and opens cameras on each operating system."""

import logging
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Protocol

from shadowbox.camera.backends import BACKENDS
from shadowbox.camera.capture import CaptureDevice, Size
from shadowbox.camera.naming import CameraNames, model_of
from shadowbox.camera.picture import Image
from shadowbox.camera.sources import camera_number, is_device_path
from shadowbox.camera.trouble import Trouble, UnavailableError, diagnose, permission_advice
from shadowbox.clock import now
from shadowbox.errors import ShadowboxError
from shadowbox.game.names import printable
from shadowbox.libraries import require

_PLATFORM_BACKENDS = {"win32": ("msmf", "dshow"), "darwin": ("avfoundation",)}
_LINUX_NAME_LENGTH = 31

_log = logging.getLogger(__name__)


class Device(Protocol):
    def read(self) -> Image | None:
        """Return the next picture, or None if there was none. This may block for seconds."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class CameraInfo:
    """Two entries with one name are equal, since a camera keeps its name when it is replugged."""

    index: int = field(compare=False)
    name: str
    path: str = field(default="", compare=False)
    unlisted: bool = False  # The camera is known only by its number.
    backends: tuple[str, ...] = field(default=(), compare=False)  # These backends list it.

    def known_to(self, backend: str) -> bool:
        return self.unlisted or backend in self.backends

    @property
    def model(self) -> str:
        return model_of(self.name)

    @property
    def infrared(self) -> bool:
        words = self.name.lower().replace(":", " ").split()
        # Linux shortens long names, which can leave only the I of IR.
        cut_short = len(self.model) == _LINUX_NAME_LENGTH and self.model.endswith(" I")
        return cut_short or "ir" in words or "infrared" in words

    def same_as(self, other: "CameraInfo") -> bool:
        """Say whether two entries, both listed by the same backend, are one connection."""
        same_place = self.path == other.path if self.path else self.name == other.name
        return self.model == other.model and same_place


def find_camera(source: str, cameras: Sequence[CameraInfo]) -> CameraInfo:
    if (index := camera_number(source)) is not None:
        unlisted = CameraInfo(index, f"Camera {index}", unlisted=True)
        return next((camera for camera in cameras if camera.index == index), unlisted)
    if is_device_path(source):
        exists = Path(source).exists()
        raise UnavailableError(source, Trouble.NOT_A_CAMERA if exists else Trouble.UNPLUGGED)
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
    """Talks to the camera hardware. Tests replace the methods from `capture` on."""

    def __init__(self, backend: str = "auto", platform: str = sys.platform) -> None:
        self.platform = platform
        usual = _PLATFORM_BACKENDS.get(platform, ("v4l2",))
        self.backends = usual if backend == "auto" else (backend,)
        self.names = CameraNames()
        self._chosen_sizes: dict[tuple[str, str], dict[Size, Size]] = defaultdict(dict)

    @property
    def permission_advice(self) -> str:
        return permission_advice(self.platform)

    def all_cameras(self) -> list[CameraInfo]:
        """List each camera that any backend knows, under the first backend's number if possible."""
        merged: dict[str, CameraInfo] = {}
        for backend in self.backends:
            for camera in self.cameras(backend):
                if first := merged.get(camera.name):
                    merged[camera.name] = replace(first, backends=(*first.backends, backend))
                else:
                    used = [other.index for other in merged.values()]
                    index = max(used) + 1 if camera.index in used else camera.index
                    merged[camera.name] = replace(camera, index=index)
        return list(merged.values())

    def cameras(self, backend: str) -> list[CameraInfo]:
        """List the cameras of one backend. Each backend numbers them differently."""
        entries, places = [], []
        for found in sorted(self.enumerate(backend), key=lambda camera: camera.index):
            model = printable(found.name or "") or f"Camera {found.index}"
            place = model, self.port(found.path or "")
            # Without permission, the enumerator cannot tell a camera from its metadata node.
            repeated = backend == "v4l2" and place in places
            if not (repeated and self.trouble(found.index, listed=True) is Trouble.FORBIDDEN):
                entries.append(found)
                places.append(place)
        return [
            CameraInfo(found.index, name, found.path or "", backends=(backend,))
            for found, name in zip(entries, self.names.assign(places), strict=True)
        ]

    def open(self, camera: CameraInfo, backend: str, size: Size) -> Device:
        chosen = self._chosen_sizes[camera.name, backend]
        device = CaptureDevice(
            lambda: self._opened_capture(camera, backend), backend, size, chosen, self.timer
        )
        _log.info("Opened %s with %s, asking for %dx%d.", camera.name, backend, *size)
        return device

    def _opened_capture(self, camera: CameraInfo, backend: str) -> Any:
        capture = self.capture(camera.index, backend)
        if not capture.isOpened():
            capture.release()
            trouble = self.trouble(camera.index, listed=not camera.unlisted)
            if trouble is Trouble.UNKNOWN:
                raise ShadowboxError(trouble.value.format(name=camera.name))
            raise UnavailableError(camera.name, trouble, self.platform)
        return capture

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

    def port(self, path: str) -> str:
        """Say where a camera is plugged in, in a way that a replug does not change."""
        link = Path("/sys/class/video4linux", Path(path).name, "device")
        if path.startswith("/dev/") and link.exists():
            return str(link.resolve())
        # On Windows each backend ends the same path with an identifier of its own.
        return path.lower().partition("#{")[0]

    def trouble(self, index: int, listed: bool) -> Trouble:
        return diagnose(index, listed)

    def timer(self) -> float:
        return now()
