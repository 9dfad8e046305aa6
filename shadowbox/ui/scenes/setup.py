"""Getting ready: a name, a camera, a neutral pose, and a warm-up of four turns."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import FRect

from shadowbox.camera.picture import Part
from shadowbox.camera.sources import KEYS
from shadowbox.errors import ShadowboxError
from shadowbox.game.names import MAX_NAME_LENGTH, clean_name
from shadowbox.game.rules import Direction
from shadowbox.play.options import Mode
from shadowbox.play.sitting import CAMERA_KEYS, NAME_KEYS, Sitting
from shadowbox.play.stations import Station
from shadowbox.ui.bindings import KEY_NAMES
from shadowbox.ui.canvas import Canvas, around
from shadowbox.ui.marks import draw_direction, tag
from shadowbox.ui.portrait import draw_gauge, draw_hint, draw_portrait
from shadowbox.ui.scene import Scene
from shadowbox.ui.scenes.cameras import CamerasScene
from shadowbox.ui.scenes.keyboard import KeyboardScene
from shadowbox.ui.scenes.options import sensitivity_selector
from shadowbox.ui.shapes import VECTORS
from shadowbox.ui.theme import ALARM, CREAM, GOLD, GREEN, INK, MIDDLE, MUTED, Colour
from shadowbox.ui.widgets import Button, Draft, TextField, Widget, row
from shadowbox.vision.detector import Attention, Detector
from shadowbox.vision.reader import Sight
from shadowbox.vision.warm_up import WarmUp

if TYPE_CHECKING:
    from shadowbox.ui.app import App

_LINGER_S = 0.7
_LESSONS = (
    "In a match, the Pointer secretly picks a direction.",
    "At the beep you turn your head, just like this.",
    "Look the way they picked and you take a hit.",
    "Any other way is a dodge, and then you point.",
)


class SetupScene(Scene):
    focus = "continue"

    def __init__(
        self, app: "App", sitting: Sitting, done: Callable[[], None], cancel: Callable[[], None]
    ) -> None:
        super().__init__(app)
        self._sitting, self._stations = sitting, sitting.stations.all
        self._done, self._cancel = done, cancel
        names = (app.settings.guest_name,) if sitting.mode is Mode.JOIN else app.settings.names
        self._first_names = names[: len(self._stations)]
        self._names = [Draft(name, MAX_NAME_LENGTH, fresh=True) for name in self._first_names]
        self._warm_ups: dict[Detector, WarmUp] = {}
        self._warmed_at: float | None = None

    def update(self) -> None:
        if self.app.plan.autoplay:
            for problem in filter(None, (station.problem for station in self._stations)):
                raise ShadowboxError(problem)
            if all(station.ready for station in self._stations):
                self._done()
        elif self.app.scene is self:
            for station in self._stations:
                if station.detector:
                    self._warm_up(station, station.detector)
            # Someone who has moved the focus is busy with something else.
            if (
                self._warmed_at
                and self.app.now - self._warmed_at > _LINGER_S
                and self.focus == "continue"
            ):
                self._warmed_at = None
                if self._warmed_up and not any(station.by_keys for station in self._stations):
                    self._done()

    def back(self) -> None:
        self._cancel()

    def leave(self) -> None:
        for key, draft, first in zip(NAME_KEYS, self._names, self._first_names, strict=False):
            if draft.text != first:
                self.app.prefs.choose(**{key: clean_name(draft.text, first)})
        for station in self._stations:
            if station.detector:
                station.detector.attention = Attention.READY

    def widgets(self) -> list[Widget]:
        widgets = [w for index in range(len(self._stations)) for w in self._station_widgets(index)]
        two = len(self._stations) == 2
        boxes = row(644, (150, 150, 270, 330) if two else (150, 270, 330), 58)
        widgets.append(Button(boxes[0], "Back", self.back))
        if two:
            widgets.append(Button(boxes[1], "Swap", self._swap))
        return [
            *widgets,
            sensitivity_selector(self.app, boxes[-2]),
            self._continue_button(boxes[-1]),
        ]

    def paint(self, canvas: Canvas) -> None:
        canvas.shout("Get ready", (MIDDLE, 40), 44, GOLD)
        for index, (seat, station) in enumerate(
            zip(self._sitting.seats, self._stations, strict=True)
        ):
            box, detector = self._feed(index), station.detector
            draw_portrait(self.app, box, seat, detector.picture() if detector else None)
            if station.problem:
                canvas.veil(box, INK, 0.86)
                canvas.paragraph(station.problem, box.inflate(-60, -90), 23)
            elif detector:
                self._paint_tracking(canvas, box, detector)
            order, colour, note = self._guidance(index, station)
            tag(canvas, (box.centerx, box.bottom + 14), box.width - 30, order, colour, size=30)
            canvas.text(note, (box.centerx, box.bottom + 56), 19, MUTED, width=box.width + 60)

    @property
    def _warmed_up(self) -> bool:
        return all(self._asking(s.detector) is None for s in self._stations if s.detector)

    def _asking(self, detector: Detector) -> Direction | None:
        # A recording cannot follow instructions, and might seem to be mirrored.
        recorded = any(s.detector is detector and isinstance(s.eye, Path) for s in self._stations)
        return None if recorded else self._warm_ups.setdefault(detector, WarmUp()).asking

    def _warm_up(self, station: Station, detector: Detector) -> None:
        asked = self._asking(detector)
        if not (asked and station.ready and station.eye):
            return
        warm_up = self._warm_ups[detector]
        detector.attention = Attention.LOOKING if warm_up.turned else Attention.READY
        had_turned = warm_up.turned
        warm_up.update(detector.report.reading.pose)
        if warm_up.turned and not had_turned:
            self.app.sound.play("accepted")
        if warm_up.mirrored:
            warm_up.mirrored, detector.mirrored = False, not detector.mirrored
            self.app.prefs.set_mirrors(station.eye.name, detector.mirrored)
            self.app.notify("This camera mirrors its picture, so left and right are now corrected.")
        if warm_up.asking is None:
            detector.thresholds = detector.thresholds.fitted(warm_up.comfortable)
            self._warmed_at = self.app.now
            self.app.sound.play("replay_step")

    def _feed(self, index: int) -> FRect:
        x = MIDDLE if len(self._stations) == 1 else (330, 950)[index]
        return around((x, 278), 528, 396)

    def _station_widgets(self, index: int) -> list[Widget]:
        app, station, draft = self.app, self._stations[index], self._names[index]
        name, camera = row(564, (268, 268), 62, self._feed(index).centerx)
        keyboard = partial(app.push, KeyboardScene(app, "Name", draft))
        picker = partial(self._open_picker, index)
        half = "" if station.part is Part.WHOLE else f", {station.part} half"
        using = station.eye.name + half if station.eye else "Keys" if station.by_keys else "None"
        widgets: list[Widget] = [
            TextField(
                name,
                "Name",
                draft,
                self._name_typed,
                keyboard,
                key=f"name{index}",
                enabled=not self._sitting.session,
            ),
            Button(camera, "Camera", picker, using, key=f"camera{index}"),
        ]
        if station.problem:
            retry = around((self._feed(index).centerx, 424), 200, 44)
            widgets.append(
                Button(
                    retry,
                    "Try again",
                    partial(self._sitting.stations.retry, index),
                    key=f"retry{index}",
                )
            )
        return widgets

    def _continue_button(self, box: FRect) -> Button:
        if any(station.problem for station in self._stations):
            return Button(box, "Look by keys", self._fall_back_to_keys, key="continue")
        ready = all(station.ready for station in self._stations)
        label = "Continue" if self._warmed_up else "Skip warm-up"
        return Button(box, label, self._done, key="continue", enabled=ready)

    def _guidance(self, index: int, station: Station) -> tuple[str, Colour, str]:
        detector = station.detector
        if station.by_keys:
            keys = KEY_NAMES[index] if len(self._stations) == 2 else " or ".join(KEY_NAMES)
            return "Looking by keys", CREAM, f"Pick and look with {keys}."
        if station.problem:
            return "No head tracking", ALARM, "You can still play: look by keys instead."
        if detector is None:
            return "Finding cameras", CREAM, ""
        if detector.report.busy:
            return "One moment", CREAM, detector.report.busy
        if not station.ready and detector.report.reading.sight is Sight.NO_FACE:
            return "No face yet", ALARM, "Sit about an arm's length from the camera."
        if not station.ready:
            return "Face the screen", CREAM, "Sit as you will play, and hold still for a second."
        if asked := self._asking(detector):
            warm_up = self._warm_ups[detector]
            order = "Back to the middle" if warm_up.turned else f"Look {asked}"
            return order, GOLD, _LESSONS[len(warm_up.comfortable)]
        return "Ready", GREEN, "Three hits in a row is a knockout."

    def _paint_tracking(self, canvas: Canvas, box: FRect, detector: Detector) -> None:
        report = detector.report
        draw_gauge(canvas, box, detector)
        draw_hint(canvas, box, detector)
        share = report.progress if report.progress is not None else report.reading.steady
        if share or report.progress is not None:
            bar = FRect(box.left + 150, box.bottom - 44, box.width - 190, 20)
            canvas.fill(bar.inflate(6, 6), INK)
            canvas.fill(FRect(bar.x, bar.y, bar.width * share, bar.height), GREEN)
        asked = self._asking(detector)
        if asked and report.calibrated and not self.app.plan.autoplay:
            dx, dy = VECTORS[asked]
            colour = GREEN if self._warm_ups[detector].turned else GOLD
            draw_direction(
                canvas,
                (box.centerx + 200 * dx, box.centery + 130 * dy - 20 * abs(dx)),
                asked,
                colour,
                52,
            )

    def _name_typed(self) -> None:
        self.focus = "continue"

    def _open_picker(self, index: int) -> None:
        self.focus = "continue"
        self.app.push(
            CamerasScene(self.app, self._sitting.seats[index], partial(self._choose, index))
        )

    def _choose(self, index: int, source: str) -> None:
        self._sitting.stations.choose(index, source)
        self.app.prefs.choose(**{CAMERA_KEYS[index]: source})

    def _swap(self) -> None:
        if self._stations[0].part is not Part.WHOLE:
            self.app.notify("You share one camera, so swap seats to swap sides.")
            return
        self._sitting.stations.swap()
        sources = [station.source for station in self._stations]
        self.app.prefs.choose(**dict(zip(CAMERA_KEYS, sources, strict=True)))

    def _fall_back_to_keys(self) -> None:
        # Not remembered: next time the camera may well work.
        for index, station in enumerate(self._stations):
            if station.problem:
                self._sitting.stations.choose(index, KEYS)
        if all(station.by_keys for station in self._stations):
            self._done()
