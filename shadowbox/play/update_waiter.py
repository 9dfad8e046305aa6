"""Waits between two updates of a session. The window and a headless run share it.

A loop updates its session about 60 times a second, which is enough for timers. It also updates at
once when a fighter's message arrives or a head move is read. After any such activity it updates
once more a moment later, when the server sends a state that it held back or a link reports its
ending. A change in the match gets a quicker follow-up as well, in which a bot can answer it.
"""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

import shadowbox.clock
from shadowbox.wakeup import PLAYER_INPUT, Sleeper

if TYPE_CHECKING:
    from shadowbox.play.local.session import Session

FOLLOW_UP_S = 0.003  # The server holds a state back for at most this long.
QUICK_FOLLOW_UP_S = 0.001  # This sets the pace of a --fast match between bots.


class UpdateWaiter:
    def __init__(self, clock: Callable[[], float] = shadowbox.clock.now) -> None:
        self._clock = clock
        self._sleeper = Sleeper(PLAYER_INPUT)
        self._had_activity = False
        self._follow_ups: list[float] = []  # These are the times at which follow-ups are due.
        self._last_view: object = None

    def note_activity(self) -> None:
        """Ask for a follow-up to the next update, because that update has news to handle."""
        self._had_activity = True

    def note_update(self, session: "Session | None") -> None:
        """Call this after every update."""
        view, now = session.view.without_timers() if session else None, self._clock()
        if view != self._last_view:
            self._follow_ups = [now + QUICK_FOLLOW_UP_S, now + FOLLOW_UP_S]
        elif self._had_activity:
            self._follow_ups = [now + FOLLOW_UP_S]
        else:
            self._follow_ups = [due for due in self._follow_ups if due > now]
        self._had_activity, self._last_view = False, view

    def wait(self, session: "Session | None", longest_s: float) -> bool:
        """Return True as soon as an update is needed, or False after `longest_s`."""
        connections = [c for c in session.urgent_connections if not c.closed] if session else []
        follow_up_in_s = min(self._follow_ups, default=math.inf) - self._clock()
        ready = self._sleeper.sleep(min(longest_s, follow_up_in_s), connections)
        if ready or self._sleeper.was_woken:
            self.note_activity()
        return self._had_activity or follow_up_in_s <= longest_s

    def close(self) -> None:
        self._sleeper.close()
