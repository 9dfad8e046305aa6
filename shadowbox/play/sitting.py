"""Everything that is open between choosing a mode and going back to the menu."""

from dataclasses import replace

from shadowbox.game.events import Event
from shadowbox.game.rules import Seat
from shadowbox.play.controller import Controller
from shadowbox.play.equipment import Equipment
from shadowbox.play.host import GUEST, Hosting
from shadowbox.play.options import LaunchOptions, Mode
from shadowbox.play.seating import controllers_for
from shadowbox.play.session import Session
from shadowbox.play.stations import Station, Stations
from shadowbox.settings.preferences import Preferences
from shadowbox.vision.detector import Detector

CAMERA_KEYS = ("camera", "camera_two")
NAME_KEYS = ("name", "name_two")


class Sitting:
    def __init__(
        self, mode: Mode, plan: LaunchOptions, prefs: Preferences, equipment: Equipment
    ) -> None:
        self.mode = mode
        self.hosting: Hosting | None = None
        self.session: Session | None = None
        self._plan, self._prefs = plan, prefs
        self._tuned: list[Detector] = []
        stations = [
            Station(getattr(prefs.settings, key), remembered=key in prefs.from_memory)
            for key in CAMERA_KEYS[: mode.players]
        ]
        self.stations = Stations(equipment, stations, plan.split)

    @property
    def seats(self) -> list[Seat]:
        """The seat of each station."""
        return [GUEST] if self.mode is Mode.JOIN else list(range(self.mode.players))

    def controllers(self) -> list[Controller]:
        detectors = [station.detector for station in self.stations.all]
        return controllers_for(self.mode, self._plan, self._prefs.settings, detectors)

    def poll(self, now: float) -> list[Event]:
        self.stations.poll(now, may_change=not (self.session and self.session.view.phase.timed))
        self._tune_detectors()
        if self.session:
            for seat, station in zip(self.seats, self.stations.all, strict=True):
                self.session.controllers[seat].detector = station.detector
        else:
            for detector in self._tuned:
                detector.poll(now)
        if self.hosting and not self.hosting.listener.seat_taken:
            self.hosting.poll(now)
        return self.session.update(now) if self.session else []

    def end_session(self) -> None:
        if self.session:
            self.session.close()
        self.session = None

    def close(self) -> None:
        self.end_session()
        if self.hosting:
            self.hosting.close()
        self.stations.close()

    def _tune_detectors(self) -> None:
        sensitivity = self._prefs.settings.sensitivity
        for station in self.stations.all:
            detector = station.detector
            if detector and station.eye and detector not in self._tuned:
                detector.mirrored = self._prefs.mirrors(station.eye.name)
            if detector and detector.thresholds.sensitivity is not sensitivity:
                detector.thresholds = replace(detector.thresholds, sensitivity=sensitivity)
        self._tuned = [station.detector for station in self.stations.all if station.detector]
