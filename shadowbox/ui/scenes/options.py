"""Sound, screen and sensitivity."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from pygame import FRect

from shadowbox.ui.canvas import Canvas
from shadowbox.ui.scene import Scene
from shadowbox.ui.theme import GOLD, MIDDLE, MUTED
from shadowbox.ui.widgets import Button, Selector, Widget
from shadowbox.vision.sensitivity import Sensitivity

if TYPE_CHECKING:
    from shadowbox.ui.app import App

_ON_OFF = ((True, "On"), (False, "Off"))


def setting_selector(
    app: "App",
    box: FRect,
    label: str,
    key: str,
    options: Sequence[tuple[Any, str]],
    wraps: bool = True,
) -> Widget:
    def choose(value: object) -> None:
        app.prefs.choose(**{key: value})

    return Selector(box, label, getattr(app.settings, key), options, choose, wraps)


def sensitivity_selector(app: "App", box: FRect) -> Widget:
    return setting_selector(app, box, "Sensitivity", "sensitivity", [(s, s) for s in Sensitivity])


class OptionsScene(Scene):
    fps = 15

    def widgets(self) -> list[Widget]:
        app = self.app
        boxes = [FRect(420, 140 + 78 * i, 440, 64) for i in range(6)]
        volumes = [(v, f"{v}") for v in sorted({*range(0, 101, 10), app.settings.volume})]
        return [
            setting_selector(app, boxes[0], "Volume", "volume", volumes, wraps=False),
            setting_selector(app, boxes[1], "Sound", "mute", ((False, "On"), (True, "Muted"))),
            setting_selector(app, boxes[2], "Shake and flashes", "effects", _ON_OFF),
            setting_selector(app, boxes[3], "Fullscreen", "fullscreen", _ON_OFF),
            sensitivity_selector(app, boxes[4]),
            Button(boxes[5].inflate(-200, -8).move(0, 20), "Back", self.back),
        ]

    def paint(self, canvas: Canvas) -> None:
        canvas.shout("Options", (MIDDLE, 76), 56, GOLD)
        note = self.app.sound.problem or "Timers and network settings are in config.toml."
        canvas.paragraph(note, FRect(240, 640, 800, 56), 18, MUTED)
