"""An on-screen keyboard, so that a pad or a mouse alone can fill in a text field."""

from functools import partial

from pygame import FRect

from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.theme import CREAM, EDGE, GOLD, INK, MIDDLE, MUTED, NIGHT
from shadowbox.ui.input.intents import Intent
from shadowbox.ui.scenes.scene import Navigation, Scene
from shadowbox.ui.widgets import Button, Draft, Widget, row

_ROWS = ("1234567890", "ABCDEFGHIJ", "KLMNOPQRST", "UVWXYZ.:-_")


class KeyboardScene(Scene):
    overlay = True

    def __init__(self, nav: Navigation, label: str, draft: Draft) -> None:
        super().__init__(nav)
        self._label, self._draft = label, draft

    @property
    def typing(self) -> bool:
        return True

    def widgets(self) -> list[Widget]:
        space, erase, done = row(528, (240, 240, 240))
        return [
            *(
                Button(box, letter, partial(self._type, letter))
                for line, letters in enumerate(_ROWS)
                for box, letter in zip(row(248 + 68 * line, [62] * 10), letters, strict=True)
            ),
            Button(space, "Space", partial(self._type, " ")),
            Button(erase, "Erase", self._draft.erase),
            Button(done, "Done", self.back),
        ]

    def handle(self, intent: Intent) -> bool:
        return self._draft.handle(intent) or intent.letter or super().handle(intent)

    def paint(self, canvas: Canvas) -> None:
        canvas.panel(FRect(220, 110, 840, 504), NIGHT, GOLD, 4)
        canvas.text(self._label, (MIDDLE, 142), 18, MUTED)
        canvas.panel(FRect(290, 162, 700, 62), INK, EDGE, 2, 8)
        self._draft.draw(canvas, (310, 193), 30, CREAM, 660)

    def _type(self, letter: str) -> None:
        starts_word = self._draft.fresh or self._draft.text[-1:] in ("", " ")
        self._draft.type(letter if starts_word else letter.lower())
