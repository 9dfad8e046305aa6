"""A question over the current scene. The first answer has the focus, and Back changes nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.theme import CREAM, GOLD, MIDDLE, NIGHT
from shadowbox.ui.scenes.scene import Navigation, Scene
from shadowbox.ui.widgets import Button, Widget, row


@dataclass(frozen=True)
class Answer:
    label: str
    act: Callable[[], None] = lambda: None
    note: str = ""
    after_s: float = 0.0  # It is offered only after this long, so that a double click misses it.


class QuestionScene(Scene):
    overlay = True

    def __init__(
        self, nav: Navigation, title: str, explanation: str, answers: Sequence[Answer]
    ) -> None:
        super().__init__(nav)
        self._title, self._explanation, self._answers = title, explanation, answers

    def widgets(self) -> list[Widget]:
        boxes = row(496, [360] * len(self._answers), 76)
        return [
            Button(
                box,
                answer.label,
                partial(self._choose, answer),
                answer.note,
                enabled=self.age_s >= answer.after_s,
            )
            for box, answer in zip(boxes, self._answers, strict=True)
        ]

    def paint(self, canvas: Canvas) -> None:
        canvas.panel(FRect(50, 120, 1180, 480), NIGHT, GOLD, 4)
        canvas.shout(self._title, (MIDDLE, 180), 56, GOLD, width=1120)
        canvas.paragraph(self._explanation, FRect(90, 226, 1100, 256), 34, CREAM)

    def _choose(self, answer: Answer) -> None:
        self.back()
        answer.act()
