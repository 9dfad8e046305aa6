"""From what each player asked to look with, to a running detector."""

from collections.abc import Sequence
from pathlib import Path

from shadowbox.camera.devices import CameraInfo, Driver, find_camera
from shadowbox.camera.picture import Part
from shadowbox.camera.pool import CameraPool
from shadowbox.camera.sources import check_readable, is_keys, video_path
from shadowbox.errors import ShadowboxError
from shadowbox.settings.schema import Settings
from shadowbox.vision.camera_detector import CameraDetector
from shadowbox.vision.detector import Detector
from shadowbox.vision.loader import TrackerLoader

Eye = CameraInfo | Path
"""Something to look with, other than keys."""


class Equipment:
    def __init__(self, pool: CameraPool, loader: TrackerLoader) -> None:
        self.pool = pool
        self.loader = loader

    @classmethod
    def real(cls, settings: Settings) -> "Equipment":
        return cls(CameraPool(Driver(settings.camera_backend)), TrackerLoader(settings.model))

    def resolve(self, source: str, taken: Sequence[Eye | None] = ()) -> Eye | None:
        """None for keys. A camera needs the pool's list first. An empty source takes the best."""
        if is_keys(source):
            return None
        if path := video_path(source):
            check_readable(path)
            return path
        if self.pool.problem:
            raise ShadowboxError(self.pool.problem)
        cameras = self.pool.cameras or []
        if source:
            return find_camera(source, cameras)
        if not cameras:
            raise ShadowboxError(
                f"No camera was found. Plug one in. {self.pool.driver.permission_advice}"
            )
        # Half of a good picture beats a login camera to oneself.
        usable = [camera for camera in cameras if self.pool.in_colour(camera)] or cameras
        return next((camera for camera in usable if camera not in taken), usable[0])

    def resolve_now(self, sources: Sequence[str]) -> list[Eye | None]:
        """Like `resolve`, for a caller that may block while the cameras are listed."""
        if any(map(needs_camera, sources)):
            self.pool.refresh(wait=True)
        eyes: list[Eye | None] = []
        for source in sources:
            eyes.append(self.resolve(source, eyes))
        return eyes

    def detector(self, eye: Eye, part: Part = Part.WHOLE) -> Detector:
        return CameraDetector(self.pool, self.pool.open(eye), self.loader, part)

    def close(self) -> None:
        self.pool.close()


def needs_camera(source: str) -> bool:
    return not is_keys(source) and video_path(source) is None


def parts(eyes: Sequence[Eye | None], split: bool = False) -> list[Part]:
    """A camera cannot be opened twice, so two players who choose one get half of it each."""
    shared = len(eyes) == 2 and eyes[0] == eyes[1] and (split or isinstance(eyes[0], CameraInfo))
    return [Part.LEFT, Part.RIGHT] if shared else [Part.WHOLE] * len(eyes)
