"""Which camera to use for a player who named none."""

from collections.abc import Sequence

from shadowbox.camera.devices import CameraInfo
from shadowbox.camera.picture import Shows
from shadowbox.camera.pool import CameraPool, CameraSource
from shadowbox.vision.detector import Report
from shadowbox.vision.reader import Sight

FIND_FACE_S = 4.0


class CameraChoice:
    """Each camera gets one trial, so the choice settles even when nobody is in front of any."""

    def __init__(self, pool: CameraPool) -> None:
        self._pool = pool
        self._has_face: dict[str, bool] = {}  # by name, once tried

    def start_again(self) -> None:
        """Every camera gets another trial, those that had a face first."""
        self._has_face = {name: True for name, face in self._has_face.items() if face}
        self._pool.forget_failures()

    def note(self, camera: CameraInfo, report: Report, had_face: bool) -> None:
        """`had_face` is whether this camera has shown one since it was taken up."""
        if had_face:
            self._has_face[camera.name] = True
        elif report.faceless_s >= FIND_FACE_S:
            self._has_face[camera.name] = False

    def best(
        self, current: CameraSource | None, had_face: bool, taken: Sequence[CameraSource | None]
    ) -> CameraSource | None:
        """Raises `ShadowboxError` if there is no camera."""
        cameras = self._pool.cameras
        if not cameras:
            return self._pool.resolve("")
        mine = current if isinstance(current, CameraInfo) else None
        others = {source.name for source in taken if isinstance(source, CameraInfo)}

        def rank(camera: CameraInfo) -> tuple[int, bool, int]:
            in_use = mine is not None and camera.name == mine.name
            face = self._has_face.get(camera.name)
            grade = self._grade(camera, face)
            if in_use and had_face and self._pool.shows(camera) is Shows.NOTHING:
                grade = 0  # a loose cable: it will resume
            promise = 0 if in_use and face is not False else {True: 1, None: 2, False: 3}[face]
            if grade >= 3:
                promise = 0
            # Half of a good picture beats a bad one to oneself.
            return grade, camera.name in others, promise

        best = min(cameras, key=rank)
        return mine if mine and best.name == mine.name else best

    def _grade(self, camera: CameraInfo, face: bool | None) -> int:
        shows = self._pool.shows(camera)
        if shows is Shows.STILL:
            return 5
        if shows is Shows.NOTHING:
            return 3  # worth waiting on: it is retried, and says what to fix
        if self._pool.in_colour(camera):
            dark = shows is Shows.DARK and face is False
            return 1 if dark else 0
        return 4 if face is False else 2


def sees_face(report: Report) -> bool:
    return report.calibrated or report.reading.sight is not Sight.NO_FACE
