"""Sound, screen and sensitivity."""

from pygame import FRect

from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.scene import Scene
from shadowbox.ui.theme import GOLD, MIDDLE, MUTED
from shadowbox.ui.widgets import Button, Widget, sensitivity_selector, setting_selector

_ON_OFF = ((True, "On"), (False, "Off"))
_CLEAR_LINKS = ((False, "Ask: not encrypted"), (True, "Refuse"))


class OptionsScene(Scene):
    fps = 15

    def widgets(self) -> list[Widget]:
        prefs = self.context.prefs
        boxes = [FRect(420, 112 + 72 * i, 440, 62) for i in range(7)]
        volumes = [(v, f"{v}") for v in sorted({*range(0, 101, 10), prefs.settings.volume})]
        return [
            setting_selector(prefs, boxes[0], "Volume", "volume", volumes, wraps=False),
            setting_selector(prefs, boxes[1], "Sound", "mute", ((False, "On"), (True, "Muted"))),
            setting_selector(prefs, boxes[2], "Shake and flashes", "effects", _ON_OFF),
            setting_selector(prefs, boxes[3], "Fullscreen", "fullscreen", _ON_OFF),
            sensitivity_selector(prefs, boxes[4]),
            setting_selector(
                prefs, boxes[5], "Links with release 1", "encrypted_only", _CLEAR_LINKS
            ),
            Button(boxes[6].inflate(-200, -8).move(0, 20), "Back", self.back),
        ]

    def paint(self, canvas: Canvas) -> None:
        canvas.shout("Options", (MIDDLE, 60), 56, GOLD)
        note = self.context.sound.problem or "Timers and network settings are in config.toml."
        canvas.paragraph(note, FRect(240, 640, 800, 56), 18, MUTED)
