"""Both MediaPipe releases behind one interface. Importing this module imports MediaPipe."""

from collections.abc import Sequence
from typing import Any, Protocol

import cv2
import mediapipe as mp
import numpy as np

from shadowbox.camera.picture import Image
from shadowbox.vision.pose import LANDMARKS, Points

RELEASE: str = mp.__version__
NEEDS_MODEL = not hasattr(mp, "solutions")


class Tracker(Protocol):
    """Follows one face through one camera's pictures."""

    def infer(self, rgb: Image, time: float) -> Sequence[Any] | None:
        """The bare MediaPipe call: the face's 468 or more landmarks, if there is a face."""

    def close(self) -> None: ...


def find_face(tracker: Tracker, image: Image, time: float) -> Points | None:
    """The landmarks that the pose uses, in pixels. Converting all 468 would cost a millisecond."""
    found = tracker.infer(np.asarray(cv2.cvtColor(image, cv2.COLOR_BGR2RGB), np.uint8), time)
    if found is None:
        return None
    height, width = image.shape[:2]
    points = np.array([(p.x, p.y, p.z) for p in map(found.__getitem__, LANDMARKS)])
    return points * (width, height, width) if np.isfinite(points).all() else None


class FaceMesh:
    """MediaPipe 0.10.21, whose model is inside its wheel."""

    def __init__(self) -> None:
        self._mesh = mp.solutions.face_mesh.FaceMesh(max_num_faces=1, refine_landmarks=False)

    def infer(self, rgb: Image, time: float) -> Sequence[Any] | None:
        rgb.flags.writeable = False  # lets MediaPipe use the picture without copying it
        faces = self._mesh.process(rgb).multi_face_landmarks
        return faces[0].landmark if faces else None

    def close(self) -> None:
        self._mesh.close()


class FaceLandmarker:
    """MediaPipe 0.10.32."""

    def __init__(self, model: bytes) -> None:
        vision = mp.tasks.vision
        options = vision.FaceLandmarkerOptions(
            base_options=mp.tasks.BaseOptions(model_asset_buffer=model),
            running_mode=vision.RunningMode.VIDEO,
            num_faces=1,  # two would turn smoothing off and rerun detection on every frame
        )
        self._landmarker = vision.FaceLandmarker.create_from_options(options)
        self._stamp_ms = 0
        self._last_ms: int | None = None

    def infer(self, rgb: Image, time: float) -> Sequence[Any] | None:
        # Stamps must strictly increase, even if the times given start again.
        now_ms = round(time * 1000)
        passed_ms = 0 if self._last_ms is None else now_ms - self._last_ms
        self._stamp_ms, self._last_ms = self._stamp_ms + min(max(1, passed_ms), 1000), now_ms
        picture = mp.Image(mp.ImageFormat.SRGB, rgb)
        faces = self._landmarker.detect_for_video(picture, self._stamp_ms).face_landmarks
        return faces[0] if faces else None

    def close(self) -> None:
        self._landmarker.close()
