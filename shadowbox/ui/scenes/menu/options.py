"""The Options screen."""

from itertools import count

from pygame import FRect

from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.theme import GOLD, MIDDLE, MUTED
from shadowbox.ui.scenes.scene import Scene
from shadowbox.ui.widgets import ON_OFF, SENSITIVITIES, Button, Widget, row, setting_selector

_CHOICES = (
    ("Sound", "mute", ((False, "On"), (True, "Muted"))),
    ("Shake and flashes", "effects", ON_OFF),
    ("Fullscreen", "fullscreen", ON_OFF),
    ("Default sensitivity", "sensitivity", SENSITIVITIES),
    ("Decoy keys", "decoy_keys", ON_OFF),
)


class OptionsScene(Scene):
    fps = 15

    def widgets(self) -> list[Widget]:
        boxes = (FRect(420, 100 + 68 * n, 440, 60) for n in count())
        return [
            self._volume_selector(next(boxes), "Volume", "volume"),
            self._volume_selector(next(boxes), "Music", "music_volume"),
            *(setting_selector(self.context.prefs, next(boxes), *choice) for choice in _CHOICES),
            Button(row(586, (240,), 52)[0], "Back", self.back),
        ]

    def paint(self, canvas: Canvas) -> None:
        canvas.shout("Options", (MIDDLE, 60), 56, GOLD)
        note = self.context.sound.problem or "Timers and network settings are in config.toml."
        canvas.paragraph(note, FRect(240, 650, 800, 56), 18, MUTED)

    def _volume_selector(self, box: FRect, label: str, key: str) -> Widget:
        # config.toml may have set a volume between two steps.
        volumes = sorted({*range(0, 101, 10), getattr(self.context.settings, key)})
        choices = [(volume, str(volume)) for volume in volumes]
        return setting_selector(self.context.prefs, box, label, key, choices, wraps=False)
