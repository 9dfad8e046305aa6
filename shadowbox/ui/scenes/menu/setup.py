"""Getting ready: a name, a camera, a neutral pose, and a warm-up of four turns."""

import math
from dataclasses import replace
from functools import partial

from pygame import FRect

from shadowbox.camera.sources import KEYS
from shadowbox.game.names import MAX_NAME_LENGTH, clean_name
from shadowbox.play.local.camera_slots import CameraSlot
from shadowbox.play.local.warm_up import WarmUpStep
from shadowbox.play.options import Mode
from shadowbox.play.stages import WithPeople
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.marks import draw_direction, tag
from shadowbox.ui.draw.shapes import VECTORS
from shadowbox.ui.draw.theme import ALARM, CREAM, GOLD, GREEN, INK, MIDDLE, MUTED, Colour
from shadowbox.ui.input.bindings import KEY_NAMES
from shadowbox.ui.input.intents import Action, Intent
from shadowbox.ui.ring.boxer import Boxer
from shadowbox.ui.ring.faces import (
    choose_next_face,
    choose_on_focused_side,
    draw_faces,
    face_boxes,
    has_others,
)
from shadowbox.ui.ring.portrait import draw_gauge, draw_hint, draw_portrait
from shadowbox.ui.scenes.keyboard import KeyboardScene
from shadowbox.ui.scenes.menu.cameras import CamerasScene
from shadowbox.ui.scenes.scene import Navigation, Scene
from shadowbox.ui.widgets import SENSITIVITIES, Button, Draft, Selector, TextField, Widget, row
from shadowbox.vision.detector import Detector, FaceMark
from shadowbox.vision.reader import Sight
from shadowbox.vision.sensitivity import Sensitivity

_NAME_SETTINGS = ("name", "name_two")
_LINGER_S = 0.7
_LESSONS = (
    "In a match, the Pointer secretly picks a direction.",
    "At the beep you turn your head, just like this.",
    "Look the way they picked and you take a hit.",
    "Any other way is a dodge, and then you point.",
)


class SetupScene(Scene):
    focus = "continue"

    def __init__(self, nav: Navigation) -> None:
        super().__init__(nav)
        self._launcher = launcher = nav.launcher
        self._slots = launcher.slots.all
        self._attended = not nav.options.autoplay  # With nobody there, there is no warm-up.
        assert isinstance(launcher.stage, WithPeople)
        self._people = people = launcher.stage.people
        self._seats = [1, 0] if people.mode is Mode.JOIN else [0, 1]
        self._saved_names = list(people.names)
        self._names = [Draft(name, MAX_NAME_LENGTH, fresh=True) for name in people.names]
        self._warmed_at: float | None = None
        self._drawn_faces: list[tuple[Detector, FaceMark, FRect]] = []

    def update(self) -> None:
        context = self.context
        for slot in self._slots:
            if slot.detector:
                slot.detector.offer_to_others()
        for step in self._launcher.slots.run_warm_up() if self._attended else ():
            if step is WarmUpStep.MIRRORED:
                context.notify(
                    "This camera mirrors its picture, so left and right are now corrected."
                )
            elif step is WarmUpStep.TURNED:
                context.sound.play("accepted")
            else:
                context.sound.play("replay_step")
                self._warmed_at = context.now
        # Someone who has moved the focus is busy with something else.
        if (
            self._warmed_at
            and context.now - self._warmed_at > _LINGER_S
            and self.focus == "continue"
        ):
            self._warmed_at = None
            if self._warmed_up and not any(slot.by_keys for slot in self._slots):
                self._done()

    def handle(self, intent: Intent) -> bool:
        if super().handle(intent):
            return True
        if intent.action is Action.NEXT_FACE:
            detectors = {i: s.detector for i, s in enumerate(self._slots) if s.detector}
            if chosen := choose_on_focused_side(detectors, self.focus):
                self.context.sound.play("choose")
            return chosen
        under = [drawn for drawn in self._drawn_faces if drawn[2].collidepoint(intent.at)]
        if intent.action is not Action.CLICK or not under:
            return False
        detector, face, _ = min(under, key=lambda drawn: math.dist(drawn[2].center, intent.at))
        if not face.read:
            self.context.sound.play("choose")
            detector.choose_face(face.x, face.y)
        return True

    def leave(self) -> None:
        self._save_names()
        self._launcher.slots.end_warm_up()

    def widgets(self) -> list[Widget]:
        widgets = [w for index in range(len(self._slots)) for w in self._slot_widgets(index)]
        two = len(self._slots) == 2
        boxes = row(640, (130, 280, 170, 280, 280) if two else (150, 330, 330), 72)
        widgets.append(Button(boxes[0], "Back", self.back))
        if self._slots:  # With --autoplay, a machine that only watches passes through this scene.
            widgets.append(self._sensitivity_selector(0, boxes[1]))
        if two:
            widgets += [
                Button(boxes[2], "Swap", self._swap),
                self._sensitivity_selector(1, boxes[3]),
            ]
        return [*widgets, self._continue_button(boxes[-1])]

    def paint(self, canvas: Canvas) -> None:
        canvas.shout("Get ready", (MIDDLE, 40), 44, GOLD)
        self._drawn_faces = []
        for index, (seat, slot) in enumerate(zip(self._seats, self._slots, strict=False)):
            box, detector = self._feed(index), slot.detector
            draw_portrait(
                canvas, self.context, box, Boxer(seat), detector.picture() if detector else None
            )
            if slot.problem:
                canvas.veil(box, INK, 0.86)
                canvas.paragraph(slot.problem, box.inflate(-40, -130), 28)
            elif detector:
                self._paint_tracking(canvas, box, slot, detector)
            if self._people.lineup.names:  # A party has no name fields to say who sits here.
                name = self._people.name_at_camera(index)
                tag(canvas, (box.centerx, box.top + 12), 420, name, CREAM, size=28)
            order, colour, note = self._guidance(index, slot)
            tag(canvas, (box.centerx, box.bottom + 14), box.width - 30, order, colour, size=30)
            canvas.paragraph(note, around((box.centerx, box.bottom + 78), 590, 72), 27, MUTED)

    @property
    def _warmed_up(self) -> bool:
        return not any(slot.asking for slot in self._slots)

    @property
    def _can_rename(self) -> bool:
        session = self._launcher.session
        return session is None or session.can_rename

    def _feed(self, index: int) -> FRect:
        x = MIDDLE if len(self._slots) == 1 else (330, 950)[index]
        return around((x, 260), 480, 360)

    def _slot_widgets(self, index: int) -> list[Widget]:
        slot, draft = self._slots[index], self._names[index]
        name, camera = row(558, (290, 290), 72, self._feed(index).centerx)
        keyboard = partial(self.nav.open, KeyboardScene, "Name", draft)
        picker = partial(self._open_picker, index)
        side = f", {slot.side} player" if slot.side else ""
        using = slot.source.name + side if slot.source else "Keys" if slot.by_keys else "None"
        widgets: list[Widget] = [
            TextField(
                name,
                "Name",
                draft,
                self._name_typed,
                keyboard,
                key=f"name{index}",
                enabled=self._can_rename,
            ),
            Button(camera, "Camera", picker, using, key=f"camera{index}"),
        ]
        if self._people.lineup.names:  # A party's names were typed on the screen before.
            widgets = [replace(widgets[1], box=camera.union(name))]
        if slot.problem:
            retry = around((self._feed(index).centerx, 396), 200, 44)
            widgets.append(
                Button(
                    retry,
                    "Try again",
                    partial(self._launcher.slots.retry, index),
                    key=f"retry{index}",
                )
            )
        elif slot.detector and has_others(slot.detector):
            feed, choose = self._feed(index), partial(choose_next_face, slot.detector)
            left = feed.left if feed.centerx < MIDDLE else feed.right - 250  # It avoids the title.
            corner = FRect(left, feed.top - 76, 250, 72)
            widgets.append(
                Button(corner, "Not me", choose, "F, or click a face", key=f"face{index}")
            )
        return widgets

    def _sensitivity_selector(self, index: int, box: FRect) -> Widget:
        prefs, name = self.context.prefs, self._people.name_at_camera(index)
        if index < len(self._names) and self._names[index].text != self._saved_names[index]:
            name = clean_name(self._names[index].text, name)

        def choose(level: Sensitivity) -> None:
            self._save_names()
            prefs.set_sensitivity(self._people.name_at_camera(index), level)

        level, key = prefs.sensitivity(name), f"sensitivity{index}"
        return Selector(box, "Sensitivity", level, SENSITIVITIES, choose, key=key)

    def _continue_button(self, box: FRect) -> Button:
        if any(slot.problem for slot in self._slots):
            return Button(box, "Look by keys", self._fall_back_to_keys, key="continue")
        ready = all(slot.ready for slot in self._slots)
        label = "Continue" if self._warmed_up else "Skip warm-up"
        return Button(box, label, self._done, key="continue", enabled=ready)

    def _guidance(self, index: int, slot: CameraSlot) -> tuple[str, Colour, str]:
        detector = slot.detector
        if slot.by_keys:
            keys = KEY_NAMES[index] if len(self._slots) == 2 else " or ".join(KEY_NAMES)
            return "Looking by keys", CREAM, f"Pick and look with {keys}."
        if slot.problem:
            return "No head tracking", ALARM, "You can still play: look by keys instead."
        if detector is None:
            return "Finding cameras", CREAM, ""
        if detector.report.busy:
            return "One moment", CREAM, detector.report.busy
        if not slot.ready and detector.report.reading.sight is Sight.NO_FACE:
            return "No face yet", ALARM, "Face the camera, from no more than 3 m away."
        if not slot.ready:
            return "Face the screen", CREAM, "Sit as you will play, and hold still for a second."
        if asked := slot.asking:
            warm_up = slot.warm_up
            order = "Back to the middle" if warm_up.turned else f"Look {asked}"
            return order, GOLD, _LESSONS[len(warm_up.comfortable)]
        return "Ready", GREEN, "Three hits in a row is a knockout."

    def _paint_tracking(
        self, canvas: Canvas, box: FRect, slot: CameraSlot, detector: Detector
    ) -> None:
        report = detector.report
        self._drawn_faces += [(detector, *placed) for placed in face_boxes(canvas, box, detector)]
        draw_faces(canvas, box, detector, choosing=True)
        draw_gauge(canvas, box, detector)
        draw_hint(canvas, box, detector)
        share = report.progress if report.progress is not None else report.reading.steady
        if share or report.progress is not None:
            bar = FRect(box.left + 150, box.bottom - 44, box.width - 190, 20)
            canvas.fill(bar.inflate(6, 6), INK)
            canvas.fill(FRect(bar.x, bar.y, bar.width * share, bar.height), GREEN)
        asked = slot.asking
        if asked and report.calibrated and self._attended:
            dx, dy = VECTORS[asked]
            colour = GREEN if slot.warm_up.turned else GOLD
            draw_direction(
                canvas,
                (box.centerx + 200 * dx, box.centery + 130 * dy - 20 * abs(dx)),
                asked,
                colour,
                52,
            )

    def _save_names(self) -> None:
        for index, (draft, saved) in enumerate(zip(self._names, self._saved_names, strict=True)):
            if draft.text != saved:
                draft.text = self._saved_names[index] = clean_name(draft.text, saved)
                self.context.prefs.choose(**{_NAME_SETTINGS[index]: draft.text})

    def _name_typed(self) -> None:
        self._save_names()
        self.focus = "continue"

    def _done(self) -> None:
        self._save_names()
        if self._launcher.session:
            self.back()
        else:
            self.nav.enter()

    def _open_picker(self, index: int) -> None:
        self.focus = "continue"
        self.nav.open(CamerasScene, index, self._seats[index])

    def _swap(self) -> None:
        if self._slots[0].side:
            self.context.notify("You share one camera, so swap seats to swap sides.")
            return
        self._launcher.slots.swap()

    def _fall_back_to_keys(self) -> None:
        # The choice is not remembered, since the camera may work next time.
        for index, slot in enumerate(self._slots):
            if slot.problem:
                self._launcher.slots.choose(index, KEYS, remember=False)
        if all(slot.by_keys for slot in self._slots):
            self._done()
