"""What each player at this machine looks with, kept in step with the cameras that are there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from shadowbox.camera.devices import CameraInfo, Driver
from shadowbox.camera.picture import Part, Shows
from shadowbox.camera.pool import CameraPool, CameraSource
from shadowbox.camera.sources import is_keys, needs_camera
from shadowbox.errors import ShadowboxError
from shadowbox.game.rules import Direction
from shadowbox.play.warm_up import WarmUpStep, advance
from shadowbox.settings.preferences import Preferences
from shadowbox.vision.camera_detector import CameraDetector
from shadowbox.vision.detector import Attention, Detector, Report
from shadowbox.vision.loader import TrackerLoader
from shadowbox.vision.reader import Sight
from shadowbox.vision.thresholds import Thresholds
from shadowbox.vision.warm_up import WarmUp

_SETTINGS = ("camera", "camera_two")
_RELIST_S = 2.0
_FIND_FACE_S = 4.0


@dataclass(eq=False)
class CameraSlot:
    wanted: str
    remembered: bool = False  # so if it has gone, another camera will do
    source: CameraSource | None = None
    part: Part = Part.WHOLE
    detector: Detector | None = None
    missing: str | None = None  # why there is no source
    automatic: bool = False  # the source was chosen for the player
    had_face: bool = False  # on this source
    played: bool = False  # on this source, so it stays between games too
    player: str = ""
    warm_up: WarmUp = field(default_factory=WarmUp)
    just_warmed: bool = False  # since the last match, so a new name is still the same person

    @property
    def by_keys(self) -> bool:
        return is_keys(self.wanted)

    @property
    def problem(self) -> str | None:
        return self.detector.report.problem if self.detector else self.missing

    @property
    def ready(self) -> bool:
        report = self.detector.report if self.detector else None
        return self.by_keys or bool(report and report.calibrated and not report.problem)

    @property
    def asking(self) -> Direction | None:
        # A recording cannot follow instructions, and might seem to be mirrored.
        return None if self.source is None or isinstance(self.source, Path) else self.warm_up.asking


class CameraSlots:
    def __init__(
        self,
        pool: CameraPool,
        make_detector: Callable[[CameraSource, Part], Detector],
        prefs: Preferences,
        split: bool = False,
    ) -> None:
        self.pool = pool
        self.all: list[CameraSlot] = []
        self._make_detector, self._prefs, self._split = make_detector, prefs, split
        self._listed_at = float("-inf")
        self._resolved_for: object = None
        self._finished: dict[tuple[str, str], WarmUp] = {}  # by player and camera

    @classmethod
    def real(
        cls,
        prefs: Preferences,
        split: bool = False,
        on_download: Callable[[float], None] | None = None,
    ) -> "CameraSlots":
        pool = CameraPool(Driver(prefs.settings.camera_backend))
        loader = TrackerLoader(prefs.settings.model)
        if on_download:
            loader.on_progress = on_download

        def make_detector(source: CameraSource, part: Part) -> Detector:
            return CameraDetector(pool, pool.open(source), loader, part)

        return cls(pool, make_detector, prefs, split)

    def open(self, count: int) -> None:
        """One slot for each player. Their cameras start at the next `poll`."""
        self.release()
        self.pool.ranking.forget_failures()
        self.resize(count)

    def resize(self, count: int) -> None:
        """One slot or two. The first keeps its camera open."""
        while len(self.all) > count:
            self._equip(self.all.pop(), None, Part.WHOLE)
        for key in _SETTINGS[len(self.all) : count]:
            self.all.append(
                CameraSlot(getattr(self._prefs.settings, key), key in self._prefs.from_memory)
            )

    def poll(self, now: float, may_change: bool, names: Sequence[str]) -> None:
        """`may_change` is false during a match, when players rely on the cameras they have."""
        wanting = [slot for slot in self.all if self._wants_a_camera(slot)]
        if now - self._listed_at >= _RELIST_S and any(needs_camera(s.wanted) for s in wanting):
            self._listed_at = now
            self.pool.refresh()
        situation = ([slot.wanted for slot in self.all], self.pool.cameras)
        if may_change and situation != self._resolved_for:
            self._resolved_for = situation
            self._resolve()
        for slot, name in zip(self.all, names, strict=False):
            self._name(slot, name)
        for slot in self.all:
            if not may_change:
                self._keep_warm_up(slot)
                slot.played = slot.detector is not None
            if slot.detector:
                sensitivity = slot.detector.thresholds.sensitivity
                if may_change or sensitivity is not self._prefs.settings.sensitivity:
                    self._tune(slot)
                slot.detector.poll(now)
        if may_change:
            self._move_on()  # before anyone is shown the problem of a camera that is given up

    def choose(self, index: int, wanted: str, remember: bool = True) -> None:
        self._pin_cameras()
        self.all[index].wanted, self.all[index].remembered = wanted, False
        self.all[index].automatic = False
        self._resolve()
        if remember:
            self._prefs.choose(**{_SETTINGS[index]: wanted})

    def swap(self) -> None:
        self._pin_cameras()
        self.all.reverse()
        self._prefs.choose(**{k: s.wanted for k, s in zip(_SETTINGS, self.all, strict=False)})

    def retry(self, index: int) -> None:
        self._equip(self.all[index], None, Part.WHOLE)
        self.pool.ranking.forget_failures()
        self._listed_at, self._resolved_for = float("-inf"), None

    def run_warm_up(self) -> list[WarmUpStep]:
        """Call after each `poll` for as long as the players are being shown what to do."""
        happened = []
        for slot in self.all:
            if slot.asking and slot.ready and slot.source and slot.detector:
                steps = advance(slot.warm_up, slot.detector)
                slot.just_warmed |= bool(steps)
                if WarmUpStep.MIRRORED in steps:
                    self._prefs.set_mirrors(slot.source.name, slot.detector.mirrored)
                self._tune(slot)
                happened += steps
        return happened

    def end_warm_up(self) -> None:
        for slot in self.all:
            if slot.detector:
                slot.detector.attention = Attention.READY

    def release(self) -> None:
        for slot in self.all:
            self._equip(slot, None, Part.WHOLE)
        self.all.clear()
        self._listed_at, self._resolved_for = float("-inf"), None

    def close(self) -> None:
        self.release()
        self.pool.close()

    def _name(self, slot: CameraSlot, name: str) -> None:
        if name != slot.player:
            slot.player = name
            if not slot.just_warmed:
                self._recall_warm_up(slot)

    def _keep_warm_up(self, slot: CameraSlot) -> None:
        if slot.just_warmed and slot.source and slot.warm_up.asking is None:
            self._finished[slot.player, slot.source.name] = slot.warm_up
        slot.just_warmed = False

    def _recall_warm_up(self, slot: CameraSlot) -> None:
        finished = self._finished.get((slot.player, slot.source.name)) if slot.source else None
        slot.warm_up = finished or WarmUp()

    def _tune(self, slot: CameraSlot) -> None:
        if slot.detector:
            fit = {} if slot.warm_up.asking else slot.warm_up.comfortable
            slot.detector.thresholds = Thresholds(self._prefs.settings.sensitivity).fitted(fit)

    def _wants_a_camera(self, slot: CameraSlot) -> bool:
        if slot.automatic and isinstance(slot.source, CameraInfo) and not slot.played:
            shows = self.pool.shows(slot.source)
            poor = shows in (Shows.GREY, Shows.STILL)
            return poor or (shows is not Shows.UNKNOWN and not slot.had_face)
        return slot.detector is None

    def _move_on(self) -> None:
        """Leave an automatically chosen camera for one with more promise."""
        sources = [slot.source for slot in self.all]
        before = list(sources)
        # Last first, so that of two who share a camera the first keeps it.
        for index, slot in reversed(list(enumerate(self.all))):
            if slot.automatic and slot.detector and isinstance(slot.source, CameraInfo):
                self._note_face(slot, slot.source, slot.detector.report)
                if self.pool.cameras and not slot.played:
                    sources[index] = self._best_for(slot, sources[:index] + sources[index + 1 :])
        if sources != before:
            self._equip_all(sources)

    def _note_face(self, slot: CameraSlot, camera: CameraInfo, report: Report) -> None:
        slot.had_face |= report.calibrated or report.reading.sight is not Sight.NO_FACE
        found = any(other.had_face for other in self.all if other.source == camera)
        if found or report.faceless_s >= _FIND_FACE_S:
            self.pool.ranking.note_face(camera, found)

    def _best_for(self, slot: CameraSlot, taken: Sequence[CameraSource | None]) -> CameraInfo:
        return self.pool.best(taken, slot.source, slot.had_face)

    def _pin_cameras(self) -> None:
        """Name the cameras that have found their players, so that they stay with them."""
        for slot in self.all:
            listed = isinstance(slot.source, CameraInfo) and not slot.source.unlisted
            if listed and slot.source and (slot.ready or not slot.automatic):
                slot.wanted, slot.automatic = slot.source.name, False

    def _resolve(self) -> None:
        sources = [slot.source if slot.automatic else None for slot in self.all]
        # Those who named a camera choose first.
        for index in sorted(range(len(sources)), key=lambda i: not self.all[i].wanted):
            taken = sources[:index] + sources[index + 1 :]
            sources[index] = self._source_for(self.all[index], taken)
        self._equip_all(sources)

    def _equip_all(self, sources: Sequence[CameraSource | None]) -> None:
        for slot, source, part in zip(self.all, sources, self._parts(sources), strict=True):
            if (source, part) != (slot.source, slot.part):
                self._equip(slot, source, part)

    def _parts(self, sources: Sequence[CameraSource | None]) -> list[Part]:
        """A camera cannot be opened twice, so two players who choose one get half of it each."""
        same = len(sources) == 2 and sources[0] == sources[1]
        shared = same and (self._split or isinstance(sources[0], CameraInfo))
        return [Part.LEFT, Part.RIGHT] if shared else [Part.WHOLE] * len(sources)

    def _source_for(
        self, slot: CameraSlot, taken: Sequence[CameraSource | None]
    ) -> CameraSource | None:
        slot.missing = None
        if needs_camera(slot.wanted) and self.pool.cameras is None:
            return None
        if slot.played and slot.automatic:
            return slot.source
        for wanted in (slot.wanted, "") if slot.remembered else (slot.wanted,):
            try:
                source = self.pool.resolve(wanted) if wanted else self._best_for(slot, taken)
            except ShadowboxError as error:
                slot.missing = str(error)
            else:
                slot.missing, slot.automatic = None, not wanted
                return source
        return None

    def _equip(self, slot: CameraSlot, source: CameraSource | None, part: Part) -> None:
        old = slot.detector
        self._keep_warm_up(slot)
        if source != slot.source:
            slot.had_face = slot.played = False
        slot.source, slot.part, slot.detector = source, part, None
        self._recall_warm_up(slot)
        if source:
            slot.detector = self._make_detector(source, part)
            slot.detector.mirrored = self._prefs.mirrors(source.name)
            self._tune(slot)
        if old:
            old.close()  # last, so that a camera which both use stays open
