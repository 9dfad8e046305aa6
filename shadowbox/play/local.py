"""A session that runs the match itself: hotseat, practice, and the core of hosting."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from shadowbox.game.events import Event
from shadowbox.game.inputs import Input
from shadowbox.game.match import step, tick
from shadowbox.game.names import told_apart
from shadowbox.game.rules import Rules, Seat, Timing
from shadowbox.game.state import Match, Player
from shadowbox.game.view import view_of
from shadowbox.play.controller import Controller
from shadowbox.play.session import Session

LOOP_STALL_S = 0.25


@dataclass(frozen=True)
class Terms:
    rules: Rules = field(default_factory=Rules)
    timing: Timing = field(default_factory=Timing)
    seed: int = 0


class LocalSession(Session):
    can_configure = True
    can_pause = True

    def __init__(self, controllers: Iterable[Controller], terms: Terms, guest: str = "") -> None:
        super().__init__(controllers)
        first, second = self.controllers[0], self.controllers.get(1)
        names = told_apart(first.name, second.name if second else guest)
        players = (
            Player(names[0], control=first.control),
            Player(names[1], control=second.control) if second else Player(names[1], remote=True),
        )
        self._match = Match(players, terms.rules, terms.timing, terms.seed)
        self._updated_at: float | None = None
        self.view = view_of(self._match)

    def _advance(self, inputs: list[tuple[Seat, Input]], now: float) -> list[Event]:
        passed = 0.0 if self._updated_at is None else now - self._updated_at
        self._updated_at = now
        # Dragging the window stops this loop, and that is on nobody's timer.
        match_now = self._match.now + (passed if passed <= LOOP_STALL_S else 0.0)
        self._match, events = tick(self._match, match_now)
        for seat, given in inputs:
            self._match, caused = step(self._match, seat, given, match_now)
            events += caused
        self.view = view_of(self._match)
        return events
