"""Tracks which cameras are open, so that none is reopened before its old handle has closed.

V4L2 refuses a second open. DirectShow allows it, and then closing the old handle stops the new.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from shadowbox.camera.devices import CameraInfo

# A read may block for 10 s. A handle that takes longer than this to close has hung for good.
_SAME_CAMERA_S = 15.0
# Another camera that is closing may still be using the USB bus or the other backend.
_OTHER_CAMERA_S = 1.0
_RECHECK_S = 0.05


@dataclass(eq=False)
class Handle:
    camera: CameraInfo
    backend: str
    abandoned: threading.Event

    def shares_camera(self, other: "Handle") -> bool:
        if self.backend == other.backend:
            return self.camera.same_as(other.camera)
        # Paths and numbers differ between backends, so only the names can be compared.
        return self.camera.name == other.camera.name


class Handles:
    """Only the threads that read cameras may use this, since `claim` blocks."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._open: list[Handle] = []
        self._changed = threading.Condition()

    def claim(self, handle: Handle) -> bool:
        """Wait for old handles to close. Return False if `handle` is abandoned meanwhile."""
        since = self._clock()
        with self._changed:
            while not handle.abandoned.is_set():
                waited_s = self._clock() - since
                if all(waited_s >= _longest_wait_s(handle, old) for old in self._open):
                    self._open = [old for old in self._open if not handle.shares_camera(old)]
                    self._open.append(handle)
                    return True
                self._changed.wait(_RECHECK_S)
        return False

    def free(self, handle: Handle) -> None:
        with self._changed:
            self._open = [other for other in self._open if other is not handle]
            self._changed.notify_all()


def _longest_wait_s(new: Handle, old: Handle) -> float:
    if new.shares_camera(old):
        return _SAME_CAMERA_S
    return _OTHER_CAMERA_S if old.abandoned.is_set() else 0.0
