"""What each player at this machine looks with, kept in step with the cameras that are there."""

from collections.abc import Sequence
from dataclasses import dataclass

from shadowbox.camera.devices import CameraInfo
from shadowbox.camera.picture import Part
from shadowbox.camera.sources import is_keys
from shadowbox.errors import ShadowboxError
from shadowbox.play.equipment import Equipment, Eye, needs_camera, parts
from shadowbox.vision.detector import Detector

_RELIST_S = 2.0


@dataclass
class Station:
    source: str
    remembered: bool = False  # so if it has gone, another camera will do
    eye: Eye | None = None
    part: Part = Part.WHOLE
    detector: Detector | None = None
    missing: str | None = None  # why there is no eye

    @property
    def by_keys(self) -> bool:
        return is_keys(self.source)

    @property
    def problem(self) -> str | None:
        return self.detector.report.problem if self.detector else self.missing

    @property
    def ready(self) -> bool:
        report = self.detector.report if self.detector else None
        return self.by_keys or bool(report and report.calibrated and not report.problem)


class Stations:
    def __init__(self, equipment: Equipment, stations: Sequence[Station], split: bool) -> None:
        self.all = list(stations)
        self._equipment = equipment
        self._split = split
        self._listed_at = float("-inf")
        self._resolved_for: object = None

    def poll(self, now: float, may_change: bool) -> None:
        """`may_change` is false once a player is relying on the camera that they have."""
        pool = self._equipment.pool
        wanting = [s for s in self.all if not s.by_keys and s.detector is None]
        if now - self._listed_at >= _RELIST_S and any(needs_camera(s.source) for s in wanting):
            self._listed_at = now
            pool.refresh()
        situation = ([s.source for s in self.all], pool.cameras)
        if may_change and situation != self._resolved_for:
            self._resolved_for = situation
            self._resolve()

    def choose(self, index: int, source: str) -> None:
        self._pin_cameras()
        self.all[index].source, self.all[index].remembered = source, False
        self._resolve()

    def swap(self) -> None:
        self._pin_cameras()
        self.all.reverse()

    def retry(self, index: int) -> None:
        self._equip(self.all[index], None, Part.WHOLE)
        self._listed_at, self._resolved_for = float("-inf"), None

    def close(self) -> None:
        for station in self.all:
            self._equip(station, None, Part.WHOLE)

    def _pin_cameras(self) -> None:
        """Name the cameras that were chosen automatically, so that they stay with their players."""
        for station in self.all:
            if isinstance(station.eye, CameraInfo) and not station.eye.unlisted:
                station.source = station.eye.name

    def _resolve(self) -> None:
        eyes: list[Eye | None] = [None] * len(self.all)
        # Those who named a camera choose first.
        for index in sorted(range(len(eyes)), key=lambda i: not self.all[i].source):
            eyes[index] = self._eye_for(self.all[index], eyes)
        for station, eye, part in zip(self.all, eyes, parts(eyes, self._split), strict=True):
            if (eye, part) != (station.eye, station.part):
                self._equip(station, eye, part)

    def _eye_for(self, station: Station, taken: list[Eye | None]) -> Eye | None:
        station.missing = None
        if needs_camera(station.source) and self._equipment.pool.cameras is None:
            return None
        for source in (station.source, "") if station.remembered else (station.source,):
            try:
                eye, station.missing = self._equipment.resolve(source, taken), None
            except ShadowboxError as error:
                station.missing = str(error)
            else:
                return eye
        return None

    def _equip(self, station: Station, eye: Eye | None, part: Part) -> None:
        old = station.detector
        station.eye, station.part = eye, part
        station.detector = self._equipment.detector(eye, part) if eye else None
        if old:
            old.close()  # last, so that a camera which both use stays open
