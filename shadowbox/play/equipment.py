"""From what each player asked to look with, to a running detector."""

from collections.abc import Sequence
from pathlib import Path

from shadowbox.config import Settings
from shadowbox.errors import ShadowboxError
from shadowbox.vision.camera_detector import CameraDetector
from shadowbox.vision.detector import Detector
from shadowbox.vision.devices import CameraInfo, Driver, find_camera
from shadowbox.vision.engine import Engine
from shadowbox.vision.picture import Part
from shadowbox.vision.rig import Rig
from shadowbox.vision.sources import check_readable, is_keys, video_path

Eye = CameraInfo | Path
"""Something to look with, other than keys."""


class Equipment:
    def __init__(self, rig: Rig, engine: Engine) -> None:
        self.rig = rig
        self.engine = engine

    @classmethod
    def real(cls, settings: Settings) -> "Equipment":
        return cls(Rig(Driver(settings.camera_backend)), Engine(settings.model))

    def resolve(self, source: str, taken: Sequence[Eye | None] = ()) -> Eye | None:
        """None for keys. A camera needs the rig's list first. An empty source takes the best."""
        if is_keys(source):
            return None
        if path := video_path(source):
            check_readable(path)
            return path
        if self.rig.problem:
            raise ShadowboxError(self.rig.problem)
        cameras = self.rig.cameras or []
        if source:
            return find_camera(source, cameras)
        if not cameras:
            raise ShadowboxError(
                f"No camera was found. Plug one in. {self.rig.driver.permission_advice}"
            )
        # Half of a good picture beats a login camera to oneself.
        usable = [camera for camera in cameras if self.rig.in_colour(camera)] or cameras
        return next((camera for camera in usable if camera not in taken), usable[0])

    def resolve_now(self, sources: Sequence[str]) -> list[Eye | None]:
        """Like `resolve`, for a caller that may block while the cameras are listed."""
        if any(map(needs_camera, sources)):
            self.rig.refresh(wait=True)
        eyes: list[Eye | None] = []
        for source in sources:
            eyes.append(self.resolve(source, eyes))
        return eyes

    def detector(self, eye: Eye, part: Part = Part.WHOLE) -> Detector:
        return CameraDetector(self.rig, self.rig.open(eye), self.engine, part)

    def close(self) -> None:
        self.rig.close()


def needs_camera(source: str) -> bool:
    return not is_keys(source) and video_path(source) is None


def parts(eyes: Sequence[Eye | None], split: bool = False) -> list[Part]:
    """A camera cannot be opened twice, so two players who choose one get half of it each."""
    shared = len(eyes) == 2 and eyes[0] == eyes[1] and (split or isinstance(eyes[0], CameraInfo))
    return [Part.LEFT, Part.RIGHT] if shared else [Part.WHOLE] * len(eyes)
