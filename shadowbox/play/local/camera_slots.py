"""Gives each player at this machine a camera, a video file or the keys to look with.

Each player has a slot. Between matches, `poll` matches the slots to the cameras that are plugged
in, and moves a player who named no camera to the best one that the pool knows of. During a match
no slot changes its source.
"""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from shadowbox.camera.devices import CameraInfo, Driver
from shadowbox.camera.picture import Shows
from shadowbox.camera.pool import CameraPool, CameraSource
from shadowbox.camera.sources import is_keys, needs_camera
from shadowbox.errors import ShadowboxError
from shadowbox.game.rules import Direction
from shadowbox.play.local.warm_up import WarmUpStep, advance
from shadowbox.settings.preferences import Preferences
from shadowbox.vision.camera_detector import CameraDetector, SharedFaces
from shadowbox.vision.crowd_camera import CrowdCamera
from shadowbox.vision.detector import Attention, Detector, Report
from shadowbox.vision.loader import TrackerLoader
from shadowbox.vision.reader import Sight
from shadowbox.vision.thresholds import Thresholds
from shadowbox.vision.warm_up import WarmUp
from shadowbox.vision.whose_face import Side

_CAMERA_KEYS = ("camera", "camera_two")
_RELIST_S = 2.0
_FIND_FACE_S = 4.0


_log = logging.getLogger(__name__)


@dataclass(eq=False)
class CameraSlot:
    """Holds what one player looks with."""

    wanted: str  # This is the setting's value. If it is empty, the game chooses.
    remembered: bool = False  # `wanted` is from the profile, so any camera will do if it is gone.
    source: CameraSource | None = None
    side: Side | None = None  # Only players who share a camera have a side.
    detector: Detector | None = None
    missing: str | None = None  # This tells the player why there is no source.
    crowd: bool = False  # Its detector is a `CrowdDetector`.
    automatic: bool = False  # The game chose the source.
    had_face: bool = False  # A face has been seen on this source.
    played: bool = False  # A match has started on this source, so the game will not swap it.
    player: str = ""
    warm_up: WarmUp = field(default_factory=WarmUp)
    # There was a warm-up since the last match, so a new name is taken to be the same person.
    just_warmed: bool = False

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
        make_detector: Callable[[CameraSource, Side | None], Detector],
        prefs: Preferences,
        split: bool = False,
    ) -> None:
        self.pool = pool
        self.all: list[CameraSlot] = []
        self._make_detector, self._prefs, self._split = make_detector, prefs, split
        pool.driver.names.ports = pool.driver.names.ports | prefs.camera_ports
        self._listed_at = float("-inf")
        self._resolved_for: object = None
        # The key is a player's name and a camera's name.
        self._finished_warm_ups: dict[tuple[str, str], WarmUp] = {}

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
        shared = SharedFaces()

        def make_detector(source: CameraSource, side: Side | None) -> Detector:
            if slots.all[0].crowd:
                return CrowdCamera(pool, pool.open(source), loader)
            return CameraDetector(pool, pool.open(source), loader, side, shared)

        slots = cls(pool, make_detector, prefs, split)
        return slots

    def open(self, count: int) -> None:
        """Make one slot for each player. Their cameras start at the next `poll`."""
        self.release()
        self.pool.ranking.forget_failures()
        self.resize(count)

    def open_for_crowd(self) -> None:
        """Make one slot that reads every face. It wants a camera, whatever the settings say."""
        self.open(1)
        self.all[0].wanted = "" if self.all[0].by_keys else self.all[0].wanted
        self.all[0].crowd = True

    def resize(self, count: int) -> None:
        """Change to one slot or two. The first slot keeps its camera open."""
        while len(self.all) > count:
            self._set_source(self.all.pop(), None, None)
        for key in _CAMERA_KEYS[len(self.all) : count]:
            self.all.append(
                CameraSlot(getattr(self._prefs.settings, key), key in self._prefs.from_memory)
            )

    def poll(self, now: float, may_change: bool, names: Sequence[str]) -> None:
        """`may_change` is false during a match, when players rely on the cameras they have."""
        searching = [slot for slot in self.all if self._wants_a_camera(slot)]
        if now - self._listed_at >= _RELIST_S and any(needs_camera(s.wanted) for s in searching):
            self._listed_at = now
            self.pool.refresh()
        situation = ([slot.wanted for slot in self.all], self.pool.cameras)
        if may_change and situation != self._resolved_for:
            self._resolved_for = situation
            self._prefs.remember_camera_ports(self.pool.driver.names.ports)
            self._resolve()
        for slot, name in zip(self.all, names, strict=False):
            self._set_player(slot, name)
        for slot in self.all:
            if not may_change:
                self._remember_warm_up(slot)
                slot.played = slot.detector is not None
            if slot.detector:
                sensitivity = slot.detector.thresholds.sensitivity
                if may_change or sensitivity is not self._prefs.sensitivity(slot.player):
                    self._update_thresholds(slot)
                slot.detector.poll(now)
        if may_change:
            # This comes last, so that nobody is shown the problem of a camera that is being left.
            self._switch_to_better_cameras()

    def choose(self, index: int, wanted: str, remember: bool = True) -> None:
        self._pin_cameras()
        self.all[index].wanted, self.all[index].remembered = wanted, False
        self.all[index].automatic = False
        self._resolve()
        if remember:
            self._prefs.choose(**{_CAMERA_KEYS[index]: wanted})

    def swap(self) -> None:
        self._pin_cameras()
        self.all.reverse()
        self._prefs.choose(**{k: s.wanted for k, s in zip(_CAMERA_KEYS, self.all, strict=False)})

    def retry(self, index: int) -> None:
        self._set_source(self.all[index], None, None)
        self.pool.ranking.forget_failures()
        self._listed_at, self._resolved_for = float("-inf"), None

    def run_warm_up(self) -> list[WarmUpStep]:
        """Advance each warm-up. Call this after each `poll` while the warm-up is on screen."""
        happened = []
        for slot in self.all:
            if slot.asking and slot.ready and slot.source and slot.detector:
                steps = advance(slot.warm_up, slot.detector)
                slot.just_warmed |= bool(steps)
                if WarmUpStep.MIRRORED in steps:
                    self._prefs.set_mirrors(slot.source.name, slot.detector.mirrored)
                self._update_thresholds(slot)
                happened += steps
        return happened

    def end_warm_up(self) -> None:
        for slot in self.all:
            if slot.detector:
                slot.detector.attention = Attention.READY

    def release(self) -> None:
        for slot in self.all:
            self._set_source(slot, None, None)
        self.all.clear()
        self._listed_at, self._resolved_for = float("-inf"), None

    def close(self) -> None:
        self.release()
        self.pool.close()

    def _set_player(self, slot: CameraSlot, name: str) -> None:
        if name != slot.player:
            slot.player = name
            if not slot.just_warmed:
                self._recall_warm_up(slot)

    def _remember_warm_up(self, slot: CameraSlot) -> None:
        if slot.just_warmed and slot.source and slot.warm_up.asking is None:
            self._finished_warm_ups[slot.player, slot.source.name] = slot.warm_up
        slot.just_warmed = False

    def _recall_warm_up(self, slot: CameraSlot) -> None:
        slot.warm_up = WarmUp()
        if slot.source:
            slot.warm_up = self._finished_warm_ups.get((slot.player, slot.source.name), WarmUp())

    def _update_thresholds(self, slot: CameraSlot) -> None:
        if slot.detector:
            fit = {} if slot.warm_up.asking else slot.warm_up.comfortable
            slot.detector.thresholds = Thresholds(self._prefs.sensitivity(slot.player)).fitted(fit)

    def _wants_a_camera(self, slot: CameraSlot) -> bool:
        if slot.automatic and isinstance(slot.source, CameraInfo) and not slot.played:
            shows = self.pool.shows(slot.source)
            poor = shows in (Shows.GREY, Shows.STILL)
            return poor or (shows is not Shows.UNKNOWN and not slot.had_face)
        return slot.detector is None

    def _switch_to_better_cameras(self) -> None:
        """Replace each automatically chosen camera if another now ranks higher."""
        sources = [slot.source for slot in self.all]
        before = list(sources)
        # The last slot moves first, so that the first player keeps a camera that both share.
        for index, slot in reversed(list(enumerate(self.all))):
            if slot.automatic and slot.detector and isinstance(slot.source, CameraInfo):
                self._note_face(slot, slot.source, slot.detector.report)
                if self.pool.cameras and not slot.played:
                    sources[index] = self._best_for(slot, sources[:index] + sources[index + 1 :])
        if sources != before:
            self._set_sources(sources)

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
        # Players who named a camera choose first.
        for index in sorted(range(len(sources)), key=lambda i: not self.all[i].wanted):
            taken = sources[:index] + sources[index + 1 :]
            sources[index] = self._source_for(self.all[index], taken)
        self._set_sources(sources)

    def _set_sources(self, sources: Sequence[CameraSource | None]) -> None:
        for slot, source, side in zip(self.all, sources, self._sides(sources), strict=True):
            if (source, side) != (slot.source, slot.side):
                self._set_source(slot, source, side)

    def _sides(self, sources: Sequence[CameraSource | None]) -> list[Side | None]:
        """A camera cannot be opened twice, so two players who choose one get a face in it each."""
        same = len(sources) == 2 and sources[0] == sources[1]
        shared = same and (self._split or isinstance(sources[0], CameraInfo))
        return [Side.LEFT, Side.RIGHT] if shared else [None] * len(sources)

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

    def _set_source(self, slot: CameraSlot, source: CameraSource | None, side: Side | None) -> None:
        old = slot.detector
        self._remember_warm_up(slot)
        if source != slot.source:
            slot.had_face = slot.played = False
        slot.source, slot.side, slot.detector = source, side, None
        self._recall_warm_up(slot)
        if source:
            _log.info("Reading a player from %s (side: %s).", source.name, side)
            slot.detector = self._make_detector(source, side)
            slot.detector.mirrored = self._prefs.mirrors(source.name)
            self._update_thresholds(slot)
        if old:
            # The old detector closes last, so that a camera which both detectors use stays open.
            old.close()
