"""Loads MediaPipe and its model once, on whichever thread first needs them."""

import contextlib
import sys
import threading
from collections.abc import Callable

import numpy as np

from shadowbox.camera.picture import Image
from shadowbox.errors import ShadowboxError
from shadowbox.files import PORTRAIT, matplotlib_file
from shadowbox.libraries import load_failure, reinstall_advice, require
from shadowbox.native_log import without_chatter
from shadowbox.vision.tracker import Tracker

_importing = threading.Lock()


class TrackerLoader:
    def __init__(self, model_path: str = "") -> None:
        self.downloaded: float | None = None  # from 0 to 1 during the model's download
        self.on_progress: Callable[[float], None] = lambda share: None
        self._model_path = model_path
        self._model: bytes | None = None
        self._lock = threading.Lock()

    def tracker(self) -> Tracker:
        """A new tracker, warmed up. Blocks for seconds the first time."""
        with self._lock:
            _import_mediapipe()
            from shadowbox.vision import mediapipe_trackers as trackers

            if trackers.NEEDS_MODEL and self._model is None:
                self._model = self._load_model()
            try:
                with without_chatter():
                    model = self._model
                    tracker = trackers.FaceLandmarker(model) if model else trackers.FaceMesh()
                    _warm_up(tracker)
            except Exception as error:  # whatever it is, the player can look by keys
                raise ShadowboxError(explain_start_failure(error, sys.prefix)) from None
            return tracker

    def _load_model(self) -> bytes:
        from shadowbox.vision.model import load_model

        def progress(share: float) -> None:
            self.downloaded = share
            self.on_progress(share)

        try:
            return load_model(self._model_path, progress)
        finally:
            self.downloaded = None


def preload() -> None:
    """Get the slow import over with. A failure is reported later, when it matters."""
    with contextlib.suppress(ShadowboxError):
        _import_mediapipe()


def _import_mediapipe() -> None:
    # In turn, since two threads that both skip a package's start would trip over each other.
    with _importing, without_chatter():
        require("cv2")
        try:
            import shadowbox.vision.mediapipe_trackers  # noqa: F401
        except Exception as error:  # a native library can fail with anything
            raise ShadowboxError(load_failure("mediapipe", error)) from None


def explain_start_failure(error: Exception, install_folder: str) -> str:
    cause = str(error).partition("\n")[0][:200]
    if not install_folder.isascii():
        return (
            f"MediaPipe cannot load its model ({cause}), probably because of the accents or other "
            f"letters in {install_folder}. Move the game to a folder with a plain name."
        )
    if isinstance(error, OSError):  # the later release opens its native library only now
        return load_failure("mediapipe", error)
    return f"MediaPipe cannot start ({cause}). {reinstall_advice()}"


def sample_portrait() -> Image | None:
    """A real face that every install has, since MediaPipe depends on matplotlib."""
    import cv2

    path = matplotlib_file(PORTRAIT)
    if path is None:
        return None
    return np.asarray(cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR), np.uint8)


def _warm_up(tracker: Tracker) -> None:
    """The first face is slow and noisy, so get it over with. The blank makes it let go."""
    portrait = sample_portrait()
    if portrait is not None:
        tracker.survey(portrait)
        tracker.landmarks(portrait, 0.0)
    tracker.landmarks(np.zeros((64, 64, 3), np.uint8), 1.0)
