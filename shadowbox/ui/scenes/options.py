"""Sound, screen and sensitivity."""

from itertools import count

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
        prefs, settings = self.context.prefs, self.context.settings
        boxes = (FRect(420, 100 + 68 * n, 440, 60) for n in count())

        def volume(label: str, key: str, now: int) -> Widget:
            steps = [(step, str(step)) for step in sorted({*range(0, 101, 10), now})]
            return setting_selector(prefs, next(boxes), label, key, steps, wraps=False)

        return [
            volume("Volume", "volume", settings.volume),
            volume("Music", "music_volume", settings.music_volume),
            setting_selector(prefs, next(boxes), "Sound", "mute", ((False, "On"), (True, "Muted"))),
            setting_selector(prefs, next(boxes), "Shake and flashes", "effects", _ON_OFF),
            setting_selector(prefs, next(boxes), "Fullscreen", "fullscreen", _ON_OFF),
            sensitivity_selector(prefs, next(boxes)),
            setting_selector(
                prefs, next(boxes), "Links with release 1", "encrypted_only", _CLEAR_LINKS
            ),
            Button(next(boxes).inflate(-200, -8).move(0, 6), "Back", self.back),
        ]

    def paint(self, canvas: Canvas) -> None:
        canvas.shout("Options", (MIDDLE, 60), 56, GOLD)
        note = self.context.sound.problem or "Timers and network settings are in config.toml."
        canvas.paragraph(note, FRect(240, 650, 800, 56), 18, MUTED)
