"""Adds a latecomer at this computer."""

from functools import partial

from pygame import FRect

from shadowbox.game.names import MAX_NAME_LENGTH, clean_name
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.theme import GOLD, MIDDLE, NIGHT
from shadowbox.ui.scenes.keyboard import KeyboardScene
from shadowbox.ui.scenes.scene import Navigation, Scene
from shadowbox.ui.widgets import Button, Draft, TextField, Widget, row


class AddNameScene(Scene):
    overlay = True
    focus = "name"

    def __init__(self, nav: Navigation) -> None:
        super().__init__(nav)
        self._typed = Draft("", MAX_NAME_LENGTH)

    def widgets(self) -> list[Widget]:
        keyboard = partial(self.nav.open, KeyboardScene, "Name", self._typed)
        cancel, add = row(410, (220, 220))
        return [
            TextField(
                row(314, (560,), 76)[0], "Name", self._typed, self._done, keyboard, key="name"
            ),
            Button(cancel, "Cancel", self.back),
            Button(add, "Add", self._done),
        ]

    def paint(self, canvas: Canvas) -> None:
        canvas.panel(FRect(290, 210, 700, 290), NIGHT, GOLD, 4)
        canvas.shout("Who else is at this computer?", (MIDDLE, 266), 40, GOLD, width=660)

    def _done(self) -> None:
        if name := clean_name(self._typed.text, ""):
            self.back()
            self.nav.launcher.add_person(name)
