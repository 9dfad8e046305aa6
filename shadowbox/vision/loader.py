"""Loads MediaPipe and its model once, on whichever thread first needs them."""

import contextlib
import logging
import sys
import threading
from collections.abc import Callable

import numpy as np

from shadowbox.camera.picture import Image
from shadowbox.errors import ShadowboxError
from shadowbox.files import PORTRAIT, matplotlib_file
from shadowbox.libraries import load_failure, reinstall_advice, require
from shadowbox.native_log import without_chatter
from shadowbox.vision.faces import Faces
from shadowbox.vision.tracker import Tracker

_importing = threading.Lock()


_log = logging.getLogger(__name__)


class TrackerLoader:
    def __init__(self, model_path: str = "") -> None:
        self.downloaded: float | None = None  # This runs from 0 to 1 while the model downloads.
        self.on_progress: Callable[[float], None] = lambda share: None
        self._model_path = model_path
        self._model: bytes | None = None
        self._lock = threading.Lock()

    def tracker(self) -> Tracker:
        """Return a new tracker that is ready for use. The first call blocks for seconds."""
        return self._start(detects=True)

    def faces(self) -> Faces:
        """Return an empty list of faces for one camera. It blocks as `tracker` does."""
        return Faces(self.tracker(), lambda: self._start(detects=False))

    def _start(self, detects: bool) -> Tracker:
        with self._lock:
            _import_mediapipe()
            from shadowbox.vision import mediapipe_trackers as trackers

            if trackers.NEEDS_MODEL and self._model is None:
                self._model = self._load_model()
            try:
                with without_chatter():
                    tracker = (
                        trackers.FaceLandmarker(self._model, detects)
                        if self._model
                        else trackers.FaceMesh(detects)
                    )
                    _warm_up(tracker, detects)
            except Exception as error:  # Whatever failed, the player can still look by keys.
                _log.exception("MediaPipe did not start.")
                raise ShadowboxError(explain_start_failure(error, sys.prefix)) from None
            _log.info("Started the face tracker %s.", type(tracker).__name__)
            return tracker

    def _load_model(self) -> bytes:
        from shadowbox.vision.model import load_model

        def progress(share: float) -> None:
            self.downloaded = share
            self.on_progress(share)

        try:
            return load_model(self._model_path, progress)
        except ShadowboxError as error:
            _log.error("%s", error)
            raise
        finally:
            self.downloaded = None


def preload() -> None:
    """Import MediaPipe early, since it is slow. A failure is reported when a tracker is needed."""
    with contextlib.suppress(ShadowboxError):
        _import_mediapipe()


def _import_mediapipe() -> None:
    # Only one thread imports at a time, since `light_import` edits `sys.modules` directly.
    with _importing, without_chatter():
        require("cv2")
        try:
            import shadowbox.vision.mediapipe_trackers  # noqa: F401
        except Exception as error:  # A native library can raise any exception.
            _log.exception("MediaPipe did not load.")
            raise ShadowboxError(load_failure("mediapipe", error)) from None


def explain_start_failure(error: Exception, install_folder: str) -> str:
    cause = str(error).partition("\n")[0][:200]
    if not install_folder.isascii():
        return (
            f"MediaPipe cannot load its model ({cause}), probably because of the accents or other "
            f"letters in {install_folder}. Move the game to a folder with a plain name."
        )
    if isinstance(error, OSError):  # Newer MediaPipe opens its native library only at this point.
        return load_failure("mediapipe", error)
    return f"MediaPipe cannot start ({cause}). {reinstall_advice()}"


def sample_portrait() -> Image | None:
    """Return a photo of a face. Every install has it, since MediaPipe depends on matplotlib."""
    import cv2

    path = matplotlib_file(PORTRAIT)
    if path is None:
        return None
    return np.asarray(cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR), np.uint8)


def _warm_up(tracker: Tracker, detects: bool) -> None:
    """Track a sample face, since the first is slow."""
    portrait = sample_portrait()
    if portrait is not None:
        if detects:
            tracker.survey(portrait)
        tracker.landmarks(portrait, 0.0)
    tracker.forget(1.0)
