"""The menu that Esc opens over a match."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from shadowbox.game.events import Event, MatchOver
from shadowbox.game.rules import Seat
from shadowbox.play.session import Session
from shadowbox.ui.canvas import Canvas
from shadowbox.ui.intents import Action, Intent
from shadowbox.ui.scene import Scene
from shadowbox.ui.scenes.options import OptionsScene
from shadowbox.ui.theme import GOLD, MIDDLE, MUTED, NIGHT
from shadowbox.ui.widgets import Button, Widget

if TYPE_CHECKING:
    from shadowbox.ui.app import App


class PauseScene(Scene):
    """Offers to forfeit. It pauses only where both players are in the room to see it."""

    overlay = True
    focus = "Keep playing"

    def __init__(self, app: "App", session: Session) -> None:
        super().__init__(app)
        self._session = session
        self._seats = session.humans or list(session.controllers)[:1]
        session.pause(True)

    def widgets(self) -> list[Widget]:
        app, names = self.app, self._session.view.names
        choices: list[tuple[str, Callable[[], object]]] = [("Keep playing", self.back)]
        for seat in self._seats:
            label = f"{names[seat]} forfeits" if len(self._seats) > 1 else "Forfeit the match"
            choices.append((label, partial(self._forfeit, seat)))
        choices.append(("Options", lambda: app.push(OptionsScene(app))))
        return [
            Button(FRect(420, 300 + 72 * index, 440, 58), label, action)
            for index, (label, action) in enumerate(choices)
        ]

    def handle(self, intent: Intent) -> bool:
        return super().handle(Intent(Action.BACK) if intent.action is Action.PAUSE else intent)

    def note(self, event: Event) -> None:
        if isinstance(event, MatchOver) and self.app.scene is self:
            self.back()

    def leave(self) -> None:
        self._session.pause(False)

    def paint(self, canvas: Canvas) -> None:
        paused = self._session.can_pause
        canvas.panel(FRect(370, 160, 540, 310 + 72 * len(self._seats)), NIGHT, GOLD, 4)
        canvas.shout("Paused" if paused else "Forfeit?", (MIDDLE, 216), 56, GOLD)
        note = "Forfeiting hands over the whole match." if paused else "The clock is still running."
        canvas.text(note, (MIDDLE, 266), 20, MUTED)

    def _forfeit(self, seat: Seat) -> None:
        self._session.forfeit(seat)
        self.back()
