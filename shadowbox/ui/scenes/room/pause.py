"""The menu that Esc opens over a match."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from shadowbox.game.rules import Seat
from shadowbox.play.host.server import Server
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.theme import GOLD, MIDDLE, MUTED, NIGHT
from shadowbox.ui.input.intents import Action, Intent
from shadowbox.ui.scenes.menu.options import OptionsScene
from shadowbox.ui.scenes.room.people import PeopleScene
from shadowbox.ui.scenes.room.phones import phones_opener
from shadowbox.ui.scenes.scene import Navigation, Scene
from shadowbox.ui.widgets import Button, Widget


class PauseScene(Scene):
    """Offers to forfeit. It pauses the match only if no other computer is in the room."""

    overlay = True
    focus = "Keep playing"

    def __init__(self, nav: Navigation) -> None:
        super().__init__(nav)
        self._session = session = nav.session
        self._seats = session.humans or list(session.seated)[:1]
        self._pause(True)

    def widgets(self) -> list[Widget]:
        names = self._session.view.names
        choices: list[tuple[str, Callable[[], object]]] = [("Keep playing", self.back)]
        for seat in self._seats:
            label = f"{names[seat]} forfeits" if len(self._seats) > 1 else "Forfeit the match"
            label = "End the match" if self._session.against_bot else label
            choices.append((label, partial(self._forfeit, seat)))
        choices.append(("Options", partial(self.nav.open, OptionsScene)))
        if self._session.roster.audience:
            choices.append(("People", partial(self.nav.open, PeopleScene)))
        if open_phones := phones_opener(self.nav):
            choices.append(("Phones", open_phones))
        return [
            Button(FRect(360, 248 + 72 * index, 560, 60), label, action)
            for index, (label, action) in enumerate(choices)
        ]

    def handle(self, intent: Intent) -> bool:
        return super().handle(Intent(Action.BACK) if intent.action is Action.PAUSE else intent)

    def update(self) -> None:
        if not self._session.view.undecided:
            self.back()

    def leave(self) -> None:
        self._pause(False)

    def paint(self, canvas: Canvas) -> None:
        paused = self._session.view.paused
        canvas.panel(FRect(320, 108, 640, 166 + 72 * len(self.widgets())), NIGHT, GOLD, 4)
        canvas.shout("Paused" if paused else "Forfeit?", (MIDDLE, 164), 56, GOLD)
        note = "Forfeiting hands over the whole match." if paused else "The clock is still running."
        if self._session.against_bot:
            note = "Ending early is not recorded as a loss."
        canvas.text(note, (MIDDLE, 214), 28, MUTED)

    def _pause(self, paused: bool) -> None:
        if isinstance(self._session, Server):
            self._session.pause(paused)

    def _forfeit(self, seat: Seat) -> None:
        self._session.forfeit(seat)
        self.back()
