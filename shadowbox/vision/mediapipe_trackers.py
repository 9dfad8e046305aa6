"""Both MediaPipe releases behind one interface. Importing this module loads MediaPipe."""

import io
import math
import zipfile
from typing import Any

import numpy as np

from shadowbox.camera.picture import Image
from shadowbox.vision.light_import import has_solutions, mediapipe_module
from shadowbox.vision.pose import LANDMARKS, Points
from shadowbox.vision.tracker import Sighting, Tracker

NEEDS_MODEL = not has_solutions()
if NEEDS_MODEL:
    _landmarker, _detector, _image, _modes, _options = (
        mediapipe_module(f"tasks.python.{name}")
        for name in (
            "vision.face_landmarker",
            "vision.face_detector",
            "vision.core.image",
            "vision.core.vision_task_running_mode",
            "core.base_options",
        )
    )
else:
    _landmarker = mediapipe_module("python.solutions.face_mesh")
    _detector = mediapipe_module("python.solutions.face_detection")
_ROWS = np.array(LANDMARKS)


def _sighting(
    box: tuple[float, float, float, float], score: float, eyes: Any, rgb: Image
) -> Sighting:
    """`box` is in pixels. `eyes` starts with the eyes and the nose, in shares of the picture."""
    (left, top, wide, tall), (height, width) = box, rgb.shape[:2]
    tilt = math.atan2((eyes[1].y - eyes[0].y) * height, (eyes[1].x - eyes[0].x) * width)
    size = max(1.0, wide)
    nose = (eyes[2].x - (eyes[0].x + eyes[1].x) / 2) * width / size
    return Sighting(left + wide / 2, top + tall / 2, size, score, abs(math.degrees(tilt)), nose)


class FaceMesh(Tracker):
    """MediaPipe 0.10.21, whose model is inside its wheel."""

    def __init__(self, detects: bool) -> None:
        self._mesh = _landmarker.FaceMesh(max_num_faces=1, refine_landmarks=False)
        self._detector: Any = _detector.FaceDetection() if detects else None

    def infer(self, rgb: Image, time: float) -> Any:
        rgb.flags.writeable = False  # MediaPipe can then use the picture without copying it.
        faces = self._mesh.process(rgb).multi_face_landmarks
        return faces[0] if faces else None

    def used_landmarks(self, found: Any) -> Points:
        # Reading the message's bytes is several times quicker than reading its fields. Each
        # landmark is a 2-byte header and three floats, each after a 1-byte tag.
        rows: Any = np.ndarray((468, 3), "<f4", found.SerializeToString(), 3, (17, 5))
        return np.asarray(rows[_ROWS], np.float64)

    def detect(self, rgb: Image) -> list[Sighting]:
        (height, width), sightings = rgb.shape[:2], []
        for face in self._detector.process(rgb).detections or ():
            b, eyes = (
                face.location_data.relative_bounding_box,
                face.location_data.relative_keypoints,
            )
            box = b.xmin * width, b.ymin * height, b.width * width, b.height * height
            sightings.append(_sighting(box, face.score[0], eyes, rgb))
        return sightings

    def close(self) -> None:
        self._mesh.close()
        if self._detector:
            self._detector.close()


class FaceLandmarker(Tracker):
    """MediaPipe 0.10.32."""

    def __init__(self, model: bytes, detects: bool) -> None:
        options = _landmarker.FaceLandmarkerOptions(
            base_options=_options.BaseOptions(model_asset_buffer=model),
            running_mode=_modes.VisionTaskRunningMode.VIDEO,
            num_faces=1,  # Two faces would turn smoothing off and rerun detection on every frame.
        )
        self._landmarker = _landmarker.FaceLandmarker.create_from_options(options)
        self._detector: Any = None
        if detects:
            with zipfile.ZipFile(io.BytesIO(model)) as bundle:
                finder = bundle.read("face_detector.tflite")
            self._detector = _detector.FaceDetector.create_from_options(
                _detector.FaceDetectorOptions(_options.BaseOptions(model_asset_buffer=finder))
            )
        self._stamp_ms = 0
        self._last_ms: int | None = None

    def infer(self, rgb: Image, time: float) -> Any:
        # Stamps must strictly increase, even if the times given start again.
        now_ms = round(time * 1000)
        passed_ms = 0 if self._last_ms is None else now_ms - self._last_ms
        self._stamp_ms, self._last_ms = self._stamp_ms + min(max(1, passed_ms), 1000), now_ms
        picture = _image.Image(_image.ImageFormat.SRGB, rgb)
        faces = self._landmarker.detect_for_video(picture, self._stamp_ms).face_landmarks
        return faces[0] if faces else None

    def used_landmarks(self, found: Any) -> Points:
        return np.array([(p.x, p.y, p.z) for p in map(found.__getitem__, LANDMARKS)])

    def detect(self, rgb: Image) -> list[Sighting]:
        sightings = []
        for face in self._detector.detect(_image.Image(_image.ImageFormat.SRGB, rgb)).detections:
            b = face.bounding_box
            box = b.origin_x, b.origin_y, b.width, b.height
            sightings.append(_sighting(box, face.categories[0].score, face.keypoints, rgb))
        return sightings

    def close(self) -> None:
        self._landmarker.close()
        if self._detector:
            self._detector.close()
