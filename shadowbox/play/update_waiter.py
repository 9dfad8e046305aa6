"""Waits between two updates of a session. The window and a headless run share it.

A loop updates its session about 60 times a second, which is enough for timers. It also updates at
once when a fighter's message arrives or a head move is read. After any such activity, or a change
in the match, it updates once more a moment later. That is when the server sends a state that it
held back, a link reports its ending, and a bot answers what it has just been shown.
"""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

import shadowbox.clock
from shadowbox.wakeup import HEAD_MOVE, Sleeper

if TYPE_CHECKING:
    from shadowbox.play.session import Session

FOLLOW_UP_S = 0.003  # the longest that the server holds a state back


class UpdateWaiter:
    def __init__(self, clock: Callable[[], float] = shadowbox.clock.now) -> None:
        self._clock = clock
        self._sleeper = Sleeper(HEAD_MOVE)
        self._had_activity = False
        self._follow_up_at = math.inf
        self._last_view: object = None

    def note_activity(self) -> None:
        """Ask for a follow-up to the next update, because that update has news to handle."""
        self._had_activity = True

    def note_update(self, session: "Session | None") -> None:
        """Call this after every update."""
        view, now = session.view.without_timers() if session else None, self._clock()
        if self._had_activity or view != self._last_view:
            self._follow_up_at = now + FOLLOW_UP_S
        elif now >= self._follow_up_at:
            self._follow_up_at = math.inf
        self._had_activity, self._last_view = False, view

    def wait(self, session: "Session | None", longest_s: float) -> bool:
        """Return True as soon as an update is needed, or False after `longest_s`."""
        connections = [c for c in session.urgent_connections if not c.closed] if session else []
        follow_up_in_s = self._follow_up_at - self._clock()
        ready = self._sleeper.sleep(min(longest_s, follow_up_in_s), connections)
        if ready or self._sleeper.was_woken:
            self.note_activity()
        return self._had_activity or follow_up_in_s <= longest_s

    def close(self) -> None:
        self._sleeper.close()
