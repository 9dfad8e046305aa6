"""The Options screen. To add an option, add it to `ROWS`; the screen gains pages as needed."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pygame import FRect

from shadowbox.settings.preferences import Preferences
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.theme import GOLD, MIDDLE, MUTED
from shadowbox.ui.scenes.scene import Scene
from shadowbox.ui.widgets import Button, Widget, row, sensitivity_selector, setting_selector

Row = Callable[[Preferences, FRect], Widget]

_ROWS_PER_PAGE = 7
_FIRST_ROW = FRect(420, 100, 440, 60)
_ROW_STEP = 68
_BUTTONS_TOP = 586
_ON_OFF = ((True, "On"), (False, "Off"))


def choice_row(label: str, key: str, choices: Sequence[tuple[Any, str]]) -> Row:
    return lambda prefs, box: setting_selector(prefs, box, label, key, choices)


def _volume_row(label: str, key: str) -> Row:
    def selector(prefs: Preferences, box: FRect) -> Widget:
        # config.toml may have set a volume between two steps.
        volumes = sorted({*range(0, 101, 10), getattr(prefs.settings, key)})
        choices = [(volume, str(volume)) for volume in volumes]
        return setting_selector(prefs, box, label, key, choices, wraps=False)

    return selector


decoy_row = choice_row("Decoy keys", "decoy_keys", _ON_OFF)

ROWS: tuple[Row, ...] = (
    _volume_row("Volume", "volume"),
    _volume_row("Music", "music_volume"),
    choice_row("Sound", "mute", ((False, "On"), (True, "Muted"))),
    choice_row("Shake and flashes", "effects", _ON_OFF),
    choice_row("Fullscreen", "fullscreen", _ON_OFF),
    sensitivity_selector,
    decoy_row,
)


class OptionsScene(Scene):
    fps = 15
    _page = 0

    @property
    def _page_count(self) -> int:
        return math.ceil(len(ROWS) / _ROWS_PER_PAGE)

    def widgets(self) -> list[Widget]:
        first = self._page * _ROWS_PER_PAGE
        widgets = [
            make_widget(self.context.prefs, _FIRST_ROW.move(0, _ROW_STEP * index))
            for index, make_widget in enumerate(ROWS[first : first + _ROWS_PER_PAGE])
        ]
        left, middle, right = row(_BUTTONS_TOP, (240, 240, 240), height=52)
        back = Button(middle, "Back", self.back)
        if self._page_count == 1:
            return [*widgets, back]
        return [
            *widgets,
            Button(left, "Previous page", partial(self._turn_page, -1)),
            back,
            Button(right, "Next page", partial(self._turn_page, 1)),
        ]

    def paint(self, canvas: Canvas) -> None:
        canvas.shout("Options", (MIDDLE, 60), 56, GOLD)
        if self._page_count > 1:
            page = f"Page {self._page + 1} of {self._page_count}"
            canvas.text(page, (_FIRST_ROW.right + 40, 66), 22, MUTED, "left")
        note = self.context.sound.problem or "Timers and network settings are in config.toml."
        canvas.paragraph(note, FRect(240, 650, 800, 56), 18, MUTED)

    def _turn_page(self, step: int) -> None:
        self._page = (self._page + step) % self._page_count
