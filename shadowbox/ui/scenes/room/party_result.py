"""A result in a party. After a match there is nothing to choose, as the next pair is called."""

from pygame import FRect

from shadowbox.game.rules import Seat
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.scenes.room.result import ResultScene
from shadowbox.ui.widgets import Widget


class PartyResultScene(ResultScene):
    shows_result = False  # The party's own result is its champion.

    def back(self) -> None:
        self.open_pause()

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        self.paint_onlookers(canvas, FRect(10, 516, 248, 70), [])

    def widgets(self) -> list[Widget]:
        return self._replay_buttons() if self.view.match_over else super().widgets()

    def _remark(self, seat: Seat) -> str:
        return ""  # Habits are too long to read across a room.
